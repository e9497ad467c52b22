import pytest

from billing.invoices.operations.actions import hold_invoices
from tariffs.models import Site
from tariffs.queries import horizons
from tests.clients import browsing
from tests.factories import at, user
from tests.notices.factories import notice, run
from tests.rating.factories import BAKERY
from tests.replays.factories import manifest, publish
from tests.replays.stories import bakery_past_finality

pytestmark = pytest.mark.django_db


def test_one_timeline_tells_all_that_happened_to_the_bakery():
    late = bakery_past_finality()
    restate = publish(manifest("RESTATE", str(horizons.latest()), deliveries=[late]))
    at("2026-07-21T06:00")
    run()
    at("2026-07-22T10:00")
    hold_invoices(site=Site.objects.get(), reason="<b>Disputed</b>", by=user("billing_ops"))

    page = browsing("auditor").get(f"/sites/{BAKERY}/")

    happenings = page.context["happenings"]
    told = [(f"{each.at:%d %b}", each.title.replace("\xa0", " ")) for each in happenings]
    assert told[0] == (
        "22 Jul",
        f"billing_ops put the invoices of {BAKERY} on hold: <b>Disputed</b>",
    )
    assert [day for day, _ in told[1:4]] == ["21 Jul"] * 3
    assert told[3:-1] == [
        ("21 Jul", f"{notice(BAKERY)} was made, for a peak of 28.558 kW."),
        ("20 Jul", "Invoice 3 for June 2026: 330.99 AUD"),
        ("20 Jul", "Credit note 2 for June 2026: -305.94 AUD"),
        ("20 Jul", f"Manifest {restate.pk} was published: RESTATE 8 Jun 2026"),
        ("04 Jul", "Invoice 1 for June 2026: 305.94 AUD"),
        ("01 Jul", "Reads for 8 Jun 2026 were parked"),
    ]
    assert f"added site {BAKERY}" in told[-1][1]
    assert f"96 half-hours of {late}, since released." in page.text
    assert "<b>Disputed" not in page.text and "Differs from what the market settled" in page.text
    auditor = browsing("auditor")
    assert {auditor.get(each.url).status_code for each in happenings if each.url} == {200}
