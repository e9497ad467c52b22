"""The go-live preview, set against what then happens, and pausing. Every day costs 1.10."""

from datetime import date

import pytest

from billing.invoices.operations.actions import hold_invoices
from billing.market.models import SubmittedDay
from billing.rating.models import Revision
from larkspur.console.schedule import operations, queries
from larkspur.core import clock, jobs
from larkspur.core.jobs import runner
from larkspur.core.outbox.models import Mail
from tariffs import operations as tariffs
from tests.clients import browsing, calling
from tests.console.schedule.test_schedule import move, ran, start_move
from tests.factories import at, instant
from tests.invoices.factories import waits
from tests.invoices.operations.test_periods import billed, cycle, supplied_from
from tests.notices.factories import BY_POST
from tests.rating.factories import close
from tests.tariffs.factories import SETUP, day, site
from tests.tariffs.pages import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=3)]


def put(**body):
    return calling("admin").put("/api/v1/schedule/", body).json()


def post(action, role="admin", **body):
    return calling(role).post(f"/api/v1/schedule/{action}/", body).json()


def span(first, last):
    return {"first_day": f"2026-{first}", "last_day": f"2026-{last}"}


def rows(forecast, *names):
    return [tuple(row[name] for name in names) for row in forecast["billing"]]


def test_a_dry_run_says_what_then_happens():
    *_, held = supplied_from("2026-05-20", "A", "OWN", "CYCLE", "LEFT", "HELD")
    site("POST", first_day="2026-05-20", customer=BY_POST)
    tariffs.update_site(site="OWN", bills_from=day("2026-07-01"), **SETUP)
    tariffs.end_supply(site="LEFT", last_day=day("2026-06-10"), **SETUP)
    cycle(1, "2026-06-02", "CYCLE")
    hold_invoices(site=held, reason="Disputed", by=None)
    at("2026-07-04T09:00")
    days = {"go_live": "2026-06-30", "bills_from": "2026-06-30"}

    answer = put(**days, dry_run=True)

    forecast = answer["forecast"]
    assert (answer["go_live"], answer["bills_from"]) == (None, None)
    assert (forecast["closes"], forecast["days_to_submit"]) == (span("06-30", "07-03"), 4)
    assert (forecast["close"]["site_days"], forecast["close"]["without_reads"]) == (20, 20)
    assert rows(forecast, "when", "runs_on", "days", "by_email", "by_post", "on_hold") == [
        ("at_once", span("07-04", "07-04"), span("06-30", "06-30"), 1, 1, 1),
        ("later", span("07-05", "08-04"), span("06-30", "07-31"), 3, 1, 1),
    ]

    put(**days)
    move("2026-07-04T09:00")

    assert (Revision.objects.filter(closed=True).count(), SubmittedDay.objects.count()) == (20, 4)
    assert billed() == [("30Jun-30Jun", "1.10")] * 2
    assert Mail.objects.filter(kind__contains="invoice").count() == forecast["emailed_at_once"] == 1
    assert [code for code, *_ in waits()] == ["HELD"]


def test_it_names_earlier_days_that_would_be_billed_twice_or_by_nobody():
    supplied_from("2026-05-20", "A")
    at("2026-06-20T09:00")
    names = ("when", "days", "invoices", "waiting_for_close")

    assert rows(put(go_live="2026-06-20", dry_run=True)["forecast"], *names) == [
        ("on_request", span("05-20", "05-31"), 0, 1),
        ("later", span("06-01", "06-30"), 0, 1),
    ]

    close("2026-06-01", "2026-06-19")
    form = {"go_live": "2026-06-20", "billed_before": "never"}
    said = text_of(browsing("admin").post("/schedule/go-live/", form))

    assert "Nothing is overdue" in said and "until someone closes" not in said
    assert "include days before go-live, from 1 Jun 2026" in said
    assert "20 May 2026 to 31 May 2026: 1 invoice" in said


