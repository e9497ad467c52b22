"""A value that a row only carried along follows the row that chose it."""

from datetime import date, timedelta
from decimal import Decimal
from random import Random

import pytest

from tariffs import operations
from tariffs.engine import remarks
from tariffs.engine.steps import Steps
from tariffs.models import Contract, Plan, PlanTerms
from tariffs.operations import NewCustomer
from tariffs.operations.asserting import asserting
from tariffs.queries import effects
from tariffs.refusals import Overtaken
from tests.factories import at
from tests.tariffs.factories import SETUP, by_class, contracts, day, flex, plan, site

START = ("2026-01-01", "FLEX", "C-S")
OLD = "Customer C-S (C-S)"
RISEN = {"energy_prices": by_class("0.10 0.20 0.40 0.50")}


@pytest.fixture
def shop(db):
    at("2026-12-01")
    flex()
    return site("S")


def revert(assertion):
    return operations.revert(assertion=assertion, **SETUP)


def change_plan(first_day, code="DEMAND"):
    return operations.set_contract(site="S", plan=code, first_day=day(first_day), **SETUP)


def move_in(first_day, code="NEW", **more):
    customer = NewCustomer(code, code)
    return operations.move_in(
        site="S", customer=customer, first_day=day(first_day), **more, **SETUP
    )


def end_supply(last_day):
    return operations.end_supply(site="S", last_day=day(last_day), **SETUP)


def prices():
    rows = PlanTerms.objects.filter(plan__code="FLEX").order_by("first_day")
    return [f"{r.first_day} {r.price_peak:.2f} {r.export_price:.2f}" for r in rows]


def test_a_reverted_move_in_leaves_the_later_change_of_plan_too(shop):
    mistake = move_in("2026-11-05")
    change_plan("2026-11-20")

    undone = revert(mistake)

    assert contracts() == [START, ("2026-11-20", "DEMAND", "C-S")]
    revert(undone)
    assert contracts() == [START, ("2026-11-05", "FLEX", "NEW"), ("2026-11-20", "DEMAND", "NEW")]


def test_a_revert_stops_at_the_next_move_and_says_so(shop):
    mistake = move_in("2026-11-05")
    change_plan("2026-11-20")
    move_in("2026-11-25", "NEXT")

    undone = revert(mistake)

    assert contracts()[1:] == [("2026-11-20", "DEMAND", "C-S"), ("2026-11-25", "DEMAND", "NEXT")]
    assert effects.notes_on(undone) == [
        "Site S: the change of customer stops on 2026-11-25, where a later entry has NEXT (NEXT).",
        f"Site S: the change to plan DEMAND on 2026-11-20 was for NEW (NEW), and is now for {OLD}.",
    ]


def test_a_move_in_is_reverted_under_a_change_of_plan_on_the_same_day(shop):
    mistake = move_in("2026-11-05")
    change_plan("2026-11-05")

    revert(mistake)

    assert contracts() == [START, ("2026-11-05", "DEMAND", "C-S")]


def test_a_revert_reaches_across_a_gap_in_supply(shop):
    mistake = move_in("2026-11-05")
    end_supply("2026-11-10")
    change_plan("2026-11-20", "FLEX")

    revert(mistake)

    assert contracts() == [START, ("2026-11-11", None, None), ("2026-11-20", "FLEX", "C-S")]


def test_a_revert_does_not_resume_a_supply_that_has_ended_since(shop):
    change_plan("2026-11-20")
    cancelled = change_plan("2026-11-20", "FLEX")
    end_supply("2026-11-10")

    with pytest.raises(Overtaken):
        revert(cancelled)

    assert contracts() == [START, ("2026-11-11", None, None)]


