"""Assertions that reach the past: open days follow at once, and closed ones wait for a decision."""

from decimal import Decimal as D

import pytest

from billing.rating.engine.rater import Obstacle
from billing.rating.engine.spans import Spans
from billing.rating.models import Boundary, UnratedDay
from billing.rating.queries import change_impact
from billing.rating.store import undecided
from billing.rating.store.sites import all_sites
from larkspur.core import jobs
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import Days
from replays.operations import manifests
from replays.refusals import ManifestStale
from tariffs import operations
from tariffs.models import Plan
from tests.factories import at, user
from tests.rating.factories import close, counts, deliver, one_read, revisions, rows, site_day
from tests.replays.factories import differences, drafts, manifest, previewed, publish, settled, sign
from tests.tariffs.factories import SETUP, day, exception, flex, plan, site

pytestmark = pytest.mark.full(after=2)

CLOSED, OPEN = "2026-06-08", "2026-06-09"


@pytest.fixture(autouse=True)
def two_sites(db):
    at("2026-06-10T01:00")
    flex()
    sites = site("A", ["A1", "SHARED"]), site("B", ["B1"])
    deliver(
        *(
            rows(meter, CLOSED, OPEN, kwh=kwh)
            for meter, kwh in (("A1", 1), ("SHARED", 2), ("B1", 4))
        )
    )
    close(CLOSED)
    yield sites
    jobs.drain()
    assert differences() == []


def kwh(on):
    return [found and found.import_kwh / 48 for found in (site_day("A", on), site_day("B", on))]


def relink(to, first_day=CLOSED):
    made = operations.relink(meter_point="SHARED", site=to, first_day=day(first_day), **SETUP)
    jobs.drain()
    return made


def test_an_exception_rerates_the_open_day_and_drafts_a_restate_for_the_closed_one():
    exception(OPEN)
    assert drafts() == []
    assertion = exception(CLOSED)

    [draft] = drafts()
    assert (draft.mode, draft.horizon, draft.subjects) == (
        "RESTATE",
        assertion.number,
        ["calendars"],
    )
    assert str(draft.days) == f"{CLOSED} to {CLOSED}"
    assert [site_day("A", on).peak_kw for on in (CLOSED, OPEN)] == [D("6.36"), D("6.54")]

    publish(previewed(draft))
    assert site_day("A", CLOSED).peak_kw == D("6.54")


def test_a_price_rise_next_month_leaves_past_days_alone():
    plan("FLEX", "2026-07-01", daily_charge=D(2))
    assert drafts() == []
    assert [len(revisions("A", on)) for on in (CLOSED, OPEN)] == [2, 1]


def test_a_form_is_told_what_an_assertion_touches(two_sites):
    Boundary.objects.create(kind="INVOICE", site=two_sites[0], first_day=CLOSED, last_day=CLOSED)
    report = change_impact.report(plan("FLEX", daily_charge=D(2)))

    assert (report.sites, report.open_site_days, report.closed_site_days) == (2, 2, 2)
    assert (report.boundaries, str(report.last_day)) == (["INVOICE"], OPEN)


@pytest.mark.parametrize("followed_in_between", [True, False])
def test_a_revert_leaves_no_draft(followed_in_between):
    assertion = exception(CLOSED)
    if followed_in_between:
        assert len(drafts()) == 1
    operations.revert(assertion=assertion, **SETUP)

    assert drafts() == []
    assert not len(undecided.of_sites(all_sites()))


def test_a_publication_that_does_its_work_cancels_a_draft():
    assertion = exception(CLOSED)
    [draft] = drafts()
    publish(manifest("RESTATE", assertion.number, sites=["A"]))
    assert drafts() == [draft]

    publish(manifest("RESTATE", assertion.number, sites=["B"]))
    assert settled(draft).state == "cancelled"


def test_reverting_a_restated_assertion_drafts_its_undoing():
    assertion = exception(CLOSED)
    publish(previewed(drafts()[0]))
    revert = operations.revert(assertion=assertion, **SETUP)

    assert [draft.horizon for draft in drafts()] == [revert.number]


def test_a_declined_assertion_is_brought_in_by_a_later_one_on_the_same_day():
    declined = exception(CLOSED)
    manifests.cancel_manifest(manifest=drafts()[0], reason="Keep June", by=user("analyst"))
    exception(OPEN)
    second = exception(CLOSED, "06:00", "07:00")

    assert previewed(drafts()[0]).preview.brought_in == [declined.number, second.number]


def test_a_move_to_a_plan_made_since_the_close_brings_that_plan_in():
    plan("NEW")
    operations.set_contract(site="A", plan="NEW", first_day=day(CLOSED), **SETUP)

    [draft] = drafts()
    assert draft.subjects == ["plans", "contracts"]
    assert publish(previewed(draft)).preview.sites == 1
    assert site_day("A", CLOSED).plan.code == "NEW"


