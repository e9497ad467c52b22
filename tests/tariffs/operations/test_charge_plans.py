"""Plans stored as lists of charges, and registers on links."""

from datetime import date
from decimal import Decimal

import pytest

from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.engine.halfhours import Days, day_number
from tariffs import operations
from tariffs.engine.plan_terms import charges_of
from tariffs.engine.time_of_use import RateClass
from tariffs.engine.timelines import Horizons
from tariffs.models import Link, PlanTerms
from tariffs.queries import effects, history
from tariffs.store import reference
from tests.clients import browsing, calling
from tests.factories import at
from tests.tariffs.factories import CALENDAR, SETUP, charge, charge_plan, day, flex, plan, site
from tests.tariffs.pages import OpenForm, text_of

USAGE = charge("usage", "energy", price="0.30")
SUPPLY = charge("supply", "fixed", price="1", per="day")
SOLAR = charge("solar", "export", price="0.05", tax_rate="0")
EVENINGS = {"when": {"windows": [{"start": "17:00", "end": "21:00"}]}}


@pytest.fixture(autouse=True)
def _plans(db):
    at("2026-06-15")
    flex()
    charge_plan("HOME", USAGE, SUPPLY, name="Home Saver")


def prices(code="HOME"):
    terms = PlanTerms.objects.filter(plan__code=code).order_by("first_day")
    return [
        f"{each.first_day}: " + ", ".join(f"{c.key} {c.price}" for c in charges_of(each))
        for each in terms
    ]


def revert(assertion):
    return operations.revert(assertion=assertion, **SETUP)


def post(url, role="tariff", **body):
    return calling(role).post(f"/api/v1/{url}", {"reason": "Because", **body})


def differs(shop, assertion, on="2026-12-25"):
    known = reference.load(ints([shop.pk]), Days(day(on), day(on)))
    keys = day_keys(ints([shop.pk]), ints([day_number(day(on))]))
    before, after = (Horizons.all_at(n, 1) for n in (assertion.number - 1, assertion.number))
    return bool(known.differ(keys, before, after, by="meaning")[0])


def test_the_old_form_reads_as_seven_charges_with_its_own_tax_on_export():
    plan(first_day="2026-07-01", export_tax_rate=Decimal(0))

    before, after = map(charges_of, PlanTerms.objects.filter(plan__code="FLEX").order_by("id"))

    assert prices("FLEX")[0] == (
        "2026-01-01: off_peak 0.1, shoulder 0.2, peak 0.3, critical_peak 0.5, "
        "daily 1, export 0.05, demand 0"
    )
    assert (before["export"].tax_rate, after["export"].tax_rate) == (Decimal("0.1"), 0)


def test_terms_go_out_and_come_back_by_route_unchanged():
    for code in ("HOME", "FLEX"):
        [terms] = calling("auditor").get(f"/api/v1/plans/{code}/").json()["terms"]

        assert post("plans/", code=code, **terms).json()["assertion"] is None


@pytest.mark.parametrize(
    ("more", "field"),
    [
        ({"charges": [USAGE | {"price": "dear"}]}, "charges.0.price"),
        ({"charges": [USAGE | {"when": {"classes": ["PEAK"]}}]}, "calendar"),
        ({"charges": [USAGE], "threshold_kw": "25"}, "calendar"),
        ({"charges": [USAGE], "tax_rate": "0.1"}, "tax_rate"),
        ({"calendar": CALENDAR}, "energy_prices"),
    ],
)
def test_bad_terms_are_refused_beside_their_field(more, field):
    answer = post("plans/", code="NEW", first_day="2026-01-01", **more)

    assert field in answer.json()["errors"]
    assert not PlanTerms.objects.filter(plan__code="NEW").exists()


def test_a_reverted_rise_leaves_later_terms_that_changed_only_that_charges_times():
    dearer = USAGE | {"price": "0.40"}
    rise = charge_plan("HOME", dearer, SUPPLY, first_day="2026-07-01")
    charge_plan("HOME", dearer | EVENINGS, SUPPLY, SOLAR, first_day="2026-08-01")

    revert(rise)

    assert prices()[1:] == ["2026-08-01: usage 0.3, supply 1, solar 0.05"]
    assert charges_of(PlanTerms.objects.latest("first_day"))["usage"].when.windows


def test_a_charge_is_carried_forward_to_the_terms_that_set_it():
    charge_plan("HOME", USAGE, SUPPLY | {"price": "2"}, first_day="2026-09-01")

    added = charge_plan(
        "HOME", USAGE, SUPPLY | {"price": "1.5"}, SOLAR, first_day="2026-07-01", carry_forward=True
    )

    assert prices()[2] == "2026-09-01: usage 0.3, supply 2, solar 0.05"
    assert effects.notes_on(added) == [
        "Plan HOME: the change of Supply stops on 2026-09-01, where later terms set it."
    ]
    revert(added)
    assert prices()[1:] == ["2026-09-01: usage 0.3, supply 2"]