@pytest.mark.parametrize("moved_on", ["2026-12-06", "2026-12-15", "2026-12-20"])
@pytest.mark.parametrize("newcomer", ["NEW", None])
def test_a_revert_does_not_give_a_leavers_change_of_plan_to_whoever_follows(
    shop, moved_on, newcomer
):
    change_plan("2026-12-20")
    brought_forward = change_plan("2026-12-03")
    last_day = day(moved_on) - timedelta(days=1)
    move = (
        move_in(moved_on) if newcomer else operations.move_out(site="S", last_day=last_day, **SETUP)
    )

    undone = revert(brought_forward)

    assert contracts() == [START, (moved_on, "FLEX", newcomer)]
    assert undone.summary.endswith(f"but kept 1 change made since by assertion {move.number}")
    assert effects.notes_on(undone)[-1] == (
        f"Site S: the change to plan DEMAND on 2026-12-20, which assertion {undone.reverts_id} "
        "replaced, does not come back. Enter it again only if that day's customer wants it."
    )
    revert(move)
    revert(brought_forward)
    assert contracts() == [START, ("2026-12-20", "DEMAND", "C-S")]


@pytest.mark.parametrize("dropped_by", [move_in, end_supply])
def test_a_change_of_plan_that_was_dropped_does_not_come_back_for_a_later_newcomer(
    shop, dropped_by
):
    change_plan("2026-12-20")
    mistake = dropped_by("2026-12-15")
    move_in("2026-12-18" if dropped_by is move_in else "2026-12-10", "NEXT")

    revert(mistake)

    assert [each[1:] for each in contracts()] == [("FLEX", "C-S"), ("FLEX", "NEXT")]


def test_a_change_of_plan_comes_back_for_a_customer_who_leaves_after_it(shop):
    change_plan("2026-12-20")
    brought_forward = change_plan("2026-12-10")
    move_in("2026-12-25")

    undone = revert(brought_forward)

    assert contracts()[1:] == [("2026-12-20", "DEMAND", "C-S"), ("2026-12-25", "DEMAND", "NEW")]
    assert "does not come back" not in " ".join(effects.notes_on(undone))


def test_a_change_of_plan_comes_back_after_the_move_before_it_was_reverted(shop):
    mistake = move_in("2026-12-05")
    change_plan("2026-12-20")
    brought_forward = change_plan("2026-12-10")
    revert(mistake)

    revert(brought_forward)

    assert contracts() == [START, ("2026-12-20", "DEMAND", "C-S")]


@pytest.mark.parametrize("is_redone", [False, True])
def test_a_move_that_takes_over_a_change_of_plan_says_so(shop, is_redone):
    undone = is_redone and revert(move_in("2026-11-15"))
    change_plan("2026-11-20")

    move = revert(undone) if is_redone else move_in("2026-11-15")

    assert effects.notes_on(move) == [
        f"Site S: the change to plan DEMAND on 2026-11-20 was for {OLD}, and is now for NEW (NEW)."
    ]


def test_reverting_what_a_later_entry_dropped_says_that_it_can_come_back(shop):
    changed = change_plan("2026-12-10")
    move = move_in("2026-12-06")

    with remarks.collecting() as heard:
        assert revert(changed) is None

    assert heard.notes == [
        f"What assertion {changed.number} entered has already been replaced: see assertion "
        f"{move.number}. If a later revert brings it back, revert it again."
    ]


def test_reverting_twice_warns_of_nothing(shop):
    changed = change_plan("2026-12-10")
    revert(changed)

    with remarks.collecting() as heard:
        assert revert(changed) is None

    assert heard.notes == []


def test_a_reverted_end_of_supply_brings_back_the_contracts_that_it_removed(shop):
    move_in("2026-11-15")
    change_plan("2026-11-20")

    revert(end_supply("2026-11-10"))

    assert contracts() == [START, ("2026-11-15", "FLEX", "NEW"), ("2026-11-20", "DEMAND", "NEW")]


@pytest.mark.parametrize(("named", "stays_on"), [(None, "FLEX"), ("DEMAND", "DEMAND")])
def test_a_notices_plan_leaves_the_next_tenant_unless_they_chose_it(shop, named, stays_on):
    demand, first = Plan.objects.get(code="DEMAND").pk, date(2026, 8, 4)
    operations.set_contracts([(shop.pk, demand, first)], **SETUP)
    move_in("2026-09-01", plan=named)

    operations.remove_contracts([(shop.pk, first)], **SETUP)

    assert contracts() == [START, ("2026-09-01", stays_on, "NEW")]


