"""The US Utility Rate Database: a rate, read as NREL's System Advisor Model reads it.

Schedules go by month and hour of the wall clock, with periods counted from 0 and no holidays.
"""

import calendar
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from tariffs.engine.charges.when import EVERY_DAY, EVERY_MONTH
from tariffs.formats.published.imported_plan import (
    ImportedPlan,
    Unsupported,
    number,
    one_line,
    stepped,
)

NAME = "URDB"
Json = dict[str, Any]

_HOURS = 24
_STEP_UNITS = {"kwh": "month", "kwh daily": "day", "kwh/kw": "kw"}
_PERIODS = {"$/day": "day", "$/month": "month", "$/year": "year"}
_NO_LIMIT = 10**9  # What some rates write for a last step that has no end.
_BULK_NAMES = {
    "utilityname": "utility",
    "ratename": "name",
    "demandrateunits": "demandrateunit",
    "energykeyvals": "energyattrs",
    "demandkeyvals": "demandattrs",
    "fixedkeyvals": "fixedattrs",
}
_PRICED = re.compile(r"structure|charge|ratchet|adjustment|lookback")
_READ = re.compile(
    r"(energyrate|demandrate|flatdemand)structure|lookback(percent|range|month\w+)"
    r"|fixed(chargefirstmeter|chargeunits|monthlycharge)|min(charge|chargeunits|monthlycharge)"
)
_UNSUPPORTED = {
    "annualmincharge": "The rate has a yearly minimum.",
    "coincidentratestructure": "Coincident demand needs the grid's peak, which Larkspur lacks.",
    "demandratchetpercentage": "Its demand ratchet doesn't say how far back it looks.",
    "fueladjustmentsmonthly": "The rate has monthly fuel adjustments.",
}
_NOTES = {
    "demandreactivepowercharge": "The reactive power charge of {} a kVAR is not applied.",
    "fixedchargeeaaddl": "The charge of {} for each further meter is not applied.",
    "dgrules": "The rule for generation is “{}”. Larkspur prices import and export apart.",
    "usenetmetering": "The rate has net metering. Larkspur prices import and export apart.",
    "demandwindow": "The rate measures demand over {} minutes, and Larkspur over half-hours.",
    "energyattrs": "These remarks on energy are not applied: {}",
    "demandattrs": "These remarks on demand are not applied: {}",
    "fixedattrs": "These remarks on fixed charges are not applied: {}",
}


def recognises(document: Json) -> bool:
    return any(_READ.fullmatch(_api_name(name)) for name in document)


def _api_name(name: str) -> str:
    """Return a field's name in the database's API. Its bulk download shortens some."""
    name = re.sub("sched$", "schedule", re.sub("strux$", "structure", name.lower()))
    return _BULK_NAMES.get(name, name)


def _as_in_the_api(document: Json) -> Json:
    """The bulk download also wraps each period's steps, as in {"energyRateTiers": [...]}."""
    rate = {_api_name(name): value for name, value in document.items() if value not in (None, "")}
    for name in ("energyrate", "demandrate", "flatdemand"):
        for place, period in enumerate(periods := rate.get(f"{name}structure") or []):
            if isinstance(period, dict):
                periods[place] = {key.lower(): period[key] for key in period}[f"{name}tiers"]
    return rate


def read(document: Json, tax_rate: Decimal) -> ImportedPlan:
    rate = _as_in_the_api(document)
    name = " ".join(filter(None, [rate.get("utility"), rate.get("name")]))
    plan = ImportedPlan(one_line(name, 100), tax_rate)
    for what, part in (
        ("Energy", _energy),
        ("Demand by time of use", _timed_demand),
        ("Demand", _flat_demand),
        ("The fixed charge", _fixed),
        ("Export", _export),
        ("The minimum charge", _minimum),
    ):
        with plan.reading(what):
            part(plan, rate)
    for name, value in rate.items():
        if name in _NOTES and value:
            plan.note(_NOTES[name].format(_in_words(value)))
        elif _PRICED.search(name) and not _READ.fullmatch(name) and _has_a_figure(value):
            plan.cannot(_UNSUPPORTED.get(name, f"The field {one_line(name, 60)} is unknown."))
    return plan


