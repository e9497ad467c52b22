"""What really happened in the year, and how late or wrongly the retailer came to hear of it.

Nothing here is Larkspur's. Energy is in Wh, in one array for the year's half-hours in order.
"""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import numpy as np

FIRST_DAY, CUT_OVER, LAST_DAY = date(2025, 7, 1), date(2025, 7, 18), date(2026, 6, 30)
PRICE_RISE, RISE_PERCENT = date(2026, 1, 15), 5
ONE_DAY = timedelta(days=1)
DAYS = [FIRST_DAY + n * ONE_DAY for n in range(365)]

# NEM12 and wholesale prices keep standard time, so each of their days has 48 half-hours.
_START = datetime(2025, 7, 1, tzinfo=timezone(timedelta(hours=10)))
STANDARD = [_START + timedelta(minutes=30 * n) for n in range(365 * 48)]
LOCAL = [start.astimezone(ZoneInfo("Australia/Sydney")) for start in STANDARD]
_LOCAL_DAY = np.array([start.date().toordinal() for start in LOCAL])


def half_hours(first, last):
    """Return the half-hours of these local days."""
    return slice(*np.searchsorted(_LOCAL_DAY, [first.toordinal(), last.toordinal() + 1]).tolist())


def market_days(first, last):
    return slice((first - FIRST_DAY).days * 48, ((last - FIRST_DAY).days + 1) * 48)


def charge(key, kind, price=None, **options):
    priced = {"price": price} if price else {}
    return {"key": key, "name": key, "kind": kind, "tax_rate": "0.1", **priced, **options}


def during(start, end, weekdays=(1, 2, 3, 4, 5, 6, 7), **more):
    return {"windows": [{"start": start, "end": end, "weekdays": list(weekdays)}], **more}


def steps(limit, first, rest, per):
    return {"steps": [{"up_to": limit, "price": first}, {"price": rest}], "steps_per": per}


WEEKDAYS, SUMMER = (1, 2, 3, 4, 5), [{"first": "11-01", "last": "03-31"}]
SUPPLY = charge("supply", "fixed", "0.9175", per="day")
USAGE = charge("usage", "energy", "0.2873")
PLANS = {
    "FLAT": [USAGE, SUPPLY],
    "TIMED": [
        charge("peak", "energy", "0.4385", when=during("14:00", "20:00", WEEKDAYS)),
        charge("weekend", "energy", "0.2410", when=during("14:00", "20:00", (6, 7))),
        charge("off_peak", "energy", "0.1926", when=during("20:00", "14:00")),
        SUPPLY,
    ],
    "STANDARD-TIME": [
        charge("day", "energy", "0.3312", when=during("07:00", "22:00", utc_offset="+10:00")),
        charge("night", "energy", "0.1544", when=during("22:00", "07:00", utc_offset="+10:00")),
        SUPPLY,
    ],
    "SOLAR": [USAGE, SUPPLY, charge("feed_in", "export", "0.052", tax_rate="0")],
    "HOT-WATER": [USAGE, charge("hot_water", "energy", "0.1391", register="controlled_1"), SUPPLY],
    "DAILY-STEPS": [
        charge("usage", "energy", **steps("15", "0.31", "0.26", "each_day")),
        charge("minimum", "minimum", "5.50", per="day", of=["usage"]),
    ],
    "SAVER": [
        charge("usage", "energy", **steps("1020", "0.27", "0.33", "quarter")),
        SUPPLY,
        charge("discount", "percentage", percent="-12", of=["usage", "supply"]),
    ],
    "DEMAND": [
        charge("usage", "energy", "0.1812"),
        charge(
            "summer", "demand", "0.21", per="day", when=during("14:00", "20:00", seasons=SUMMER)
        ),
        charge("capacity", "demand", "7.40", ratchet={"share": "0.8", "months": 3}),
        charge("metering", "fixed", "420", per="year"),
    ],
    "WHOLESALE": [
        charge("spot", "energy", series="NSW1", factor="1.05"),
        charge("network", "energy", "0.1130"),
        charge("membership", "fixed", "19", per="month"),
    ],
    # This one is entered in the old form, with a calendar and a price for each class.
    "CLASSIC": [
        charge("peak", "energy", "0.38", when=during("16:00", "21:00")),
        charge("off_peak", "energy", "0.21", when=during("21:00", "16:00")),
        charge("daily", "fixed", "1.10", per="day"),
        charge("demand", "demand", "9", when=during("16:00", "21:00"), multiplier="1.06"),
    ],
}
CYCLES = [
    (1, date(2025, 7, 1)),
    (3, date(2025, 7, 1)),
    (1, date(2025, 7, 15)),
    (1, date(2025, 7, 1)),
    (3, date(2025, 8, 10)),
]
GENERAL, CONTROLLED, EXPORT, NEW_METER = "E1", "E2", "B1", "E3"


