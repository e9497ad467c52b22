"""Australia's Consumer Data Right: a plan's details, as the energy standard gives them.

Prices are in dollars before GST. docs/plans.md lists the readings that the standard leaves open.
"""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any

from larkspur.core.engine.halfhours import WALL_SLOTS, wall_time
from tariffs.engine.charges.when import LEAP_YEAR, When, first_of, times_covered
from tariffs.formats.published.imported_plan import (
    ImportedPlan,
    NotAPlan,
    Unsupported,
    number,
    one_line,
    stepped,
)

NAME = "CDR"
Json = dict[str, Any]

_WEEKDAYS = ("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN")
_STEP_PERIODS = {
    "P1D": "each_day",
    "DAY": "each_day",
    "P1M": "month",
    "MONTH": "month",
    "P3M": "quarter",
    "P1Y": "year",
    "P12M": "year",
    "YEAR": "year",
}
_BANDS = {"PEAK": "Peak", "OFF_PEAK": "Off-peak", "SOLAR_SPONGE": "Solar sponge"}
_NO_LIMIT_KWH = 99_999  # What retailers write for a last step that has no end.


def recognises(document: Json) -> bool:
    return bool({"electricityContract", "gasContract"} & document.keys())


def read(document: Json, tax_rate: Decimal) -> ImportedPlan:
    if not (contract := document.get("electricityContract")):
        raise NotAPlan(why="it is a plan for gas")
    name = " ".join(filter(None, [document.get("brandName"), document.get("displayName")]))
    plan = ImportedPlan(one_line(name, 100), tax_rate)
    zone = contract.get("timeZone")
    periods = [{"timeZone": zone, **period} for period in contract.get("tariffPeriod") or []]
    if contract.get("pricingModel") == "QUOTA":
        plan.cannot("The plan sells a quota of energy for a fixed price.")
    _usage(plan, periods)
    _supply(plan, periods)
    for position, load in enumerate(_listed(contract.get("controlledLoad")), 1):
        with plan.reading(f"Controlled load {position}"):
            _controlled_load(plan, load, position, zone)
    _demand(plan, periods)
    _discounts(plan, contract.get("discounts") or [])
    with plan.reading("Feed-in"):
        _feed_in(plan, _listed(contract.get("solarFeedInTariff")), zone)
    _notes(plan, document, contract)
    return plan


def _usage(plan: ImportedPlan, periods: list[Json]) -> None:
    seasonal = []
    for period in periods:
        with plan.reading(f"Usage in “{period.get('displayName')}”"):
            seasonal += [(period, charge) for charge in _rates(period, period["timeZone"])]
    charges = _across_seasons(seasonal)
    with plan.reading("Usage"):
        _require_one_price_at_a_time(charges, everywhere=not plan.unsupported)
        for charge in charges:
            plan.add(**charge)


def _rates(block: Json, zone: str | None, name: str = "Usage") -> list[Json]:
    """Return the energy charges of a tariff period or a controlled load."""
    single, timed = block.get("singleRate"), block.get("timeOfUseRates")
    if single and timed:
        single = single if block.get("rateBlockUType") == "singleRate" else None
    if single:
        return [{"key": name, "name": name, "kind": "energy", **_price(single)}]
    charges = []
    for rate in timed or []:
        band = _BANDS.get(rate.get("type"), "Shoulder")
        label = f"{band} {name.lower()}"
        when = _times(rate.get("timeOfUse"), zone)
        key = band if name == "Usage" else label
        charges.append({"key": key, "name": label, "kind": "energy", "when": when, **_price(rate)})
    return charges


def _price(block: Json) -> Json:
    """A step's `volume` is its width, where Larkspur's limits are running ones."""
    rates = block.get("rates") or [{"unitPrice": block.get("amount")}]
    if units := {str(rate.get("measureUnit") or "KWH").upper() for rate in rates} - {"KWH"}:
        raise Unsupported(f"a price is per {min(units)}, not per kWh")
    if any(rate.get("unitPrice") is None for rate in rates):
        raise Unsupported("a rate has no price")
    prices = [number(rate["unitPrice"]) for rate in rates]
    if len(set(prices)) == 1:
        return {"price": prices[0]}
    *widths, last = (number(rate.get("volume")) for rate in rates)
    if not all(widths):
        raise Unsupported("a step before the last has no volume")
    if 0 < last < _NO_LIMIT_KWH:
        raise Unsupported("the last step has a volume, so use beyond it has no price")
    period = block.get("period")
    if str(period).upper() not in _STEP_PERIODS:
        raise Unsupported(f"its steps are for {f'the period {period}' if period else 'no period'}")
    steps = stepped([*accumulate(widths), None], prices)
    return {**steps, "steps_per": _STEP_PERIODS[str(period).upper()]}