def _energy(plan: ImportedPlan, rate: Json) -> None:
    for label, tiers, when in _scheduled(rate, "energy"):
        price = _price(tiers)
        if any(_tier_price(tier) < 0 for tier in tiers):
            raise Unsupported("a price with its adjustment is negative, which may be an error")
        if "steps" in price:
            price |= {"steps_per": _step_period(tiers), "steps_on": "all_import"}
        if "steps" in price and _fills_steps_in_time_order(rate):
            raise Unsupported("under its rule for generation, steps may fill in order of time")
        if price.get("steps_per") == "kw" and number(rate.get("lookbackpercent")):
            raise Unsupported("its steps go by a demand that has a ratchet")
        plan.add(f"energy{label}", f"Energy{label}", "energy", when=when, **price)


def _fills_steps_in_time_order(rate: Json) -> bool:
    """That gives another bill than sharing them pro rata, if a month has several periods."""
    months = zip(rate["energyweekdayschedule"], rate["energyweekendschedule"], strict=True)
    several = any(len({*weekday, *weekend}) > 1 for weekday, weekend in months)
    return several and rate.get("dgrules", "Net Metering") != "Net Metering"


def _export(plan: ImportedPlan, rate: Json) -> None:
    for label, tiers, when in _scheduled(rate, "energy"):
        if any(number(tier.get("sell")) for tier in tiers):
            price = _price([{"max": tier.get("max"), "rate": tier.get("sell")} for tier in tiers])
            if "steps" in price:
                price["steps_per"] = _step_period(tiers)
            plan.add(f"export{label}", f"Export{label}", "export", when=when, tax_rate=0, **price)


def _step_period(tiers: Sequence[Json]) -> str:
    units = {str(tier.get("unit") or "kWh").lower() for tier in tiers[:-1]}
    if len(units) > 1 or not units <= _STEP_UNITS.keys():
        raise Unsupported(f"its steps are limited in {' and '.join(sorted(units))}")
    return _STEP_UNITS[units.pop()]


def _timed_demand(plan: ImportedPlan, rate: Json) -> None:
    for label, tiers, when in _scheduled(rate, "demand"):
        if any(map(_tier_price, tiers)):
            _require_kw(rate, "demandrateunit", "demandunits")
            name = f"Time-of-use demand{label}"
            plan.add(f"timed_demand{label}", name, "demand", when=when, **_price(tiers))


def _flat_demand(plan: ImportedPlan, rate: Json) -> None:
    structure = rate.get("flatdemandstructure") or []
    if not any(_tier_price(tier) for tiers in structure for tier in tiers):
        return
    _require_kw(rate, "flatdemandunit", "flatdemandunits")
    by_month = rate.get("flatdemandmonths") or [
        rate.get(f"flatdemandmonth_{month.lower()}") for month in calendar.month_abbr[1:]
    ]
    if None in by_month and len(structure) > 1:
        raise Unsupported("it doesn't say which months have which price")
    schedule = [[period or 0] * _HOURS for period in by_month]
    ratchet = _ratchet(rate)
    periods = list(_periods(structure, schedule, schedule))
    if ratchet and len(periods) > 1:
        raise Unsupported("its ratchet reaches across seasons that have different prices")
    for label, tiers, when in periods:
        if any(map(_tier_price, tiers)):
            price = _price(tiers)
            plan.add(f"demand{label}", f"Demand{label}", "demand", when=when, **ratchet, **price)


def _ratchet(rate: Json) -> Json:
    if not (share := number(rate.get("lookbackpercent"))):
        return {}
    flags = rate.get("lookbackmonths") or [rate.get(f"lookbackmonth{n}") for n in range(12)]
    chosen = {str(flag).lower() in ("true", "1") for flag in flags}
    if not (months := int(number(rate.get("lookbackrange")))) or len(chosen) > 1:
        raise Unsupported("its ratchet doesn't look back over a plain number of months")
    return {"ratchet": {"share": share, "months": months}}


def _require_kw(rate: Json, *names: str) -> None:
    if units := {str(rate[name]) for name in names if name in rate} - {"kW"}:
        raise Unsupported(f"it is in {min(units)}, and Larkspur has only kW")


