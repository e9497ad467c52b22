"""A market that settles each day several times."""

from datetime import date

import pytest

from billing.market import queries
from billing.metering.engine.deadlines import deadlines
from larkspur.console.queries import deadlines as home
from larkspur.core.engine.duedates import Terms
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.market_runs import parse_market_runs, parse_market_time
from replays.engine.next_runs import upcoming
from tests.clients import browsing, calling, csv_rows
from tests.factories import at
from tests.market.factories import JUNE_8, lines, restated_reads, submit, three_sites
from tests.rating.factories import close, deliver, rows
from tests.rating.reading import words
from tests.tariffs.factories import site

RUNS = Terms(market_runs=parse_market_runs("Preliminary=4d, Final=15th, R1=20w, R2=30w"))
DAY_URL = f"/api/v1/submitted-days/{JUNE_8}/"


@pytest.fixture
def submitted(db, settings):
    settings.TERMS = RUNS
    three_sites()
    submit()


def runs_at(node):
    found = calling("auditor").get(f"{DAY_URL}runs/").json()["results"]
    return [
        (each["run"], each["cut_off"][:10], each["taken"], each["net_kwh"], each["change_kwh"])
        for each in found
        if each["node"] == node
    ]


def corrected(on, kwh):
    at(on)
    return restated_reads(rows("C-M", JUNE_8, kwh=kwh))


def test_each_run_takes_the_position_at_its_cut_off_and_only_the_last_binds(submitted, settings):
    settings.TERMS = Terms()
    within = [corrected("2026-06-13T00:00", "3"), corrected("2026-10-27T00:00", "1")]
    assert runs_at("N2")[-1] == ("R2", "2027-01-05", False, "48", "-96")

    too_late = corrected("2027-01-05T00:00", "4")

    assert runs_at("N2") == [
        ("Preliminary", "2026-06-13", True, "96", None),
        ("Final", "2026-07-16", True, "144", "48"),
        ("R1", "2026-10-27", True, "144", "0"),
        ("R2", "2027-01-05", True, "48", "-96"),
    ]
    assert [each.signable.boundaries for each in (*within, too_late)] == [[], [], ["MARKET"]]
    assert [line[:2] for line in lines()] == [("N2", 144)]
    page = "".join(words(browsing("auditor").get(f"/market/days/{JUNE_8}/runs/")).split())
    assert "144kWh+48kWhRevision2,notsent" in page
    assert "Final204kWh+48kWh" in page
    assert "Knownnow252kWh+144kWh" in page


def test_runs_before_the_first_submission_took_nothing(db, settings):
    settings.TERMS = RUNS
    three_sites()
    at("2027-02-01T00:00")
    submit()
    assert [row[3] for row in runs_at("N2")] == [None, None, None, "96"]


def test_by_default_there_is_one_run_on_the_15th(db):
    three_sites()
    submit()
    assert runs_at("N2") == [("Final", "2026-07-16", False, "96", None)]


def test_waiting_work_is_warned_of_its_own_days_window(submitted):
    at("2026-12-30T09:00")
    deliver(rows("C-M", JUNE_8, kwh="3"))

    [window] = home.coming(home.undecided_work())

    assert (window.title, window.on) == ("Market window for 8 Jun 2026 closes", date(2027, 1, 4))
    assert window.is_pressing
    found = deadlines([date(2026, 6, 8)], date(2026, 12, 30), RUNS)
    assert [each.on for each in found if each.name == "Market window"] == [date(2027, 1, 4)]
    [due, _] = upcoming(Days(date(2026, 6, 1), date(2026, 6, 8)), date(2026, 12, 30), RUNS)
    assert due.effect.startswith("The last day to revise 3 Jun 2026.")


def test_an_unsent_position_is_owed_by_the_next_run(submitted):
    at("2026-06-13T00:00")
    name, cut_off = queries.next_cut_off()
    assert (name, cut_off.isoformat()) == ("Final", "2026-07-16T00:00:00+00:00")


def test_a_node_that_gains_its_first_site_later_moves_from_nothing(db, settings):
    settings.TERMS = RUNS
    three_sites()
    site("D", node="N3")
    submit()
    at("2026-06-20T00:00")
    deliver(rows("D-M", JUNE_8, kwh="1"))
    close(JUNE_8)
    assert [row[3:] for row in runs_at("N3")[:2]] == [(None, None), ("48", "48")]


def test_a_file_is_written_in_market_time_and_stays_so(db, settings):
    settings.TERMS = Terms(market_time=parse_market_time("+10:00"))
    three_sites()
    submit()
    settings.TERMS = Terms()

    found = csv_rows(calling("auditor").get(f"{DAY_URL}file/"))
    assert found[1][-4:] == ["2026-06-08T10:00:00+10:00", "1.25", "2026-06-08", "21"]
    assert found[29][-4:] == ["2026-06-09T00:00:00+10:00", "1.25", "2026-06-09", "1"]
    assert {len(row) for row in found} == {10}


@pytest.mark.parametrize(
    "text", ["A=20d, B=15th", "A=2w, B=14d", "A=30th", "A", "A=0d", "A=1d, a=2d"]
)
def test_runs_that_are_malformed_or_out_of_order_are_refused(text):
    with pytest.raises(ValueError, match="market run"):
        Terms(market_runs=parse_market_runs(text))