def test_a_year_mistyped_either_way_is_answered_without_working_through_the_decades():
    supplied_from("2026-05-20", "A")
    at("2026-06-20T09:00")

    months = rows(put(go_live="2062-06-20", dry_run=True)["forecast"], "month")

    assert months[-2:] == [("2027-06",), ("2062-06",)]
    assert put(go_live="2006-06-20", dry_run=True)["code"] == "too_many_days"


def test_the_form_insists_on_knowing_who_billed_the_earlier_days():
    at("2026-06-20T09:00")
    admin = browsing("admin")

    def send(**form):
        return admin.post("/schedule/go-live/", {"go_live": "2026-06-20"} | form)

    assert "Say who billed the earlier days" in text_of(send())
    assert "Give the first day" in text_of(send(billed_before="until_another_day"))
    assert "Choose the second" in text_of(send(billed_before="never", bills_from="2026-06-01"))
    preview = send(billed_before="until_go_live")
    assert "/invoice-reviews/checks/?hold=1" in preview.text and queries.go_live() is None
    digest = preview.context["confirmation"].digest
    send(billed_before="until_go_live", previewed=digest, confirm="")

    assert queries.go_live() == queries.bills_from() == date(2026, 6, 20)


def test_a_mistyped_day_is_stopped_by_a_pause_and_then_put_right():
    supplied_from("2026-04-01", "A")
    at("2026-06-20T09:00")
    put(go_live="2026-04-18", bills_from="2026-04-18")
    start_move("2026-06-20T09:00")
    while not ran():
        runner.take_step("live") or runner.take_step("bulk")
    meant = {"go_live": "2026-06-18", "bills_from": "2026-06-18"}
    assert put(**meant, dry_run=True)["code"] == put(**meant)["code"] == "already_live"

    assert post("pause", reason="Wrong month")["pause"]["reason"] == "Wrong month"
    jobs.drain()

    assert [title for title, _ in ran()] == ["Close 18 Apr 2026"]
    assert put(go_live="2026-04-01")["code"] == "already_live"
    assert put(**meant, dry_run=True)["forecast"]["skipped"] == span("04-19", "06-17")
    put(**meant)
    post("resume")
    move("2026-06-20T09:00")

    assert [each.day.day for each in SubmittedDay.objects.order_by("day")] == [18, 19]
    assert billed() == [] and not queries.RUNS.filter(duty="eligibility").exists()


def test_a_paused_schedule_runs_nothing_and_catches_up_when_it_is_resumed():
    supplied_from("2026-06-18", "A")
    at("2026-06-18T00:00")
    put(go_live="2026-06-18")
    admin = browsing("admin")
    assert post("resume")["code"] == "not_paused"
    assert post("pause", "analyst", reason="Mine")["code"] == "wrong_role"

    admin.post("/schedule/pause/", {"reason": "The feed is down"})
    move("2026-06-20T09:00")

    assert (ran(), clock.now()) == ([], instant("2026-06-20T09:00"))
    assert post("pause", reason="Again")["code"] == "already_paused"
    assert all("The feed is down" in admin.get(page).text for page in ("/", "/schedule/"))
    assert post("resume", dry_run=True)["forecast"]["closes"] == span("06-18", "06-19")
    assert "It closes 18 Jun 2026 to 19 Jun 2026" in text_of(admin.get("/schedule/resume/"))

    admin.post("/schedule/resume/")
    move("2026-06-20T09:00")

    assert SubmittedDay.objects.count() == 2


def test_the_timer_starts_nothing_during_a_pause(monkeypatch):
    at("2026-06-20T09:00")
    put(go_live="2026-06-18")
    operations.pause(reason="Wait", by=None)
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    monkeypatch.setattr(clock, "is_sandbox", lambda: False)

    assert operations.start_what_is_due() is None
    operations.resume(by=None)
    assert operations.start_what_is_due() is not None