def _fixed(plan: ImportedPlan, rate: Json) -> None:
    if found := _per_period(
        rate, "fixedchargefirstmeter", "fixedchargeunits", "fixedmonthlycharge"
    ):
        plan.add("fixed", "Fixed charge", "fixed", **found)


def _minimum(plan: ImportedPlan, rate: Json) -> None:
    if found := _per_period(rate, "mincharge", "minchargeunits", "minmonthlycharge"):
        if found["per"] == "year":
            raise Unsupported("it is for a year")
        plan.add("minimum", "Minimum charge", "minimum", of=plan.keys(), **found)


def _per_period(rate: Json, amount: str, unit: str, monthly: str) -> Json:
    """Older exports have one field, always by the month, where later ones give a unit."""
    if price := number(rate.get(amount)):
        if rate.get(unit) not in _PERIODS:
            raise Unsupported("it doesn't say whether it is for a day, a month or a year")
        return {"price": price, "per": _PERIODS[rate[unit]]}
    return {"price": price, "per": "month"} if (price := number(rate.get(monthly))) else {}


def _tier_price(tier: Json) -> Decimal:
    return number(tier.get("rate")) + number(tier.get("adj"))


def _price(tiers: Sequence[Json]) -> Json:
    *limits, last = (number(tier.get("max")) for tier in tiers)
    if 0 < last < _NO_LIMIT:
        raise Unsupported("its last step has a limit, so use beyond it has no price")
    return stepped([*limits, None], [_tier_price(tier) for tier in tiers])


def _scheduled(rate: Json, what: str) -> Iterator[tuple[str, list[Json], Json]]:
    if structure := rate.get(f"{what}ratestructure"):
        schedules = [rate.get(f"{what}{days}schedule") for days in ("weekday", "weekend")]
        if not all(schedules):
            raise Unsupported("it has prices, but no schedule for weekdays and weekends")
        yield from _periods(structure, *schedules)


def _periods(
    structure: Sequence[list[Json]], weekdays: Any, weekends: Any
) -> Iterator[tuple[str, list[Json], Json]]:
    """Yield the label, steps and times of each period that the schedules use."""
    if {len(weekdays), len(weekends)} != {12} or {*map(len, [*weekdays, *weekends])} != {_HOURS}:
        raise Unsupported("its schedule is not of 12 months by 24 hours")
    months: dict[tuple[int, tuple[int, ...], int, int], list[int]] = defaultdict(list)
    for month, weekday, weekend in zip(EVERY_MONTH, weekdays, weekends, strict=True):
        on_weekdays, on_weekends = set(_runs(weekday)), set(_runs(weekend))
        for run in sorted(on_weekdays | on_weekends):
            days = EVERY_DAY[:5] * (run in on_weekdays) + EVERY_DAY[5:] * (run in on_weekends)
            months[run[0], days, *run[1:]].append(month)
    used = sorted({period for period, *_ in months})
    for period in used:
        if not 0 <= period < len(structure) or not structure[period]:
            raise Unsupported(f"its schedule uses period {period + 1}, which has no price")
        windows = [
            {"weekdays": days, "start": f"{start:02}:00", "end": f"{end:02}:00", "months": these}
            for (one, days, start, end), these in months.items()
            if one == period
        ]
        if len(used) == 1:
            yield "", structure[period], {}
        else:
            yield f", period {period + 1}", structure[period], {"windows": windows}


def _runs(hours: Sequence[Any]) -> Iterator[tuple[int, int, int]]:
    """Yield each period of a day, with the hours at which it starts and ends."""
    start = 0
    for period, same in groupby(int(number(hour)) for hour in hours):
        yield period, start, (start := start + len(list(same)))


def _has_a_figure(value: Any) -> bool:
    if isinstance(value, list | dict):
        return any(map(_has_a_figure, value.values() if isinstance(value, dict) else value))
    return bool(re.search(r"[1-9]", str(value)))


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_in_words(one)}" for name, one in value.items())
    return "; ".join(map(_in_words, value)) if isinstance(value, list) else str(value)
