"""What each customer owes for the year, by the rules in docs/plans.md and in exact fractions.

It uses none of Larkspur's code, and sees only what was true: never a delivery or a correction.
"""

from calendar import isleap, monthrange
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import groupby
from json import dumps, loads

import numpy as np

from tests.stories.ordinary_year import world
from tests.stories.ordinary_year.world import CUT_OVER, DAYS, LAST_DAY, ONE_DAY, PRICE_RISE


def owed(truth):
    """Return the total with tax, by site and customer, of the periods that ended in the year."""
    totals = Counter()
    for site in truth.sites:
        occupied = defaultdict(list)
        for day in DAYS:
            occupied[[who for since, who in site.occupants if since <= day][-1]].append(day)
        occupied.pop(None, None)
        for customer, own_days in occupied.items():
            billable = (day for day in own_days if day >= CUT_OVER)
            for period, days in groupby(billable, lambda day, c=site.cycle: _period(day, *c)):
                if period < _period(LAST_DAY + ONE_DAY, *site.cycle):
                    bill = _Bill(site, list(days), own_days, truth.prices)
                    totals[site.code, customer] += bill.total()
    return totals


def _period(day, months, start):
    elapsed = (day.year - start.year) * 12 + day.month - start.month - (day.day < start.day)
    return elapsed // months


def cents(amount):
    """Round half away from zero."""
    whole = int(abs(amount) * 100 + Fraction(1, 2))
    return Fraction(whole if amount >= 0 else -whole, 100)


class _Bill:
    """One customer's days in one billing period. A price rise cuts it into two parts."""

    def __init__(self, site, days, own_days, prices):
        self.site, self.days, self.own_days, self.prices = site, days, own_days, prices
        self.parts = [list(part) for _, part in groupby(days, lambda day: day >= PRICE_RISE)]

    def total(self):
        lines, by_part = [], [Counter() for _ in self.parts]
        for charge in world.PLANS[self.site.plan]:
            for part, amounts in zip(self.parts, by_part, strict=True):
                price = getattr(self, charge["kind"])
                for amount in price(charge, part, amounts=amounts, by_part=by_part):
                    amounts[charge["key"]] += cents(amount)
                    lines.append((cents(amount), Fraction(charge["tax_rate"])))
        return sum(amount for amount, _ in lines) + cents(sum(a * rate for a, rate in lines))

    def _wh(self, charge, days):
        channel = world.CONTROLLED if "register" in charge else world.GENERAL
        span = world.half_hours(days[0], days[-1])
        wh = self.site.wh[world.EXPORT if charge["kind"] == "export" else channel]
        return wh[span] * _applies(dumps(charge.get("when", {})))[span]

    def _kwh(self, charge, days):
        return Fraction(int(self._wh(charge, days).sum()), 1000)

    def energy(self, charge, part, **_):
        if "series" in charge:
            value = self._wh(charge, part) @ self.prices[world.half_hours(part[0], part[-1])]
            return [Fraction(int(value), 1000 * 10_000) * Fraction(charge["factor"])]
        if "steps" not in charge:
            return [self._kwh(charge, part) * _price(charge, part)]
        first, rest = charge["steps"]
        if charge["steps_per"] == "each_day":
            kwh = self._kwh(charge, part)
            within = sum(min(self._kwh(charge, [day]), Fraction(first["up_to"])) for day in part)
        else:
            kwh = self._kwh(charge, self.days) * len(part) / len(self.days)
            within = min(kwh, Fraction(first["up_to"]) * _count(charge["steps_per"], part))
        return [within * _price(first, part), (kwh - within) * _price(rest, part)]

    def export(self, charge, part, **_):
        return [-self._kwh(charge, part) * Fraction(charge["price"])]

    def fixed(self, charge, part, **_):
        return [_count(charge["per"], part) * _price(charge, part)]

    def percentage(self, charge, part, amounts, **_):
        return [sum(amounts[key] for key in charge["of"]) * Fraction(charge["percent"]) / 100]

    def minimum(self, charge, part, by_part, **_):
        floor = sum(_count(charge["per"], each) * _price(charge, each) for each in self.parts)
        billed = sum(amounts[key] for amounts in by_part for key in charge["of"])
        return [max(floor - billed, 0)] if part is self.parts[-1] else []

    def demand(self, charge, part, **_):
        def peak(among, month):
            days = [day for day in among if _month(day) == month]
            return Fraction(2 * int(self._wh(charge, days).max()), 1000) if days else 0

        in_season = (day for day in part if _in_season(charge.get("when", {}), day))
        for month, days in groupby(in_season, _month):
            if "multiplier" in charge:  # The old form's demand starts again with its prices.
                kw = peak(part, month) * Fraction(charge["multiplier"])
            else:
                kw = peak(self.days, month)
            if ratchet := charge.get("ratchet"):
                earlier = (peak(self.own_days, month - n - 1) for n in range(ratchet["months"]))
                kw = max(kw, max(earlier) * Fraction(ratchet["share"]))
            yield kw * _price(charge, part) * _count(charge.get("per", "month"), list(days))


def _price(priced, part):
    rise = world.RISE_PERCENT if part[0] >= PRICE_RISE else 0
    return Fraction(priced["price"]) * (100 + rise) / 100


def _month(day):
    return day.year * 12 + day.month


def _count(unit, days):
    """Return how many days, months, quarters or years these days make."""

    def length(day):
        quarter = range((day.month - 1) // 3 * 3 + 1, (day.month - 1) // 3 * 3 + 4)
        months = {"month": [day.month], "quarter": quarter}.get(unit, ())
        whole = {"day": 1, "year": 365 + isleap(day.year)}
        return whole.get(unit) or sum(monthrange(day.year, month)[1] for month in months)

    return sum(Fraction(count, whole) for whole, count in Counter(map(length, days)).items())


def _within(value, first, after):
    """The range may wrap around midnight, or around the end of the year."""
    return first <= value < after if first < after else value >= first or value < after


def _in_season(when, day):
    today, seasons = f"{day:%m-%d}", when.get("seasons")
    return not seasons or any(
        _within(today, each["first"], each["last"]) or today == each["last"] for each in seasons
    )


@cache
def _applies(when_as_json):
    if not (when := loads(when_as_json)):
        return np.ones(len(world.LOCAL), bool)
    [window] = when["windows"]
    clock = world.STANDARD if "utc_offset" in when else world.LOCAL
    return np.array(
        [
            _in_season(when, local)
            and start.isoweekday() in window["weekdays"]
            and _within(f"{start:%H:%M}", window["start"], window["end"])
            for start, local in zip(clock, world.LOCAL, strict=True)
        ]
    )
