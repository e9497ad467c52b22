"""Staff are mailed for signatures, and once for each deadline that work would miss."""

from datetime import date

import pytest

from larkspur.console.schedule.operations import move_clock, set_go_live
from larkspur.core import jobs
from larkspur.core.models import User
from larkspur.core.outbox.models import Mail
from replays.operations.manifests import cancel_manifest
from tariffs.queries import horizons
from tests.factories import instant, user
from tests.notices.factories import request, run, sign, sites_with_peaks
from tests.replays.factories import bakery_after_outage, drafts, manifest, publish

pytestmark = [pytest.mark.django_db, pytest.mark.full]


@pytest.fixture(autouse=True)
def staff(db):
    for role in ("analyst", "billing_lead", "billing_ops", "admin"):
        User.objects.create(username=role, roles=[role], email=f"{role}@staff.example.com")
    User.objects.create(
        username="left", roles=["analyst"], email="left@staff.example.com", is_active=False
    )
    user("analyst", name="without an address")


def mailed():
    jobs.drain()
    to_staff = Mail.objects.filter(to_address__endswith="@staff.example.com", state="accepted")
    return [(f"{m.dated_at:%d %b}", m.to_name, m.subject) for m in to_staff.order_by("id")]


def move(to):
    move_clock(now=instant(to), run_schedule=True, by=None)
    jobs.drain()


def test_only_those_who_can_sign_are_asked(settings):
    settings.LARKSPUR_URL = "https://larkspur.example.com"
    late = bakery_after_outage()

    reproduce = manifest("REPRODUCE", "as_rated", deliveries=[late])
    restate = manifest("RESTATE", str(horizons.latest()), deliveries=[late])

    assert mailed() == [
        ("29 Jun", "analyst", f"Your signature is wanted on {reproduce}"),
        ("29 Jun", "analyst", f"Your signature is wanted on {restate}"),
        ("29 Jun", "billing_lead", f"Your signature is wanted on {restate}"),
    ]
    assert f"https://larkspur.example.com/manifests/{restate.pk}/" in Mail.objects.last().body


def test_someone_who_signed_before_the_mail_could_go_is_not_asked():
    sites_with_peaks(A="13")
    run()
    retraction = request("A")

    sign(retraction, "analyst")

    wanted = f"Your signature is wanted on retraction {retraction.pk}"
    assert mailed() == [("21 Jul", "billing_lead", wanted)]


def test_a_deadline_is_told_once_a_week_ahead_and_only_while_work_would_miss_it():
    late = bakery_after_outage()
    set_go_live(go_live=date(2026, 6, 29), by=None)

    move("2026-07-10T09:00")

    bills, window = "Bill run for June in 4 days", "Market window for June closes in 7 days"
    assert mailed() == [
        ("30 Jun", "analyst", f"{bills}, on 4 Jul 2026"),
        ("30 Jun", "billing_lead", f"{bills}, on 4 Jul 2026"),
        ("08 Jul", "analyst", f"{window}, on 15 Jul 2026"),
        ("08 Jul", "billing_lead", f"{window}, on 15 Jul 2026"),
    ]
    body = Mail.objects.filter(kind="deadline.market_window").first().body
    assert late.get_absolute_url() in body and "unreconciled line" in body

    cancel_manifest(manifest=drafts()[0], reason="June stays as rated", by=user("analyst"))
    publish(manifest("REPRODUCE", "as_rated", deliveries=[late]))
    move("2026-07-15T09:00")

    assert not Mail.objects.filter(kind="deadline.eligibility").exists()