def test_a_backdated_change_of_plan_reaches_through_a_move(shop):
    move_in("2026-11-10")
    move_in("2026-11-20", "NEXT", plan="FLEX")

    change_plan("2026-11-01")

    assert [plan for _, plan, _ in contracts()] == ["FLEX", "DEMAND", "DEMAND", "FLEX"]


def test_a_move_entered_again_for_an_earlier_day_is_one_move(shop):
    move_in("2026-11-10", plan="DEMAND")
    move_in("2026-11-05")

    operations.move_out(site="S", last_day=date(2026, 11, 7), **SETUP)

    assert [who for _, _, who in contracts()] == ["C-S", "NEW", None, None]


def test_rows_without_a_record_of_their_choices_are_reverted_alike(shop):
    flex_id, demand_id = (Plan.objects.get(code=code).pk for code in ("FLEX", "DEMAND"))
    newcomer = site("T").contracts.get().customer_id
    with asserting(None, "As release 1.0.0 stored a move") as moved:
        moved.put(Contract, [(shop.pk, date(2026, 11, 5), flex_id, newcomer)])
    with asserting(None, "As it stored a change of plan") as changed:
        changed.put(Contract, [(shop.pk, date(2026, 11, 20), demand_id, newcomer)])

    revert(moved.assertion)

    assert contracts() == [START, ("2026-11-20", "DEMAND", "C-S")]


def test_a_reverted_price_rise_does_not_return_with_the_next_terms(shop):
    rise = plan(first_day="2026-07-01", **RISEN)
    plan(first_day="2026-08-01", **RISEN, export_price=Decimal("0.08"))

    revert(rise)

    assert prices() == ["2026-01-01 0.30 0.05", "2026-08-01 0.30 0.08"]


@pytest.mark.parametrize(("carry_forward", "august"), [(True, "0.40"), (False, "0.30")])
def test_a_price_reaches_later_terms_only_when_it_is_carried_forward(shop, carry_forward, august):
    export = plan(first_day="2026-08-01", export_price=Decimal("0.08"))

    plan(first_day="2026-07-01", **RISEN, carry_forward=carry_forward)

    assert prices()[1:] == ["2026-07-01 0.40 0.05", f"2026-08-01 {august} 0.08"]
    revert(export)
    assert prices()[1:] == ["2026-07-01 0.40 0.05"]


def test_a_price_that_was_set_on_purpose_stands_though_it_no_longer_differs(shop):
    rise = plan(first_day="2026-07-01", **RISEN)
    plan(first_day="2026-09-01")
    revert(rise)

    again = plan(first_day="2026-08-01", **RISEN, carry_forward=True)

    assert prices()[1:] == ["2026-08-01 0.40 0.05", "2026-09-01 0.30 0.05"]
    assert effects.notes_on(again) == [
        "Plan FLEX: the change of peak price stops on 2026-09-01, where a later entry has 0.3 AUD."
    ]


@pytest.mark.parametrize("seed", range(20))
def test_each_field_has_the_latest_value_that_was_entered_and_not_reverted(seed):
    def copy(steps):
        copied = Steps(steps)
        copied.chosen = dict(steps.chosen)
        return copied

    random, first = Random(seed), date(2026, 1, 1)
    days = [first + timedelta(days=n) for n in range(12)]
    steps, entered = Steps({first: (0, 0, 0)}), {}
    for value in range(1, 60):
        key = (random.choice(days[1:]), random.randrange(3))
        before = copy(steps)
        if key in entered:
            steps.undo(*entered.pop(key)[1:])
        else:
            steps.choose(key[0], {key[1]: value})
            entered[key] = (value, before, copy(steps))

        for on in days:
            begun = {f: v for (d, f), (v, *_) in sorted(entered.items()) if d <= on}
            assert steps.on(on) == tuple(begun.get(field, 0) for field in range(3))
