import pytest
from django.db import DatabaseError, connection, transaction

from billing.market.models import Omission, Submission
from billing.market.refusals import DayNotOver
from billing.rating.queries import latest_snapshot
from larkspur.core.roles import WrongRole
from replays.models import Consequence
from tariffs.models import Site
from tests.factories import at, user
from tests.market.factories import (
    JUNE_8,
    differing_sites,
    lines,
    restated_reads,
    submissions,
    submit,
    three_sites,
)
from tests.rating.factories import close, deliver, one_read, rows
from tests.replays.factories import differences, manifest, publish
from tests.tariffs.factories import exception, plan, site

pytestmark = pytest.mark.full(after=3)

FIRST = [("N1", 1, 60), ("N2", 1, 96)]


@pytest.fixture
def submitted(db):
    three_sites()
    submit()


def test_a_position_is_net_energy_by_node_half_hour_and_class(db):
    three_sites()

    assert submit() == {"days": 1, "submissions": 2, "omitted": 0}

    assert submissions() == FIRST
    first = Submission.objects.get(node__code="N1")
    assert first.half_hours == [1_250_000] * 48
    assert first.kwh_by_class == {
        "OFF_PEAK": 22.5,
        "SHOULDER": 27.5,
        "PEAK": 10,
        "CRITICAL_PEAK": 0,
    }
    assert (first.sites, first.snapshot_id) == (2, latest_snapshot())


def test_a_second_run_and_a_day_with_nothing_closed_submit_nothing(submitted):
    assert submit("2026-06-01", JUNE_8) == {"days": 0, "submissions": 0, "omitted": 0}
    assert submissions() == FIRST


def test_only_an_analyst_submits_and_only_days_that_are_over(submitted):
    with pytest.raises(WrongRole):
        submit(by=user("billing_lead"))
    with pytest.raises(DayNotOver):
        submit("2026-06-09", by=user("analyst"))


def test_a_site_that_is_not_closed_is_listed_and_comes_in_by_a_revision(db):
    three_sites()
    site("LATE")
    site("FUTURE", first_day="2026-07-01")
    deliver(rows("LATE-M", JUNE_8))

    assert submit()["omitted"] == 1
    assert Omission.objects.get().site.code == "LATE"
    close(JUNE_8, sites=[Site.objects.get(code="LATE")])

    assert submissions() == [("N1", 1, 60), ("N1", 2, 84), ("N2", 1, 96)]
    assert differences() == []


def test_a_restatement_in_the_open_window_crosses_nothing_and_becomes_a_revision(submitted):
    at("2026-07-15T23:59")
    restate = manifest("RESTATE", exception().number)

    assert restate.preview.boundaries == []
    publish(restate)

    assert submissions() == [("N1", 1, 60), ("N1", 2, 60), ("N2", 1, 96), ("N2", 2, 96)]
    revised = Submission.objects.get(node__code="N2", revision=2)
    assert list(revised.kwh_by_class.values()) == [36, 32, 16, 12]
    assert (lines(), differing_sites(), differences()) == ([], [], [])


def test_after_the_window_the_settled_position_stands_and_lines_carry_the_difference(submitted):
    at("2026-07-16T00:00")
    restate = manifest("RESTATE", exception().number)

    assert restate.preview.boundaries == ["MARKET"]
    told = Consequence.objects.get(kind="MarketDifference", node__code="N1").facts
    assert told["net_micro_kwh_by_class"] == [0, -7_500_000, 0, 7_500_000]
    assert (told["settled"], told["sites"]) == (True, 2)
    publish(restate)

    assert submissions() == FIRST
    assert lines() == [("N1", 0, [0, -7.5, 0, 7.5]), ("N2", 0, [0, -12, 0, 12])]
    assert differing_sites() == [("A", "N1", 24, 0), ("B", "N1", 36, 0), ("C", "N2", 96, 0)]
    assert differences() == []


def test_undoing_a_restatement_adds_lines_and_leaves_no_site_differing(submitted):
    at("2026-07-16T00:00")
    declared = exception().number
    publish(manifest("RESTATE", declared, sites=["C"]))

    publish(manifest("RESTATE", declared - 1, sites=["C"]))

    assert lines() == [("N2", 0, [0, -12, 0, 12]), ("N2", 0, [0, 12, 0, -12])]
    assert (differing_sites(), differences()) == ([], [])


def test_a_new_price_does_not_cross_the_market(submitted):
    at("2026-07-16T00:00")
    restate = publish(manifest("RESTATE", plan(daily_charge=2).number))

    assert (restate.preview.changed_site_days, restate.preview.boundaries) == (3, [])
    assert (submissions(), lines(), differences()) == (FIRST, [], [])


def test_sites_that_cancel_out_at_their_node_still_cross_and_are_listed(submitted):
    at("2026-07-16T00:00")
    restate = restated_reads(
        one_read("A-M", JUNE_8, "02:00", "1.5"), one_read("B-M", JUNE_8, "02:00", "0")
    )

    assert restate.preview.boundaries == ["MARKET"]
    assert lines() == [("N1", 0, [0, 0, 0, 0])]
    assert differing_sites() == [("A", "N1", 24, 1), ("B", "N1", 36, -1)]


def test_energy_that_only_moves_between_half_hours_is_a_difference(submitted):
    at("2026-07-16T00:00")
    restate = restated_reads(rows("A-M", JUNE_8, at={"02:00": "1", "02:30": "0"}))

    assert restate.preview.boundaries == ["MARKET"]
    assert differing_sites() == [("A", "N1", 24, 0)]
    assert differences() == []


@pytest.mark.parametrize("table", ["market_submission", "market_unreconciledline"])
@pytest.mark.parametrize(
    "sql", ["UPDATE {} SET sites = 9", "DELETE FROM {}", "TRUNCATE {} CASCADE"]
)
def test_the_database_refuses_to_alter_what_was_entered(submitted, table, sql):
    at("2026-07-16T00:00")
    publish(manifest("RESTATE", exception().number, sites=["A"]))
    connection.check_constraints()

    with pytest.raises(DatabaseError, match="Cannot"), transaction.atomic():
        connection.cursor().execute(sql.format(table))