def test_later_terms_that_need_a_charge_keep_it():
    added = charge_plan("HOME", USAGE, SUPPLY, SOLAR, first_day="2026-07-01")
    bonus = charge("bonus", "percentage", percent="10", of=["solar"])
    charge_plan("HOME", USAGE, SUPPLY, SOLAR, bonus, first_day="2026-08-01")

    revert(added)

    first, later = map(
        charges_of, PlanTerms.objects.filter(plan__code="HOME").order_by("first_day")
    )
    assert (len(first.charges), [c.key for c in later]) == (
        2,
        ["usage", "supply", "solar", "bonus"],
    )


def test_a_change_from_the_old_form_to_charges_is_reverted():
    before = prices("DEMAND")

    converted = charge_plan("DEMAND", USAGE, first_day="2026-01-01")
    assert prices("DEMAND") == ["2026-01-01: usage 0.3"]
    revert(converted)

    assert prices("DEMAND") == before


def test_history_and_the_plans_page_say_which_charge_changed():
    rise = charge_plan("HOME", USAGE | {"price": "0.4"}, first_day="2026-07-01")

    assert history.sentences_of(rise) == [
        "Plan HOME, from 2026-07-01: Supply is removed; "
        "Usage changes from 0.30 a kWh to 0.40 a kWh."
    ]
    page = text_of(browsing("auditor").get("/plans/HOME/"))
    assert "Changed to 0.40 a kWh. Tax 10%" in page
    assert "Home Saver" in page


def test_a_new_name_changes_no_days_meaning():
    shop = site("S", plan="HOME")

    assert not differs(shop, charge_plan("HOME", USAGE, SUPPLY, name="Home Plus", on_offer=True))


def test_a_holiday_changes_a_days_meaning_only_under_a_plan_that_reads_holidays():
    weekdays = USAGE | {"when": EVENINGS["when"] | {"holidays_as_weekends": True}}
    charge_plan("TOU", weekdays, calendar=CALENDAR)
    reads, ignores = site("S", plan="TOU"), site("T")

    named = operations.declare_holidays(
        calendar=CALENDAR, region="AU-NSW", year=2026, rate_class=RateClass.OFF_PEAK, **SETUP
    )

    saturday = "2026-04-25"
    assert (differs(reads, named, saturday), differs(ignores, named, saturday)) == (True, False)


def test_many_plans_are_raised_in_one_assertion_and_export_stays():
    charge_plan("HOME", USAGE, SUPPLY, SOLAR)

    answer = post("price-rises/", plans=["HOME", "FLEX"], percent="10", first_day="2026-07-01")

    assert answer.json()["summary"] == "raised the prices of 2 plans by 10% from 2026-07-01"
    assert prices()[1] == "2026-07-01: usage 0.33, supply 1.1, solar 0.05"
    assert prices("FLEX")[1] == (
        "2026-07-01: off_peak 0.11, shoulder 0.22, peak 0.33, critical_peak 0.55, "
        "daily 1.1, export 0.05, demand 0"
    )


def test_prices_are_cut_on_the_page():
    form = OpenForm(browsing("tariff"), "/plans/new/rise/")

    form.save(plans=["HOME"], percent="-50", first_day="2026-07-01")

    assert prices()[1] == "2026-07-01: usage 0.15, supply 0.5"


def test_a_register_is_asserted_with_the_link_and_stays_through_a_relink():
    shop = site("S")
    site("T")
    link = {"meter_point": "S-M", **SETUP}

    changed = operations.relink(
        site="S", register="controlled_1", first_day=date(2026, 3, 1), **link
    )
    operations.relink(site="T", first_day=date(2026, 5, 1), **link)

    def registers():
        return [
            row.register_name
            for row in Link.objects.filter(meter_point__code="S-M").order_by("first_day")
        ]

    assert registers() == ["general", "controlled_1", "controlled_1"]
    assert (differs(shop, changed, "2026-02-28"), differs(shop, changed, "2026-03-01")) == (
        False,
        True,
    )
    revert(changed)
    assert registers() == ["general", "general"]


def test_sites_are_added_with_their_registers():
    meters = [{"code": "HW", "direction": "import", "register": "controlled_1"}]
    new = {"code": "S", "node": "N", "plan": "HOME", "first_day": "2026-01-01"}
    post("sites/bulk/", "billing_ops", sites=[new | {"meter_points": meters}])
    OpenForm(browsing("billing_ops"), "/sites/new/").save(
        **new | {"code": "T"}, meter_points="A", controlled="B"
    )

    assert calling("auditor").get("/api/v1/sites/S/").json()["meter_points"] == meters
    assert Link.objects.get(meter_point__code="B").register_name == "controlled_1"


def test_a_register_that_no_plan_prices_is_questioned():
    charge_plan("WATER", USAGE, charge("hot", "energy", price="0.12", register="controlled_1"))
    site("S")
    form = OpenForm(browsing("billing_ops"), "/sites/S/relink/?meter_point=S-M&site=S")

    assert "No plan prices" not in form.preview(register="controlled_1", first_day="2026-03-01")
    assert "No plan prices the register controled_1" in form.preview(register="controled_1")
