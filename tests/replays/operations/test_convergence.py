"""Corrections end in the right bill, whatever the order in which their drafts are decided.

Every site uses 1 kWh each half-hour, so a day at 0.10 costs 4.80 and June costs 144.00.
"""

from collections import Counter
from decimal import Decimal as D

import pytest

from billing.invoices.models import Invoice
from billing.rating.models import Declined, Undecided
from billing.rating.store import declines, undecided
from billing.rating.store.sites import all_sites
from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days, day_of
from replays.operations import verification
from replays.operations.drafts import NOTHING_LEFT
from replays.operations.manifests import cancel_manifest, cancel_unless_decided, preview_manifest
from replays.queries.summaries import PreviewSummary
from tariffs import operations
from tests.factories import at, user
from tests.invoices.factories import bill
from tests.rating.factories import close, deliver, rows, site_day
from tests.replays.factories import (
    corrupt,
    differences,
    drafts,
    manifest,
    previewed,
    publish,
    settled,
)
from tests.tariffs.factories import SETUP, by_class, day, exception, pattern, plan, site

pytestmark = pytest.mark.full(after=2)

JUNE = ("2026-06-01", "2026-06-30")
ONE_PRICE = {"daily_charge": D(0), "tax_rate": D(0), "demand_price": D(0)}


def price(code, amount, first_day=JUNE[0], **terms):
    prices = by_class(f"{amount} " * 4)
    return plan(code, first_day, energy_prices=prices, **ONE_PRICE | terms)


def move_in(code, first_day):
    customer = operations.NewCustomer(code, code, f"{code.lower()}@example.com")
    return operations.move_in(site="A", customer=customer, first_day=day(first_day), **SETUP)


def change_plan(code, to):
    return operations.set_contract(site=code, plan=to, first_day=day(JUNE[0]), **SETUP)


def draft_for(assertion):
    [found] = [each for each in drafts() if each.drafted_for == assertion]
    return found


def take_up(assertion):
    return publish(previewed(draft_for(assertion)))


def decline(assertion):
    cancel_manifest(manifest=draft_for(assertion), reason="Keep June", by=user("analyst"))


def sign_all():
    while waiting := drafts():
        publish(previewed(waiting[0]))


def billed():
    found = Counter()
    for customer, total in Invoice.objects.values_list("customer__code", "total"):
        found[customer] += total
    return dict(found)


def waiting_days():
    held = undecided.holding_invoices(all_sites(), Days(*map(day, JUNE)))
    runs = zip(held.first, held.last, held.manifest.tolist(), strict=True)
    return [(day_of(first).day, day_of(last).day, number) for first, last, number in runs]


def flagged(previewed):
    return {b.assertion.number: b.declined_in.pk for b in PreviewSummary.of(previewed).declined}


@pytest.fixture(autouse=True)
def june_billed(db):
    """Site A is on plan P at 0.10, and site B on plan Q at 2.00, which is a typo for 0.20."""
    at("2026-07-04T06:00")
    pattern(*JUNE)
    price("P", "0.10")
    price("Q", "2.00")
    site("A", plan="P", first_day=JUNE[0])
    site("B", plan="Q", first_day=JUNE[0])
    deliver(rows("A-M", *JUNE, kwh=1), rows("B-M", *JUNE, kwh=1))
    close(*JUNE)
    bill()
    assert billed() == {"C-A": 144, "C-B": 2880}
    yield
    assert differences() == []


@pytest.mark.parametrize("followed_in_between", [True, False])
def test_a_draft_proposes_only_the_days_that_still_differ(followed_in_between):
    rise = price("P", "0.50")
    if followed_in_between:
        jobs.drain()
    fall = price("P", "0.10", "2026-06-11")

    signed = take_up(rise)

    assert (str(signed.days), signed.horizon) == ("2026-06-01 to 2026-06-10", fall.number)
    assert (billed()["C-A"], drafts()) == (336, [])


