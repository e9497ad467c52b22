from datetime import date

import pytest

from larkspur.core.engine.halfhours import LATEST_DAY, Days
from larkspur.core.roles import WrongRole
from tariffs import operations
from tariffs.engine.new_sites import BadSites
from tariffs.models import Customer, Link, Placement, Plan, Site
from tariffs.operations import NewCustomer
from tariffs.queries import horizons
from tariffs.store.affected_sites import affected_by
from tests.factories import at, user
from tests.tariffs.factories import SETUP, contracts, day, exception, flex, new_site, plan, site


@pytest.fixture(autouse=True)
def _plans(db):
    at("2026-06-15")
    flex()


def links(code):
    rows = Link.objects.filter(meter_point__code=code).order_by("first_day")
    return [(str(d), home) for d, home in rows.values_list("first_day", "site__code")]


def register(*meters):
    seen = [(code, home, "import", day(first)) for code, home, first in meters]
    return operations.register_meters(meters=seen, plan="FLEX", by=user("analyst"), reason="File")


def change_plan(first_day, code="DEMAND"):
    return operations.set_contract(site="S", plan=code, first_day=day(first_day), **SETUP)


def move_in(first_day):
    newcomer = NewCustomer("NEW", "Newcomer")
    return operations.move_in(site="S", customer=newcomer, first_day=day(first_day), **SETUP)


def test_a_list_of_sites_is_one_assertion_and_may_share_a_customer():
    sites = [new_site("A", ["A1", "A2"], customer="C"), new_site("B", customer="C")]

    assertion = operations.add_sites(sites=sites, by=user("billing_ops"), reason="Won")

    assert (assertion.number, assertion.summary) == (4, "added 2 sites with 3 meter points")
    assert contracts("B") == [("2026-01-01", "FLEX", "C")]
    assert links("A2") == [("2026-01-01", "A")]
    assert Customer.history.get().history_date == assertion.asserted_at


def test_every_fault_in_a_list_is_named_and_nothing_is_added():
    site("OLD")
    sites = [
        new_site("FINE"),
        new_site("OLD", ["X"]),
        new_site("A/B", ["X"], customer=None),
        new_site("C", ["OLD-M"], plan="GOLD"),
        new_site("D", first_day="2025-12-31", customer=NewCustomer("C-OLD", "Another name")),
    ]

    with pytest.raises(BadSites) as refused:
        operations.add_sites(sites=sites, **SETUP)

    assert list(refused.value.errors) == [
        "sites.1.code",
        "sites.2.code",
        "sites.2.meter_points",
        "sites.3.plan",
        "sites.3.meter_points",
        "sites.4.plan",
        "sites.4.customer",
    ]
    assert list(Site.objects.values_list("code", flat=True)) == ["OLD"]


def test_tariff_staff_cannot_add_sites():
    with pytest.raises(WrongRole):
        operations.add_sites(sites=[new_site("S")], by=user("tariff"), reason="Try")


def test_a_change_of_plan_keeps_the_customer_and_is_not_saved_twice():
    site("S")

    change_plan("2026-03-01")

    assert change_plan("2026-03-01") is change_plan("2026-04-01") is None
    assert contracts() == [("2026-01-01", "FLEX", "C-S"), ("2026-03-01", "DEMAND", "C-S")]
    assert horizons.latest() == 5


@pytest.mark.parametrize("moved_on", ["2026-07-01", "2026-08-04"])
def test_a_leavers_coming_change_of_plan_leaves_with_them(moved_on):
    site("S")
    change_plan("2026-08-04")

    move_in(moved_on)

    assert contracts() == [("2026-01-01", "FLEX", "C-S"), (moved_on, "FLEX", "NEW")]


def test_a_leavers_change_of_plan_goes_even_while_an_earlier_one_hides_it():
    site("S")
    move_in("2026-06-01")
    change_plan("2026-08-04")
    earlier = change_plan("2026-03-01")
    operations.move_out(site="S", last_day=day("2026-08-03"), **SETUP)

    operations.revert(assertion=earlier, **SETUP)

    assert contracts()[1:] == [("2026-06-01", "FLEX", "NEW"), ("2026-08-04", "FLEX", None)]


def test_a_backdated_move_takes_over_the_contracts_that_have_begun():
    site("S")
    change_plan("2026-05-01")

    move_in("2026-04-01")

    assert contracts()[1:] == [("2026-04-01", "FLEX", "NEW"), ("2026-05-01", "DEMAND", "NEW")]