def _times(entries: Sequence[Json] | None, zone: str | None) -> Json:
    if not entries:
        raise Unsupported("a time-of-use rate gives no times")
    if zone not in (None, "AEST", "LOCAL"):
        raise Unsupported(f"its times are in the zone {zone}")
    windows = [_window(entry) for entry in entries]
    return {"windows": windows, "utc_offset": None if zone == "LOCAL" else "+10:00"}


def _window(entry: Json) -> Json:
    days = {str(day).upper() for day in entry.get("days") or []}
    if not days:
        raise Unsupported("its times name no days")
    if (others := days - set(_WEEKDAYS)) and not days >= set(_WEEKDAYS):
        raise Unsupported(f"its times are for {min(others)}, which needs a calendar of holidays")
    start = _slot(entry.get("startTime") or "00:00") % WALL_SLOTS
    end = _slot(entry.get("endTime") or "00:00", is_end=True) % WALL_SLOTS
    start, end = (0, WALL_SLOTS) if start == end else (start, end or WALL_SLOTS)
    weekdays = [position for position, day in enumerate(_WEEKDAYS, 1) if day in days]
    return {"weekdays": weekdays, "start": wall_time(start), "end": wall_time(end)}


def _slot(text: str, *, is_end: bool = False) -> int:
    """An end is written as 21:00 by some publishers, and as its last minute, 20:59, by others."""
    match = re.fullmatch(r"(\d\d?):?(\d\d)(:?(00|59))?", str(text))
    minutes = int(match[1]) * 60 + int(match[2]) if match else -1
    slot, over = divmod(minutes + (is_end and minutes % 30 == 29), 30)
    if not match or over or slot > WALL_SLOTS:
        raise Unsupported(f"the time {text} is not on the half-hour")
    return slot


def _across_seasons(seasonal: Sequence[tuple[Json, Json]]) -> list[Json]:
    """Give each charge its period's season, and make one charge of those that are the same."""
    alike: dict[str, list[tuple[Json, Json]]] = defaultdict(list)
    for period, charge in seasonal:
        alike[json.dumps(charge, default=str)].append((period, charge))
    charges = []
    for group in alike.values():
        seasons = [
            {"first": one["startDate"][-5:], "last": one["endDate"][-5:]} for one, _ in group
        ]
        charge, season = group[0][1], When.model_validate({"seasons": seasons})
        if not all(map(season.in_season, LEAP_YEAR)):
            name = f"{charge['name']}, {' and '.join(dict.fromkeys(map(str, season.seasons)))}"
            charge = {
                **charge,
                "name": name,
                "when": {**charge.get("when", {}), "seasons": seasons},
            }
        charges.append(charge)
    return charges


def _require_one_price_at_a_time(charges: Sequence[Json], *, everywhere: bool) -> None:
    covered = times_covered(When.model_validate(charge.get("when", {})) for charge in charges)
    if (covered > 1).any():
        raise Unsupported(f"{first_of(covered > 1)} has more than one price")
    if everywhere and not covered.all():
        raise Unsupported(f"{first_of(covered == 0)} has no price")


def _supply(plan: ImportedPlan, periods: list[Json]) -> None:
    with plan.reading("The supply charge"):
        if any(period.get("bandedDailySupplyCharges") for period in periods):
            raise Unsupported("it is in bands")
        prices = (number(p.get("dailySupplyCharge", p.get("dailySupplyCharges"))) for p in periods)
        charge = {"key": "supply", "name": "Supply charge", "kind": "fixed", "per": "day"}
        priced = zip(periods, prices, strict=True)
        charges = _across_seasons([(p, {**charge, "price": each}) for p, each in priced if each])
        _require_one_price_at_a_time(charges, everywhere=False)
        for charge in charges:
            plan.add(**charge)


def _controlled_load(plan: ImportedPlan, load: Json, position: int, zone: str | None) -> None:
    register, name = f"controlled_{position}", f"Controlled load {position}"
    load = {"singleRate": load} if "rates" in load else load
    blocks = _listed(load.get("singleRate") or load.get("timeOfUseRates"))
    if len(blocks) == 1:  # Its times say when the load is switched on, not when the price applies.
        load = {"singleRate": blocks[0]}
    charges = _rates(load, zone, name)
    _require_one_price_at_a_time(charges, everywhere=True)
    for charge in charges:
        plan.add(**charge, register=register)
    daily = {number(block.get("dailySupplyCharge", block.get("dailyCharge"))) for block in blocks}
    if len(daily - {Decimal()}) > 1:
        raise Unsupported("its rates have different supply charges")
    if price := max(daily):
        label = f"{name} supply charge"
        plan.add(f"{register}_supply", label, "fixed", per="day", price=price, register=register)
    plan.note(f"“{load.get('displayName', name)}” is for the register {register}.")


def _demand(plan: ImportedPlan, periods: list[Json]) -> None:
    seasonal = []
    for period in periods:
        for entry in _listed(period.get("demandCharges")):
            with plan.reading(f"The demand charge “{entry.get('displayName')}”"):
                if number(entry["amount"]):
                    seasonal.append((period, _demand_charge(entry, period["timeZone"])))
    with plan.reading("Demand"):
        charges = _across_seasons(seasonal)
        _require_one_price_at_a_time(charges, everywhere=False)
        for charge in charges:
            plan.add(**charge)


