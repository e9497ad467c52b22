from datetime import date

import pytest

from larkspur.core.roles import WrongRole
from tariffs import operations
from tariffs.engine.time_of_use import RateClass
from tariffs.models import CalendarDay, Contract, Link, PlanTerms
from tariffs.queries import history
from tariffs.refusals import Overtaken, StillNeeded
from tests.factories import user
from tests.tariffs.factories import SETUP, exception, flex, new_site, pattern, plan


@pytest.fixture(autouse=True)
def _plans(db):
    flex()


def revert(assertion):
    return operations.revert(assertion=assertion, **SETUP)


def evening():
    return CalendarDay.objects.get(day="2026-06-08").exceptions[34:42]


def test_a_typo_is_reverted_by_a_new_assertion_which_can_be_reverted_too():
    typo = exception()

    undone = revert(typo)

    assert (undone.number, undone.reverts, evening()) == (5, typo, "........")
    assert history.sentences_of(undone) == [
        "Calendar FLEX-CAL, 2026-06-08: 17:00–20:00 from critical peak to shoulder."
    ]
    assert revert(typo) is None
    revert(undone)
    assert evening() == "CCCCCC.."


def test_half_hours_that_were_changed_again_are_kept_and_the_summary_says_so():
    first = exception()
    exception(start="19:00", end="21:00", rate_class=RateClass.PEAK)

    undone = revert(first)

    assert evening() == "....PPPP"
    assert undone.summary == "reverted assertion 4, but kept 1 change made since by assertion 5"


def test_reverting_a_pattern_keeps_a_flex_day_that_was_declared_since():
    flat = pattern(bands=[])
    exception()

    revert(flat)

    assert CalendarDay.objects.get(day="2026-06-08").regular.count("P") == 8
    assert evening() == "CCCCCC.."


def test_an_assertion_that_was_wholly_overwritten_names_what_to_revert_first():
    typo = plan(first_day="2026-07-01", daily_charge=20)
    mended = plan(first_day="2026-07-01", daily_charge=2)

    with pytest.raises(Overtaken, match="First revert: assertion 5"):
        revert(typo)

    revert(mended)
    undone = revert(typo)
    assert PlanTerms.objects.filter(plan__code="FLEX").count() == 1
    assert history.sentences_of(undone) == [
        "Plan FLEX, from 2026-07-01: daily charge from 20 to 1 AUD."
    ]


def test_sites_that_were_reverted_can_be_added_again():
    revert(operations.add_sites(sites=[new_site("S")], **SETUP))
    assert (Contract.objects.count(), Link.objects.count()) == (0, 0)

    operations.add_sites(sites=[new_site("S", first_day="2026-02-01")], **SETUP)

    assert Link.objects.get().first_day == date(2026, 2, 1)


def test_a_revert_never_leaves_a_supplied_site_without_a_node():
    added = operations.add_sites(sites=[new_site("S")], **SETUP)
    operations.set_contract(site="S", plan="DEMAND", first_day=date(2026, 3, 1), **SETUP)

    with pytest.raises(StillNeeded, match="First revert assertion 5"):
        revert(added)

    assert Contract.objects.count() == 2


def test_a_revert_needs_the_role_that_the_change_needed():
    added = operations.add_sites(sites=[new_site("S")], **SETUP)

    for assertion, role in [(added, "tariff"), (exception(), "billing_ops")]:
        with pytest.raises(WrongRole):
            operations.revert(assertion=assertion, by=user(role), reason="Try")