def test_moving_out_does_not_evict_the_next_customer():
    site("S")
    move_in("2026-07-01")

    assert operations.move_out(site="S", last_day=date(2026, 6, 30), **SETUP) is None
    operations.move_out(site="S", last_day=date(2026, 6, 20), **SETUP)

    assert contracts()[1:] == [("2026-06-21", "FLEX", None), ("2026-07-01", "FLEX", "NEW")]


def test_no_later_contract_resumes_a_supply_that_has_ended():
    site("S")
    change_plan("2026-08-04")

    operations.end_supply(site="S", last_day=date(2026, 6, 30), **SETUP)

    assert contracts() == [("2026-01-01", "FLEX", "C-S"), ("2026-07-01", None, None)]


def test_changes_of_plan_in_bulk_skip_ended_supply_and_can_be_removed():
    staying, leaving = site("S"), site("T")
    operations.end_supply(site="T", last_day=date(2026, 7, 31), **SETUP)
    demand, first = Plan.objects.get(code="DEMAND").pk, date(2026, 8, 4)

    operations.set_contracts([(staying.pk, demand, first), (leaving.pk, demand, first)], **SETUP)

    assert contracts()[-1] == ("2026-08-04", "DEMAND", "C-S")
    assert contracts("T")[-1] == ("2026-08-01", None, None)
    operations.remove_contracts([(staying.pk, first), (leaving.pk, first)], **SETUP)
    assert contracts() == [("2026-01-01", "FLEX", "C-S")]


def test_a_meter_point_can_be_taken_out_of_use_from_its_very_first_day():
    site("S")

    for first_day in (date(2026, 6, 1), date(2026, 1, 1)):
        operations.relink(meter_point="S-M", site=None, first_day=first_day, **SETUP)

    assert links("S-M") == []


def test_an_earlier_file_moves_a_registered_sites_start_back():
    register(("E1", "S", "2026-05-01"))

    register(("E1", "S", "2026-03-01"), ("E2", "S", "2026-04-01"))

    assert register(("E1", "S", "2026-03-02")) is None
    assert contracts()[0] == ("2026-03-01", "FLEX", None)
    assert (links("E1")[0], links("E2")) == (("2026-03-01", "S"), [("2026-04-01", "S")])
    assert Placement.objects.earliest("first_day").first_day == date(2026, 3, 1)


def test_the_old_start_of_a_registered_site_does_not_cut_a_later_change_short():
    register(("E1", "S", "2026-05-01"))
    register(("E1", "S", "2026-03-01"))

    move_in("2026-03-01")

    assert contracts() == [("2026-03-01", "FLEX", "NEW")]
    assert register(("E1", "S", "2026-02-01")) is None


def test_a_file_does_not_move_the_start_of_a_site_that_billing_ops_added():
    site("S", ["E1"], first_day="2026-05-01", customer=None)

    register(("E1", "S", "2026-03-01"), ("E2", "S", "2026-03-01"))

    assert contracts() == [("2026-05-01", "FLEX", None)]
    assert (links("E1"), links("E2")) == ([("2026-05-01", "S")], [("2026-03-01", "S")])


def test_the_starter_calendar_grows_without_touching_the_days_it_has():
    operations.starter_plan(Days(date(2013, 1, 5), date(2013, 1, 9)))

    code = operations.starter_plan(Days(date(2013, 1, 1), date(2013, 1, 6)))

    assert code == "STARTER-FLEX"
    assert affected_by(horizons.latest()).days == Days(date(2013, 1, 1), date(2013, 1, 4))


def test_an_assertion_reaches_the_sites_that_it_could_touch():
    one, other, elsewhere = site("S"), site("T"), site("U", plan="DEMAND")
    relinked = operations.relink(meter_point="S-M", site="T", first_day=date(2026, 3, 1), **SETUP)

    moved, declared, repriced = (
        affected_by(relinked),
        affected_by(exception()),
        affected_by(plan(daily_charge=2)),
    )

    assert (moved.subjects, list(moved.site_ids)) == (["contracts"], [one.pk, other.pk])
    assert moved.days == Days(date(2026, 3, 1), LATEST_DAY)
    assert list(declared.site_ids) == [one.pk, other.pk, elsewhere.pk]
    assert (declared.subjects, str(declared.days)) == (["calendars"], "2026-06-08 to 2026-06-08")
    assert (repriced.subjects, list(repriced.site_ids)) == (["plans"], [one.pk, other.pk])