def test_a_relink_moves_open_days_at_once_and_closed_days_together():
    assertion = relink("B")
    assert (kwh(CLOSED), kwh(OPEN)) == ([3, 4], [1, 6])

    restate = manifest("RESTATE", assertion.number, sites=["B"])
    assert (restate.preview.sites, len(restate.preview.added_meter_points)) == (2, 1)
    publish(restate)

    assert kwh(CLOSED) == [1, 6]
    assert drafts() == []


def test_an_on_time_read_goes_to_the_closed_day_that_counts_its_meter_point():
    close(OPEN)
    relink("B")

    assert counts(deliver(one_read("SHARED", OPEN, "01:00", "50"))) == {"applied": 1}
    assert kwh(OPEN) == [4, 4]


def test_an_open_day_waits_for_a_meter_point_that_a_closed_day_still_counts(two_sites):
    close(OPEN, sites=two_sites[:1])
    relink("B", OPEN)

    assert kwh(OPEN) == [3, 4]
    assert UnratedDay.objects.get().obstacle == Obstacle.COUNTED_ELSEWHERE

    publish(previewed(drafts()[0]))
    assert kwh(OPEN) == [1, 6]
    assert not UnratedDay.objects.exists()

    undo = manifest("RESTATE", 5, OPEN)
    assert (undo.state, undo.state_code) == ("refused", "cannot_be_computed")


def test_a_meter_point_taken_by_an_open_day_after_the_preview_makes_it_stale():
    relink(None)
    publish(previewed(drafts()[0]))
    undo = manifest("RESTATE", 5, sites=["A"])
    site("C", ["C1"])
    relink("C")
    assert site_day("C", CLOSED).import_kwh == 96

    with pytest.raises(ManifestStale):
        sign(undo)


def test_supply_ended_in_the_past_withdraws_days_and_an_undo_restores_them():
    ended = operations.end_supply(site="A", last_day=day("2026-06-07"), **SETUP)
    [draft] = drafts()
    assert (kwh(CLOSED), kwh(OPEN)) == ([3, 4], [None, 4])

    publish(previewed(draft))
    assert kwh(CLOSED) == [None, 4]

    operations.revert(assertion=ended, **SETUP)
    publish(previewed(drafts()[0]))
    assert (kwh(CLOSED), kwh(OPEN)) == ([3, 4], [3, 4])


def test_a_hold_on_invoices_passes_to_the_draft_or_ends_by_itself(two_sites):
    a, b = (ints([each.pk]) for each in two_sites)
    plan_id = Plan.objects.get(code="DEMAND").pk
    moves = [(two_sites[0].pk, plan_id, day(CLOSED)), (two_sites[1].pk, plan_id, day(OPEN))]
    demand = operations.set_contracts(moves, **SETUP)
    undecided.hold_invoices(
        Spans.of(ints([*a, *b]), Days(day(CLOSED), day(OPEN))), assertion=demand.number
    )

    [draft] = drafts()
    assert undecided.of_sites(a).holds_invoices.tolist() == [1]
    assert not len(undecided.of_sites(b))
    assert previewed(draft).holds_invoices
    assert undecided.of_sites(a).holds_invoices.tolist() == [1]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("asked_to_close", [False, True])
def test_meter_points_swap_between_a_closed_day_and_an_open_one(two_sites, step, asked_to_close):
    close(OPEN, sites=two_sites[:1])
    for meter_point, to in [("SHARED", "B"), ("B1", "A")][::step]:
        operations.relink(meter_point=meter_point, site=to, first_day=day(OPEN), **SETUP)
        jobs.drain()
    if asked_to_close:
        close(OPEN)
    assert kwh(OPEN) == [1 + 2, None]
    assert UnratedDay.objects.get().obstacle == Obstacle.COUNTED_ELSEWHERE

    publish(previewed(drafts()[0]))

    assert (kwh(OPEN), drafts(), UnratedDay.objects.count()) == ([1 + 4, 2], [], 0)
    assert site_day("B", OPEN).closed == asked_to_close


def test_an_open_day_that_gave_way_comes_back_when_the_swap_is_reverted(two_sites):
    close(OPEN, sites=two_sites[:1])
    swap = [
        operations.relink(meter_point=meter_point, site=to, first_day=day(OPEN), **SETUP)
        for meter_point, to in [("SHARED", "B"), ("B1", "A")]
    ]
    for assertion in swap:
        jobs.drain()
        operations.revert(assertion=assertion, **SETUP)

    assert (drafts(), kwh(OPEN), UnratedDay.objects.count()) == ([], [1 + 2, 4], 0)