def _demand_charge(entry: Json, zone: str | None) -> Json:
    words = " ".join(str(entry.get(name)) for name in ("measureUnit", "displayName", "description"))
    if "kva" in words.lower():
        raise Unsupported("it is in kVA, and Larkspur has only kW")
    if (measured := entry.get("measurementPeriod")) != "MONTH":
        raise Unsupported(f"it is measured by {measured}, which may mean a monthly or a daily peak")
    if (per := entry.get("chargePeriod")) not in ("DAY", "MONTH"):
        raise Unsupported(f"it is charged by {per}")
    if entry.get("startTime") == entry.get("endTime"):
        raise Unsupported("it gives no window")
    if number(entry.get("minDemand")) or number(entry.get("maxDemand")):
        raise Unsupported("it has limits in kW, which may be a floor or a band")
    charge = {"key": "demand", "name": "Demand", "kind": "demand", "per": per.lower()}
    return {**charge, "price": number(entry["amount"]), "when": _times([entry], zone)}


def _discounts(plan: ImportedPlan, discounts: list[Json]) -> None:
    guaranteed = [discount for discount in discounts if discount.get("type") == "GUARANTEED"]
    for discount in discounts:
        name, description = discount.get("displayName") or "Discount", discount.get("description")
        if discount not in guaranteed:
            plan.note(f"The conditional discount “{name}” is not applied. {description or ''}")
            continue
        with plan.reading(f"The guaranteed discount “{name}”"):
            method = discount.get("methodUType")
            if method not in ("percentOfBill", "percentOfUse"):
                raise Unsupported("it is not a percentage of usage or of the bill")
            if len(guaranteed) > 1:
                raise Unsupported("there are several, which may add up or be alternatives")
            of = plan.keys("energy", "fixed") if method == "percentOfBill" else plan.keys("energy")
            percent = -100 * number(discount[method]["rate"])
            if percent > 0:
                raise Unsupported("its rate is negative")
            plan.add("discount", name, "percentage", percent=percent, of=of)
            if ends := discount.get("endDate"):
                plan.note(f"“{name}” is offered until {ends}. Enter new terms to end it.")


def _feed_in(plan: ImportedPlan, entries: list[Json], zone: str | None) -> None:
    offers = []
    for entry in entries:
        if entry.get("payerType") == "GOVERNMENT" or entry.get("scheme") == "PREMIUM":
            plan.note(
                f"The government or premium feed-in “{entry.get('displayName')}” is left out."
            )
        elif (offer := _feed_in_bands(entry, zone)) not in offers:
            offers.append(offer)
    charges = [charge for offer in offers for charge in offer]
    try:
        _require_one_price_at_a_time(charges, everywhere=len(offers) > 1)
    except Unsupported as why:
        raise Unsupported(f"its entries may be alternatives, since {why}") from None
    for charge in charges:
        plan.add(**charge, tax_rate=0)


def _feed_in_bands(entry: Json, zone: str | None) -> list[Json]:
    charges = []
    for band in _listed(entry.get("timeVaryingTariffs") or entry["singleTariff"]):
        if 0 < number((band.get("rates") or [{}])[-1].get("volume")) < _NO_LIMIT_KWH:
            raise Unsupported("a rate ends at a volume, and export beyond it has no price")
        charge = {"key": "feed_in", "name": "Solar feed-in", "kind": "export", **_price(band)}
        if entry.get("timeVaryingTariffs"):
            charge["name"] = f"{_BANDS.get(band.get('type', ''), 'Shoulder')} solar feed-in"
            charge["when"] = _times(band.get("timeVariations"), zone)
        charges.append(charge)
    return charges


def _notes(plan: ImportedPlan, document: Json, contract: Json) -> None:
    for fee in contract.get("fees") or []:
        size = fee.get("amount") or f"{(number(fee.get('rate')) * 100).normalize():f}%"
        kind = str(fee.get("type")).replace("_", " ").lower()
        plan.note(f"A fee of {size} ({kind}) is not charged. {fee.get('description') or ''}")
    for what, entries in (
        ("incentive", contract.get("incentives")),
        ("GreenPower option", contract.get("greenPowerCharges")),
        ("metering charge", document.get("meteringCharges")),
    ):
        for entry in entries or []:
            name, description = entry.get("displayName"), entry.get("description") or ""
            plan.note(f"The {what} “{name}” is not applied. {description}")
    if re.search(r"holiday|workday|business day", str(contract.get("tariffPeriod")), re.IGNORECASE):
        plan.note("The rates' descriptions speak of holidays or working days. Their times don't.")


def _listed(value: Any) -> list[Json]:
    """Older versions of the standard have one object where later ones have a list."""
    return [value] if isinstance(value, dict) and value else list(value or [])
