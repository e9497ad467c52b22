"""The demo's households, on solar, controlled-load and wholesale plans. All of it is made up."""

import io
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from billing.invoices.adjustments.operations.entering import add_adjustment
from larkspur.console.demo.population import SEED
from larkspur.core.engine.halfhours import WALL_SLOTS, Days, wall_time
from larkspur.core.models import User
from larkspur.core.roles import Role
from tariffs import operations
from tariffs.operations import NewCustomer, NewMeterPoint, NewSite
from tariffs.operations.price_series import load_prices

SERIES, NODE = "SPOT", "SUBURBS"
LAST_PRICED_DAY = date(2026, 12, 31)
_HOURS = np.arange(WALL_SLOTS) / 2


def _charge(key: str, name: str, kind: str, **options: Any) -> dict[str, Any]:
    return {"key": key, "name": name, "kind": kind, "tax_rate": "0.1", **options}


def _between(start: str, end: str) -> dict[str, Any]:
    return {"windows": [{"start": start, "end": end}]}


_SUPPLY = _charge("supply", "Supply charge", "fixed", per="day", price="0.98")
_FEED_IN = _charge("solar", "Solar feed-in", "export", price="0.04", tax_rate="0")
PLANS = {
    "HOME-SOLAR": (
        "Home Solar",
        [
            _charge(
                "peak", "Evening usage", "energy", price="0.42", when=_between("16:00", "21:00")
            ),
            _charge("rest", "Other usage", "energy", price="0.24", when=_between("21:00", "16:00")),
            _SUPPLY,
            _FEED_IN | {"price": "0.09"},
        ],
    ),
    "HOME-WATER": (
        "Home with Hot Water",
        [
            _charge(
                "usage",
                "General usage",
                "energy",
                steps=[{"up_to": "10", "price": "0.29"}, {"price": "0.33"}],
                steps_per="day",
            ),
            _charge("water", "Hot water", "energy", price="0.15", register="controlled_1"),
            _SUPPLY,
            _charge("off", "Discount", "percentage", percent="-5", of=["usage", "water"]),
            _FEED_IN,
        ],
    ),
    "HOME-SPOT": (
        "Home Wholesale",
        [
            _charge("spot", "Wholesale energy", "energy", series=SERIES, factor="1.05"),
            _charge("network", "Network", "energy", price="0.13"),
            _SUPPLY,
            _charge("member", "Membership", "fixed", per="month", price="15"),
            _charge("solar", "Solar feed-in", "export", series=SERIES, tax_rate="0"),
        ],
    ),
}


class Home(NamedTuple):
    number: int
    name: str
    plan: str
    daily_kwh: float
    solar_kw: float = 0
    hot_water_kwh: float = 0

    @property
    def site(self) -> str:
        return f"HOME-{self.number}"


HOMES = [
    Home(1, "Priya Raman", "HOME-SOLAR", 6, solar_kw=13),
    Home(2, "Tom and Alice Whitlock", "HOME-SOLAR", 21, solar_kw=3),
    Home(3, "王小明", "HOME-WATER", 12, hot_water_kwh=7),
    Home(4, "Grace Okafor", "HOME-WATER", 7, solar_kw=5, hot_water_kwh=4),
    Home(5, "Mateo Álvarez", "HOME-SPOT", 16),
    Home(6, "Noor Haddad", "HOME-SPOT", 11, solar_kw=6.6),
]


def sign_up(first_day: date, users: Mapping[Role, User]) -> None:
    """Publish the household plans and their wholesale prices, and add the homes."""
    tariff: dict[str, Any] = {"by": users[Role.TARIFF], "reason": "The household plans of 2026"}
    prices = ["interval_start,price", *_spot_prices(Days(first_day, LAST_PRICED_DAY))]
    load_prices(series=SERIES, file=io.BytesIO("\n".join(prices).encode()), **tariff)
    for code, (name, charges) in PLANS.items():
        operations.set_plan(code=code, name=name, first_day=first_day, charges=charges, **tariff)
    sites = [_site(home, first_day) for home in HOMES]
    operations.add_sites(sites=sites, by=users[Role.BILLING_OPS], reason="The first households")


def give_concession(first_day: date, by: User) -> None:
    add_adjustment(
        site="HOME-4",
        day=first_day,
        monthly=True,
        amount=Decimal("-23.50"),
        tax_rate=Decimal("0.1"),
        description="Pensioner concession",
        reason="Her concession card was checked when she joined.",
        by=by,
    )


def offer_goodwill(day: date, by: User) -> None:
    """Enter a credit that is large enough to wait for a second person."""
    add_adjustment(
        site="HOME-2",
        day=day,
        amount=Decimal("-620.00"),
        tax_rate=Decimal(0),
        description="Goodwill credit for a damaged freezer",
        reason="It failed when the meter was replaced. The repairer's account is on file.",
        by=by,
    )


def rows(day: date) -> Iterator[str]:
    """Yield the homes' rows of the metering agent's file."""
    for home in HOMES:
        reads = _reads(home, day)
        for meter in _meter_points(home):
            yield ",".join([meter.code, str(day), *(f"{kwh:.3f}" for kwh in reads[meter.code[-1]])])


def _site(home: Home, first_day: date) -> NewSite:
    address = f"{home.number * 7} Banksia Crescent\nEastleigh"
    customer = NewCustomer(f"H-{home.number}", home.name, f"home{home.number}@example.com", address)
    meters = _meter_points(home)
    return NewSite(home.site, NODE, home.plan, first_day, meters, customer, address=address)


def _meter_points(home: Home) -> list[NewMeterPoint]:
    solar = NewMeterPoint(f"MP-{7000 + home.number}-B", "export")
    hot_water = NewMeterPoint(f"MP-{7000 + home.number}-W", register="controlled_1")
    extras = [solar] * bool(home.solar_kw) + [hot_water] * bool(home.hot_water_kwh)
    return [NewMeterPoint(f"MP-{7000 + home.number}-E"), *extras]


def _reads(home: Home, day: date) -> dict[str, NDArray[np.float64]]:
    """Return a day's kWh by the last letter of each meter point's code."""
    random = np.random.default_rng([SEED, home.number, day.toordinal()])
    shape = 0.5 + _hump(7.5, 1.2) + 2 * _hump(19, 2)
    used = (
        home.daily_kwh
        * random.uniform(0.7, 1.3)
        * shape
        / shape.sum()
        * random.uniform(0.7, 1.3, WALL_SLOTS)
    )
    sun = home.solar_kw * 0.4 * _hump(12, 2) * random.uniform(0.4, 1)
    heating = (_HOURS >= 1) & (_HOURS < 3)
    return {
        "E": (used - sun).clip(min=0),
        "B": (sun - used).clip(min=0),
        "W": heating * home.hot_water_kwh / heating.sum() * random.uniform(0.8, 1.2),
    }


def _spot_prices(days: Days) -> Iterator[str]:
    """Yield prices per kWh that are low or negative at noon, and high in the evening."""
    for day in days:
        random = np.random.default_rng([SEED, day.toordinal()])
        usual = 0.09 - 0.1 * _hump(12, 2) + random.uniform(0.1, 0.4) * _hump(18.5, 1.3)
        for slot, price in enumerate(usual + random.normal(0, 0.01, WALL_SLOTS)):
            yield f"{day}T{wall_time(slot)}:00Z,{price:.5f}"


def _hump(at_hour: float, width_hours: float) -> NDArray[np.float64]:
    return np.exp(-(((_HOURS - at_hour) / width_hours) ** 2) / 2)