def test_what_a_publication_leaves_outstanding_is_drafted():
    first = previewed(draft_for(price("P", "0.50")))
    fall = price("P", "0.10", "2026-06-11")
    assert drafts() == []

    publish(first)
    take_up(fall)

    assert (billed()["C-A"], drafts()) == (336, [])


def test_a_draft_for_a_plan_that_the_days_have_left_is_cancelled():
    overtaken = draft_for(price("P", "0.50"))

    take_up(change_plan("A", "Q"))

    assert (settled(overtaken).state, billed()["C-A"]) == ("cancelled", 2880)


@pytest.mark.parametrize("first", [0, 1])
def test_move_ins_can_be_signed_in_either_order(first):
    moves = [move_in("SECOND", "2026-06-11"), move_in("THIRD", "2026-06-21")]

    take_up(moves[first])
    sign_all()

    assert billed() == {"C-A": 48, "SECOND": 48, "THIRD": 48, "C-B": 2880}


def test_a_site_moved_onto_a_plan_takes_it_as_now_known():
    take_up(price("Q", "0.20"))

    signed = take_up(change_plan("A", "Q"))

    assert signed.subjects == ["plans", "contracts"]
    assert (billed(), drafts()) == ({"C-A": 288, "C-B": 288}, [])


def test_a_plan_moved_onto_a_calendar_takes_it_as_now_known():
    pattern(*JUNE, calendar="OTHER")
    jobs.drain()
    pattern(*JUNE, calendar="OTHER", bands=[])

    take_up(price("P", "0.10", calendar="OTHER"))

    assert site_day("A", "2026-06-08").kwh_by_class["OFF_PEAK"] == 48
    assert drafts() == []


def test_a_change_of_plan_leaves_a_declined_flex_day_out():
    decline(exception())

    take_up(change_plan("A", "Q"))

    assert (site_day("A", "2026-06-08").kwh_by_class["CRITICAL_PEAK"], drafts()) == (0, [])


def test_a_move_leaves_a_declined_price_out():
    decline(price("P", "0.50"))

    take_up(move_in("SECOND", "2026-06-11"))

    assert (billed()["C-A"], billed()["SECOND"], drafts()) == (48, 96, [])


def test_declining_one_draft_leaves_the_other_which_then_flags_it():
    rise, further = price("P", "0.50"), price("P", "0.20", "2026-06-11")
    declined = draft_for(further)
    decline(further)

    remaining = previewed(draft_for(rise))

    assert flagged(remaining) == {further.number: declined.pk}
    publish(remaining)
    assert billed()["C-A"] == 240 + 192


def test_a_later_draft_takes_only_its_own_days_from_a_declined_one():
    decline(price("P", "0.50"))

    take_up(price("P", "0.20", "2026-06-11"))

    assert (billed()["C-A"], drafts()) == (48 + 192, [])


def test_a_declined_change_stays_declined_when_a_later_one_is_reverted():
    decline(price("P", "0.50"))
    later = price("P", "0.70")
    jobs.drain()

    operations.revert(assertion=later, **SETUP)

    assert (billed()["C-A"], drafts()) == (144, [])


def test_a_declined_change_that_is_reverted_and_entered_again_is_drafted_afresh():
    rise = price("P", "0.50")
    decline(rise)
    operations.revert(assertion=rise, **SETUP)

    take_up(price("P", "0.50"))

    assert (billed()["C-A"], drafts()) == (720, [])


def test_restating_to_an_earlier_horizon_declines_what_it_undoes():
    rise = price("P", "0.50")
    take_up(rise)

    undoing = publish(manifest("RESTATE", rise.number - 1, *JUNE))

    assert (billed()["C-A"], drafts()) == (144, [])
    later = previewed(draft_for(price("P", "0.20", "2026-06-11")))
    assert flagged(later) == {rise.number: undoing.pk}