@dataclass
class Site:
    """`occupants` has each first day with its customer, or None while the site is empty."""

    code: str
    plan: str
    cycle: tuple[int, date]
    wh: dict[str, np.ndarray]
    occupants: list[tuple[date, str | None]]
    meter_changed: date | None = None


@dataclass
class Event:
    """Its news comes in the next month: before that month's bills if `is_prompt`, else after."""

    kind: str
    site: Site | None
    day: date
    is_prompt: bool

    @property
    def days(self):
        return self.day, self.day + 2 * ONE_DAY

    @property
    def evening(self):
        return market_days(self.day, self.day).start + 36


@dataclass
class World:
    """`prices` are the final wholesale prices, in hundredths of a cent for each kWh."""

    sites: list[Site]
    prices: np.ndarray
    events: list[Event] = field(default_factory=list)

    def of_kind(self, *kinds):
        return [event for event in self.events if event.kind in kinds]


EVENTS = {
    "move": 12,
    "meter change": 4,
    "missing reads": 5,
    "estimates": 4,
    "faulty meter": 4,
    "false spike": 2,
    "real spike": 1,
}
# Trouble comes to few sites, and around the changes of clocks and prices, so that its kinds meet.
TROUBLED_SITES = 20
TROUBLED_DAYS = [
    date(2025, 7, 25),
    *(date(2025, 10, day) for day in (3, 5, 6)),
    *(date(2026, 1, day) for day in (13, 15, 24)),
    *(date(2026, 4, day) for day in (3, 5, 6)),
]


def make(site_count):
    random = np.random.default_rng(2025)
    world = World(
        [_site(number, random) for number in range(site_count)],
        random.integers(-300, 2500, len(STANDARD)),
    )
    bad_reads = set()
    for kind, count in EVENTS.items():
        for turn, number in enumerate(random.choice(TROUBLED_SITES, count, replace=False)):
            days = TROUBLED_DAYS
            if is_of_reads := kind not in ("move", "meter change"):
                days = [day for day in days if (number, day.month) not in bad_reads]
            day = days[random.integers(len(days))]
            if is_of_reads:
                bad_reads.add((number, day.month))
            world.events.append(Event(kind, world.sites[number], day, is_prompt=turn % 2 == 0))
            _make_true(world.events[-1], leaves_it_empty=turn % 3 == 0)
    # A ratchet carries a real spike into later bills, and must not carry a false one.
    ratcheted = [site for site in world.sites if site.plan == "DEMAND"]
    for kind, site in zip(("real spike", "false spike"), ratcheted, strict=False):
        world.events.append(Event(kind, site, date(2025, 8, 20), is_prompt=True))
        _make_true(world.events[-1], leaves_it_empty=False)
    for day in (date(2025, 10, 4), date(2026, 4, 4)):  # Each takes in a change of the clocks.
        world.events.append(Event("revised prices", None, day, is_prompt=False))
    return world


def _site(number, random):
    plan, code = list(PLANS)[number % len(PLANS)], f"41030{number:05}"
    hour = np.array([start.hour for start in LOCAL[:48]] * 365)
    size = random.integers(300, 900)
    wh = {GENERAL: random.integers(40, size, len(hour)) * np.where(hour >= 17, 2, 1)}
    if plan == "SOLAR":
        wh[EXPORT] = random.integers(0, 1800, len(hour)) * ((hour >= 9) & (hour < 16))
    if plan == "HOT-WATER":
        wh[CONTROLLED] = random.integers(0, 1500, len(hour)) * (hour < 3)
    cycle = CYCLES[(number + number // len(PLANS)) % len(CYCLES)]
    return Site(code, plan, cycle, wh, [(FIRST_DAY, f"C{number}")])


def _make_true(event, leaves_it_empty):
    site = event.site
    if event.kind == "move":
        newcomer = (event.day, f"{site.occupants[0][1]}-NEXT")
        site.occupants += [(event.day - 5 * ONE_DAY, None)] * leaves_it_empty + [newcomer]
    elif event.kind == "meter change":
        site.meter_changed = event.day
    elif event.kind == "real spike":
        site.wh[GENERAL][event.evening] = 24_000
