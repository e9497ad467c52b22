"""The schedule in a sandbox, where moving the clock runs it."""

from datetime import date, timedelta
from decimal import Decimal
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from billing.invoices.operations.actions import hold_invoices
from billing.market.models import Submission
from billing.metering.models import Source
from billing.notices.models import Notice
from billing.rating.operations import closing
from larkspur.console.schedule import operations, queries, refusals
from larkspur.console.schedule.engine import Timetable
from larkspur.core import clock, jobs
from larkspur.core.engine.duedates import Terms
from larkspur.core.jobs import runner
from larkspur.core.models import Job
from larkspur.core.refusals import Refusal
from tariffs.models import Site
from tests.clients import browsing, calling, every_result
from tests.factories import at, instant, user
from tests.invoices.factories import documents, totals, waits
from tests.rating.factories import close, deliver, rows, site_day
from tests.tariffs.factories import day, flex, site

pytestmark = pytest.mark.full(after=3)


def go_live(on):
    operations.set_go_live(go_live=day(on), by=user("admin"))


def start_move(to):
    return operations.move_clock(now=instant(to), run_schedule=True, by=user("admin"))


def move(to):
    start_move(to)
    jobs.drain()


def ran():
    runs = queries.RUNS.exclude(job=None).reverse()
    return [(str(run), f"{run.started_at:%d %b %H:%M}") for run in runs]


def supplied_from(first_day, last_read, **reads):
    """Site A, live from the first day, with its reads in by the night of the last."""
    at(f"{first_day}T00:00")
    flex("2026-06-01", "2026-08-31")
    site("A", first_day=first_day)
    go_live(first_day)
    at(f"{day(last_read) + timedelta(days=1)}T01:00")
    deliver(rows("A-M", first_day, last_read, **reads))


@pytest.fixture
def end_of_june(db):
    supplied_from("2026-06-29", "2026-06-30")


def test_each_run_happens_in_order_with_the_clock_at_its_time(end_of_june):
    move("2026-07-04T09:00")

    assert ran()[:4] == [
        ("Close 29 Jun 2026", "01 Jul 01:00"),
        ("Submit 29 Jun 2026 to the market", "01 Jul 01:00"),
        ("Close 30 Jun 2026", "01 Jul 06:00"),
        ("Submit 30 Jun 2026 to the market", "01 Jul 06:00"),
    ]
    assert ran()[-2:] == [
        ("Submit 3 Jul 2026 to the market", "04 Jul 06:00"),
        ("Bill June 2026", "04 Jul 06:00"),
    ]
    assert Submission.objects.get(day="2026-07-02").made_at == instant("2026-07-03T06:00")
    assert totals() == ["11.66"]
    assert clock.now() == instant("2026-07-04T09:00")
    assert start_move("2026-07-05T05:59") is None


def test_a_notice_goes_on_the_21st_however_far_the_clock_is_moved(db):
    supplied_from("2026-07-20", "2026-07-20", at={"08:00": "12"})

    move("2026-07-22T12:00")

    notice = Notice.objects.get()
    assert (notice.state, notice.effective_on) == ("sent", date(2026, 8, 4))
    assert notice.sent_at == instant("2026-07-21T06:00")


def test_a_plain_move_runs_nothing_and_the_next_one_catches_up(end_of_june):
    operations.move_clock(now=instant("2026-07-02T12:00"), by=user("admin"))
    operations.start_what_is_due()
    jobs.drain()
    assert (ran(), site_day("A", "2026-06-29").closed) == ([], False)

    move("2026-07-02T12:00")

    assert {started for _, started in ran()} == {"02 Jul 12:00"}
    assert Submission.objects.count() == 3


def test_without_a_go_live_day_nothing_runs(db):
    at("2026-06-01T00:00")

    assert start_move("2026-08-01T00:00") is None
    assert [each.kind for each in queries.upcoming(clock.now())] == ["market_window"]


def test_the_history_of_a_site_added_later_is_left_open(end_of_june):
    site("NEW", first_day="2026-06-01")

    move("2026-07-02T06:00")

    assert [site_day("NEW", on) for on in ("2026-06-29", "2026-06-30")] == [None, None]
    assert site_day("A", "2026-06-30").closed
    assert Submission.objects.get(day="2026-06-30").sites == 1
    assert Submission.objects.get(day="2026-07-01").sites == 2


def test_an_invoice_waits_for_days_before_go_live_and_is_tried_daily(end_of_june):
    site("OLD", first_day="2026-06-28")
    hold_invoices(site=Site.objects.get(code="A"), reason="Disputed", by=None)
    deliver(rows("OLD-M", "2026-06-28", "2026-06-30"))
    move("2026-07-04T09:00")
    assert [code for code, *_ in waits()] == ["A", "OLD"]

    close("2026-06-28", "2026-06-30")
    move("2026-07-05T09:00")

    assert ran()[-1] == ("Try waiting invoices again", "05 Jul 06:00")
    assert [each.site.code for each in documents()] == ["OLD"]


