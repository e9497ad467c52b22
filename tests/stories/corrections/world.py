"""Where every history starts: two plans, two sites, and June's reads with a few days missing.

Prices are in tenths and reads are whole, so that no amount depends on where it is rounded.
"""

from copy import deepcopy
from datetime import date, timedelta
from itertools import product

from tests.factories import in_zone
from tests.stories.corrections import reads
from tests.stories.corrections.calculator import Calculator
from tests.stories.office import Office


def between(first_day, last_day):
    return [first_day + timedelta(days=n) for n in range((last_day - first_day).days + 1)]


def june(day):
    return date(2026, 6, day)


def july(day):
    return date(2026, 7, day)


DAYS = between(june(25), july(31))
MONTHS = {"2026-06": (DAYS[0], june(30)), "2026-07": (july(1), DAYS[-1])}
# Changes fall on few days, so that they often meet.
CHANGE_DAYS = [june(25), june(26), june(27), june(29), july(1), july(2), july(4)]
TODAYS = [july(1), july(3), date(2026, 8, 4)]
CYCLE_STARTS = [june(27), july(1), july(2), july(15), july(31)]
# By then the longest period that has a day of July is over.
LAST_RUNS, AFTERWARDS = ("2026-08", "2026-09", "2026-10", "2026-11"), date(2026, 12, 4)

PLANS = {"P": ("0.1", "1"), "Q": ("0.2", "2")}
SITES = {"A": ["A1-E1", "A2-E1"], "B": ["B1-E1"], "C": ["C1-E1"]}
LATE_SITE = "C"
USUAL_KWH = {"A1-E1": 1, "A2-E1": 2, "B1-E1": 4, "C1-E1": 8}
MISSING = {("A1-E1", june(26)), ("B1-E1", june(29)), ("A2-E1", july(1))}
CLASSES = ("OFF_PEAK", "SHOULDER", "PEAK", "CRITICAL_PEAK")


def usual_reads(first_day, today):
    days = [day for day in DAYS if first_day <= day < today]
    keys = [key for key in product(USUAL_KWH, days) if key not in MISSING]
    return {(meter, day): reads.flat(USUAL_KWH[meter]) for meter, day in keys}


def customer(name):
    return {"code": name, "name": name}


def plan_terms(plan, day, energy, daily):
    return {
        "code": plan,
        "calendar": "FLAT",
        "first_day": day,
        "multipliers": dict.fromkeys(CLASSES, "1"),
        "energy_prices": dict.fromkeys(CLASSES, energy),
        "daily_charge": daily,
        "demand_price": "0",
        "export_price": "0",
        "tax_rate": "0.1",
    }


def new_site(site, day, plan, name):
    meters = [{"code": meter, "direction": "import"} for meter in SITES[site]]
    particulars = {"node": "N", "customer": customer(name), "meter_points": meters}
    return {"code": site, "plan": plan, "first_day": day, **particulars}


class World:
    def __init__(self):
        in_zone("Australia/Brisbane")  # Its days are NEM12's all year.
        self.office = office = Office()
        self._calculator = calculator = Calculator(SITES, DAYS)
        start, why = june(1), {"reason": "Setting up"}
        office.set_clock(TODAYS[0])
        pattern = {"first_day": start, "last_day": date(2026, 12, 31), "bands": [], **why}
        office.send("tariff", "calendars/FLAT/patterns/", default_class="OFF_PEAK", **pattern)
        for plan, (energy, daily) in PLANS.items():
            office.send("tariff", "plans/", **plan_terms(plan, start, energy, daily), **why)
            calculator.entries.choose(plan, start, energy=energy, daily=daily)
        for site in (("A", june(25), "P", "Ann"), ("B", june(27), "Q", "Bob")):
            office.send("billing_ops", "sites/bulk/", sites=[new_site(*site)], **why)
            calculator.entries.add_site(*site, SITES[site[0]])
        office.send("analyst", "sources/", code="agent")
        usual = usual_reads(DAYS[0], TODAYS[0])
        made = office.upload("analyst", "deliveries/", reads.as_csv(usual), source="agent")
        calculator.reads.receive(made["id"], usual)

    def calculator(self):
        return deepcopy(self._calculator)
