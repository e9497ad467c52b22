"""Where every history starts: two plans, two sites, and June's reads with a few days missing.

Prices are in tenths and reads are whole, so that no amount depends on where it is rounded.
"""

from copy import deepcopy
from datetime import date, timedelta
from itertools import product

from django.core.files.uploadedfile import SimpleUploadedFile

from larkspur.core import jobs
from tests.clients import calling, every_result
from tests.stories.corrections.calculator import Calculator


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

PLANS = {"P": ("0.1", "1"), "Q": ("0.2", "2")}
SITES = {"A": ["A1", "A2"], "B": ["B1"], "C": ["C1"]}
LATE_SITE = "C"
USUAL_KWH = {"A1": 1, "A2": 2, "B1": 4, "C1": 8}
MISSING = {("A1", june(26)), ("B1", june(29)), ("A2", july(1))}
CLASSES = ("OFF_PEAK", "SHOULDER", "PEAK", "CRITICAL_PEAK")
ROLES = ("admin", "analyst", "auditor", "billing_lead", "billing_ops", "tariff")


class Refused(AssertionError):
    def __init__(self, path, answer):
        self.code = answer.json().get("code")
        super().__init__(f"{path} answered {answer.status_code}: {answer.json()}")


class Office:
    """The staff, at the API. Each request that writes is counted, and its jobs are run."""

    def __init__(self):
        self.clients = {role: calling(role) for role in ROLES}
        self.writes = 0
        self.lists = {}  # As they were read since the last write.

    def get(self, path):
        answer = self.clients["auditor"].get(f"/api/v1/{path}")
        assert answer.status_code == 200, f"{path} answered {answer.status_code}"
        return answer.json()

    def all(self, path):
        if path not in self.lists:
            url = f"/api/v1/{path}?page_size=500"
            self.lists[path] = every_result(self.clients["auditor"], url)
        return self.lists[path]

    def send(self, role, path, method="post", /, **data):
        self.writes += 1
        self.lists.clear()
        how = "multipart" if "file" in data else "json"
        answer = getattr(self.clients[role], method)(f"/api/v1/{path}", data, format=how)
        jobs.drain()
        if answer.status_code >= 300:
            raise Refused(path, answer)
        return answer.json() if answer.content else None

    def set_clock(self, today):
        self.send("admin", "clock/", "put", now=f"{today}T09:00:00Z")

    def deliver(self, kwh, reference):
        rows = [
            f"{meter},{day}T{half_hour // 2:02}:{half_hour % 2 * 30:02}:00Z,{each}\n"
            for (meter, day), each in kwh.items()
            for half_hour in range(48)
        ]
        text = "meter_point_id,interval_start,kwh\n" + "".join(rows)
        file = SimpleUploadedFile("reads.csv", text.encode())
        self.send("analyst", "deliveries/", source="agent", file=file, reference=reference)


def usual_reads(first_day, today):
    days = [day for day in DAYS if first_day <= day < today]
    return {key: USUAL_KWH[key[0]] for key in product(USUAL_KWH, days) if key not in MISSING}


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
        calculator.kwh |= usual_reads(DAYS[0], TODAYS[0])
        office.deliver(calculator.kwh, "June")

    def calculator(self):
        return deepcopy(self._calculator)