def test_an_undoing_that_is_cancelled_declines_nothing():
    rise = price("P", "0.50")
    take_up(rise)
    undoing = manifest("RESTATE", rise.number - 1, *JUNE)
    assert not len(declines.of_sites(all_sites()))

    cancel_manifest(manifest=undoing, reason="Thought better of it", by=user("analyst"))
    jobs.drain()

    assert not Declined.objects.exists()


def test_a_written_restate_declines_nothing_that_it_merely_stops_short_of():
    price("Q", "0.30")
    move = change_plan("A", "Q")
    correction = price("Q", "0.20")
    decline(correction)

    publish(manifest("RESTATE", move.number, *JUNE, sites=["A"]))
    assert billed()["C-A"] == 432
    take_up(correction)

    assert (billed()["C-A"], correction.drafts.count()) == (288, 2)


def test_a_draft_that_is_found_empty_by_its_preview_is_cancelled():
    rise = price("P", "0.50")
    draft = preview_manifest(manifest=draft_for(rise), by=user("analyst"))

    operations.revert(assertion=rise, **SETUP)

    assert (settled(draft).state, Declined.objects.count()) == ("cancelled", 0)


def test_invoices_wait_from_the_moment_of_a_move_until_it_is_decided():
    move = move_in("SECOND", "2026-06-11")
    assert waiting_days() == [(11, 30, 0)]

    draft = draft_for(move)
    assert waiting_days() == [(11, 30, draft.pk)]

    decline(move)
    assert waiting_days() == []


def test_invoices_wait_for_an_end_of_supply_but_not_for_a_price_or_a_plan():
    price("P", "0.50")
    change_plan("B", "P")
    ended = operations.end_supply(site="A", last_day=day("2026-06-25"), **SETUP)

    draft = draft_for(ended)

    assert waiting_days() == [(26, 30, draft.pk)]


def test_invoices_wait_for_a_written_manifest_that_undoes_a_move():
    move = move_in("SECOND", "2026-06-11")
    take_up(move)

    undoing = manifest("RESTATE", move.number - 1, *JUNE)
    assert waiting_days() == [(1, 30, undoing.pk)]

    publish(undoing)
    assert (waiting_days(), billed()["C-A"], billed()["SECOND"]) == ([], 144, 0)


def lose_drafts():
    """Leave corrections without drafts, as release 1.0.0 could."""
    for draft in drafts():
        cancel_unless_decided(draft, NOTHING_LEFT)


def upgrade():
    corrupt("DELETE FROM rating_declined")
    Undecided.objects.update(assertion=None)
    jobs.start("replays.upgrade_drafts", by=None)
    jobs.drain()


def test_verify_names_a_difference_that_nobody_drafted_or_declined_and_an_upgrade_drafts_it():
    price("P", "0.50", "2026-06-30")
    lose_drafts()

    check = verification.ACCOUNTED_FOR
    assert differences() == [f"A on 2026-06-30, revision 2, fails the check that {check}."]

    upgrade()
    sign_all()
    assert billed()["C-A"] == D("139.20") + 24


def test_an_upgrade_keeps_what_was_declined_undone_or_still_to_decide():
    decline(exception())
    rise = price("P", "0.50")
    take_up(rise)
    publish(manifest("RESTATE", rise.number - 1, *JUNE, subjects=["plans"]))
    waiting = draft_for(price("Q", "0.20"))

    upgrade()

    assert drafts() == [waiting]


def test_an_upgrade_drafts_a_correction_that_was_only_declined_for_other_sites():
    correction = price("Q", "0.20")
    decline(correction)
    move = change_plan("A", "Q")
    publish(manifest("RESTATE", move.number, *JUNE, sites=["A"], subjects=["contracts"]))
    assert billed()["C-A"] == 288
    publish(manifest("RESTATE", correction.number - 1, *JUNE, sites=["A"], subjects=["plans"]))
    # That leaves A as a draft of 1.0.0 did: on plan Q, with its typo.
    corrupt(f"UPDATE replays_manifest SET drafted_for_id = {move.number} WHERE state = 'published'")

    upgrade()
    sign_all()

    assert billed() == {"C-A": 288, "C-B": 2880}
