"""What needs whom, and the deadlines that it would miss."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from billing.invoices.operations.actions import hold_invoices
from billing.metering.streams.formats import Message
from billing.metering.streams.operations import store
from larkspur.console.schedule.models import Run
from larkspur.console.schedule.operations import set_go_live
from larkspur.core import clock, jobs
from larkspur.core.models import Job
from larkspur.core.outbox.models import Mail, Outage
from larkspur.core.outbox.operations import queue
from tariffs.queries import horizons
from tests.clients import browsing, calling
from tests.console.monitoring.test_probes import readings
from tests.factories import at, instant, user
from tests.invoices.factories import bill, end_of_june
from tests.notices.factories import BY_POST, request, run, sites_with_peaks
from tests.rating.factories import deliver, one_read, rows, source
from tests.replays.factories import bakery_after_outage, drafts, manifest, publish, sign
from tests.tariffs.factories import pattern, plan, site

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=3)]


def needs(*roles, name=None):
    home = calling(*roles, name=name).get("/api/v1/home/").json()
    return [need["title"] for need in home["needs"] if need["mine"]]


def timeline():
    found = calling("auditor").get("/api/v1/home/").json()["deadlines"]
    return [(d["on"], d["title"], d["missed"], [w["title"] for w in d["work"]]) for d in found]


def live_until(now):
    """As if the schedule had kept up, without the cost of running it."""
    set_go_live(go_live=date(2026, 6, 1), by=None)
    at(now)
    Run.objects.create(day=clock.today(), duty="remind", due_at=clock.now(), started_at=clock.now())


def test_parked_reads_and_a_draft_need_the_analyst_and_nobody_else():
    bakery_after_outage()

    assert needs("analyst") == [
        "Parked reads from gridpost: 96 half-hours",
        "Decide on the draft RESTATE of 8 Jun 2026",
        "2 findings to look at",
    ]
    assert needs("billing_lead") == needs("tariff") == needs("auditor") == []
    page = browsing("auditor").get("/").text
    assert "Waiting on others" in page and "For settlement analyst." in page


def test_the_timeline_sets_each_deadline_beside_the_work_that_would_miss_it(client):
    late = bakery_after_outage()
    work = [f"Parked reads of {late}", f"Manifest {drafts()[0].pk}, RESTATE: draft"]
    live_until("2026-07-05T09:00")

    assert timeline() == [
        ("2026-07-04", "Bill run for June", True, work),
        ("2026-07-15", "Market window for June closes", False, work),
        ("2026-07-21", "Eligibility run", False, work),
        ("2026-08-04", "Bill run for July", False, []),
    ]
    gauges = readings(client)
    assert gauges["larkspur_parked_half_hours",] == 96
    assert gauges["larkspur_deadline_days", "market_window"] == 10
    assert [gauges["larkspur_deadline_work", kind] for kind in ("market_window", "bill")] == [2, 0]

    publish(manifest("RESTATE", str(horizons.latest()), deliveries=[late]))

    assert [(missed, work) for _, _, missed, work in timeline()] == [(False, [])] * 3
    assert needs("analyst") == []


def test_a_signature_is_asked_of_those_who_can_still_give_it_until_it_goes_stale():
    late = bakery_after_outage()
    restate = manifest("RESTATE", str(horizons.latest()), deliveries=[late])
    wanted = f"Sign {restate}, a RESTATE of 8 Jun 2026"
    assert wanted in needs("analyst") and needs("billing_lead") == [wanted]

    sign(restate, by=user("analyst", "billing_lead", name="both"))

    assert wanted not in needs("analyst") + needs(name="both")
    assert needs("billing_lead") == [wanted]

    publish(manifest("REPRODUCE", "as_rated", deliveries=[late]))

    assert needs("billing_lead") == []
    assert f"Manifest {restate.pk} is stale" in needs("analyst")


def test_billing_ops_see_letters_to_post_and_signers_a_retraction():
    sites_with_peaks(A="13", LAUNDRY="12", customers={"LAUNDRY": BY_POST})
    run()
    retraction = request("A")

    assert needs("billing_ops") == ["1 notice to post"]
    assert needs("analyst") == [f"Sign retraction {retraction.pk}, of 1 notice"]


def test_a_site_whose_notice_is_held_is_shown():
    sites_with_peaks(A="13")
    manifest("RESTATE", str(horizons.latest()), sites=["A"])
    run()

    assert needs("billing_ops") == ["1 site on hold since the last eligibility run"]


def test_held_invoices_a_calendar_that_runs_out_and_going_live():
    _, held = end_of_june("A", "B")
    hold_invoices(site=held, reason="The meter is being tested", by=None)
    assert "your first invoice" in browsing("admin").get("/").text
    bill()

    assert needs("billing_ops") == ["1 invoice waiting", "Invoices are on hold at 1 site"]
    assert needs("tariff") == ["Calendar FLEX-CAL runs out after 31 Jul 2026"]
    assert needs("admin") == ["Set the go-live day"]
    assert "your first invoice" not in browsing("admin").get("/").text


def test_faults_come_to_those_who_can_mend_them():
    at("2026-06-09T01:00")
    pattern("2026-06-09")
    plan("FLEX", threshold_kw=None, moves_to=None)
    site("A", first_day="2026-06-01")
    deliver(rows("A-M", "2026-06-08"))
    store(source(), "reads", [Message(0, 0, b"A-M", b"<garbled")])
    jobs.drain()
    for kind in ("schedule.keep", "invoices.run"):
        Job.objects.create(kind=kind, title=kind, state="failed", error="Out of disk")
    refused, _ = queue([Mail(to_address=f"{name}@example.com") for name in ("gone", "waiting")])
    Mail.objects.filter(pk=refused.pk).update(state="refused")
    Outage.objects.create(since=instant("2026-06-09T00:30"), cause="Connection refused")

    stopped = ["The schedule has stopped", "1 failed job"]
    assert needs("admin") == [
        *stopped,
        "The mail server has taken no email since 9 Jun 2026, 00:30 UTC",
        "The mail server refused 1 message",
    ]
    unrated = "1 site-day can't be computed"
    assert needs("analyst") == [*stopped, "1 bad Kafka message in the last 7 days", unrated]
    auditor = browsing("auditor")
    for need in calling("auditor").get("/api/v1/home/").json()["needs"]:
        assert auditor.get(need["url"]).status_code == 200


@pytest.mark.parametrize(
    ("sandbox", "has_server", "warns"),
    [(False, False, True), (False, True, False), (True, False, False)],
)
def test_production_without_a_mail_server_warns_everyone(
    settings, monkeypatch, sandbox, has_server, warns
):
    settings.HAS_MAIL_SERVER = has_server
    monkeypatch.setattr(clock, "is_sandbox", lambda: sandbox)

    assert ("Customers get no email" in browsing("auditor").get("/").text) == warns


def test_more_parked_deliveries_cost_no_more_queries():
    bakery_after_outage()
    analyst = browsing("analyst")

    def queries():
        with CaptureQueriesContext(connection) as made:
            analyst.get("/")
        return len(made)

    few = queries()
    for kwh in "234":
        deliver(one_read("MP-88122", "2026-06-08", "08:00", kwh))

    assert len(needs("analyst")) == 6 and queries() == few