def test_a_day_closes_when_the_slowest_source_has_had_its_time(end_of_june):
    Source.objects.create(code="slow", allowed_lateness_hours=Decimal("9.5"))
    move("2026-07-01T09:29")
    assert not site_day("A", "2026-06-30").closed

    assert [(each.title, f"{each.at:%d %b %H:%M}") for each in queries.upcoming(clock.now())] == [
        ("Close 30 Jun 2026", "01 Jul 09:30"),
        ("Submit 30 Jun 2026 to the market", "01 Jul 09:30"),
        ("Try waiting invoices again", "01 Jul 09:30"),
        ("Send pending notices", "01 Jul 09:30"),
        ("Warn of deadlines that are near", "01 Jul 09:30"),
        ("Bill June 2026", "04 Jul 09:30"),
        ("The market's window for June 2026 closes", "16 Jul 00:00"),
        ("Check eligibility", "21 Jul 09:30"),
    ]


@pytest.mark.parametrize(("hours", "local"), [(6, "04 Oct 07:00"), (72, "04 Oct 21:00")])
def test_lateness_is_elapsed_time_and_never_delays_the_market_by_a_day(hours, local):
    sydney = ZoneInfo("Australia/Sydney")
    timetable = Timetable(date(2026, 10, 3), Terms(), sydney, timedelta(hours=hours))

    first_runs = list(islice(timetable.after(None), 5))

    assert f"{first_runs[0].at.astimezone(sydney):%d %b %H:%M}" == local
    assert "Bill September 2026" not in [due.title for due in first_runs]


@pytest.fixture
def stopped(end_of_june, monkeypatch):
    class Broken(Refusal):
        message = "The disk is full."

    def broken(*args):
        raise Broken

    with monkeypatch.context() as patched:
        patched.setattr(closing, "close_batch", broken)
        keeper = start_move("2026-07-01T12:00")
        while Job.objects.active().exists():
            runner.take_step("bulk") or runner.take_step("live")
    keeper.refresh_from_db()
    return keeper


def test_a_failed_run_stops_the_schedule_until_it_is_retried(stopped):
    assert (stopped.state, clock.now()) == ("failed", instant("2026-07-01T01:00"))
    assert "“Close 29 Jun 2026” failed" in stopped.error
    assert "The disk is full." in browsing("auditor").get("/schedule/").text
    with pytest.raises(refusals.ScheduleStopped):
        start_move("2026-07-01T12:00")

    jobs.retry(queries.stopped_by(), by=None)
    move("2026-07-01T12:00")

    assert (Submission.objects.count(), queries.stopped_by()) == (2, None)


def test_an_admin_may_pass_over_a_failed_run_with_a_reason(stopped):
    def pass_over(role):
        return calling(role).post("/api/v1/schedule/pass-over/", {"reason": "Closed by hand"})

    assert pass_over("analyst").status_code == 403
    assert pass_over("admin").json()["state"] == "passed_over"
    assert pass_over("admin").json()["code"] == "no_failed_run"
    move("2026-07-01T12:00")
    assert [str(each.day) for each in Submission.objects.all()] == ["2026-06-30"]

    close("2026-06-29")
    move("2026-07-02T12:00")

    assert Submission.objects.filter(day="2026-06-29").exists()


def test_a_program_sets_go_live_and_moves_the_clock(db):
    admin = calling("admin")

    def put(path, **body):
        answer = admin.put(f"/api/v1/{path}/", body)
        return answer.status_code, answer.json()

    assert calling("analyst").put("/api/v1/clock/", {"now": "2013-01-01T00:00Z"}).status_code == 403
    assert put("schedule", go_live="2013-01-01")[1]["go_live"] == "2013-01-01"
    assert put("clock", now="2013-01-01T00:00Z", run_schedule=True)[0] == 200
    assert put("clock", now="2012-12-31T00:00Z")[1]["code"] == "clock_moves_forward_only"
    assert put("clock", now="2090-01-01T00:00Z", run_schedule=True)[1]["code"] == "too_many_days"
    status, moving = put("clock", now="2013-01-03T00:00Z", run_schedule=True)
    assert put("clock", now="2013-01-04T00:00Z")[1]["code"] == "clock_is_moving"
    jobs.drain()

    assert (status, admin.get(f"/api/v1/jobs/{moving['job']}/").json()["state"]) == (202, "done")
    assert admin.get("/api/v1/clock/").json()["now"] == "2013-01-03T00:00:00+00:00"
    assert every_result(admin, "/api/v1/schedule/runs/")[-1]["title"] == "Close 1 Jan 2013"
    assert put("schedule", go_live="2013-01-01")[0] == 200
    assert put("schedule", go_live="2013-02-01")[1]["code"] == "already_live"
