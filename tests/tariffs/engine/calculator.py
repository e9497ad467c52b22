"""Prices charges one half-hour at a time, as docs/plans.md describes them. It uses no product code.

A read is (start, register, exports, kWh). A version is (days, charges), with charges as JSON.
"""

import calendar
from collections import defaultdict
from datetime import datetime, timedelta, timezone
from fractions import Fraction as F
from math import floor


def cents(amount):
    return F(floor(abs(amount) * 100 + F(1, 2)), 100) * (1 if amount >= 0 else -1)


def in_season(charge, day):
    seasons, today = charge.get("when", {}).get("seasons"), f"{day:%m-%d}"
    return not seasons or any(
        s["first"] <= today <= s["last"]
        if s["first"] <= s["last"]
        else not s["last"] < today < s["first"]
        for s in seasons
    )


def between(now, start, end):
    return start <= now < end if start < end else not end <= now < start


def applies(charge, start, holidays):
    when, clock = charge.get("when", {}), start
    if offset := when.get("utc_offset"):
        clock = start.astimezone(timezone(timedelta(hours=int(offset[:3]))))
    holiday = when.get("holidays_as_weekends") and start.date() in holidays
    weekday, now = 7 if holiday else clock.isoweekday(), f"{clock:%H:%M}"
    in_window = not when.get("windows") or any(
        weekday in w["weekdays"]
        and (
            w["start"] <= now < w["end"]
            if w["start"] < w["end"]
            else not w["end"] <= now < w["start"]
        )
        for w in when["windows"]
    )
    return in_window and in_season(charge, start.date())


def share(day, per):
    quarter = [month for month in range(1, 13) if (month - 1) // 3 == (day.month - 1) // 3]
    months = {"day": [], "month": [day.month], "quarter": quarter, "year": range(1, 13)}[per]
    return F(1, sum(calendar.monthrange(day.year, month)[1] for month in months) or 1)


def in_steps(charge, quantity, scale):
    """Each step's part of a quantity, with its price."""
    if "price" in charge:
        return [(quantity, F(charge["price"]))]
    parts, used = [], 0
    for step in charge["steps"]:
        reach = min(quantity, F(step["up_to"]) * scale) if "up_to" in step else quantity
        parts.append((reach - used, F(step["price"])))
        used = reach
    return parts


class Calculator:
    def __init__(self, reads, versions, holidays=(), series=None):
        self.reads, self.versions, self.holidays, self.series = reads, versions, holidays, series

    def amounts(self):
        """What each key comes to, with each line rounded."""
        found, floor_less_billed = defaultdict(F), defaultdict(F)
        for days, charges in self.versions:
            these = {}
            for charge in sorted(charges, key=lambda charge: "of" in charge):
                if charge["kind"] != "minimum":
                    lines = getattr(self, charge["kind"])(charge, days, these)
                    these[charge["key"]] = sum(map(cents, lines))
                    found[charge["key"]] += these[charge["key"]]
            for charge in (charge for charge in charges if charge["kind"] == "minimum"):
                least = sum(F(charge["price"]) * share(day, charge["per"]) for day in days)
                floor_less_billed[charge["key"]] += least - sum(these[k] for k in charge["of"])
        found.update({key: cents(max(lack, 0)) for key, lack in floor_less_billed.items()})
        return {key: amount for key, amount in found.items() if amount}

    def metered(self, charge, days):
        """Its kWh by half-hour. No version here changes which registers are priced, or when."""
        exports = charge["kind"] == "export"
        kind = "export" if exports else "energy"
        priced = {c.get("register") for c in self.versions[0][1] if c["kind"] == kind}
        found = defaultdict(F)
        for start, register, direction, kwh in self.reads:
            register = register if register in priced else "general"
            mine = register == charge.get("register", "general") and direction == exports
            if start.date() in days and applies(charge, start, self.holidays):
                found[start.timestamp(), start.date()] += kwh * mine
        return found

    def filling(self, charge, days):
        if charge.get("steps_on") != "all_import":
            return sum(self.metered(charge, days).values())
        days = {day for day in days if in_season(charge, day)}
        return sum(kwh for start, _, out, kwh in self.reads if start.date() in days and not out)

    def energy(self, charge, days, amounts):
        used = self.metered(charge, days)
        if "series" in charge:
            factor = F(charge["factor"])
            return [sum(kwh * self.series[at] * factor for (at, _), kwh in used.items())]
        if "price" in charge:
            return [sum(used.values()) * F(charge["price"])]
        if charge["steps_per"] == "each_day":
            daily = [self.stepped(charge, [day], 1, 1) for day in days]
            return [sum(step) for step in zip(*daily, strict=True)]
        period = [day for some, _ in self.versions for day in some if in_season(charge, day)]
        mine = [day for day in days if in_season(charge, day)]
        scale = sum(share(day, charge["steps_per"]) for day in mine)
        return self.stepped(charge, period, F(len(mine), len(period) or 1), scale)

    def stepped(self, charge, days, part, scale):
        own, total = sum(self.metered(charge, days).values()), self.filling(charge, days)
        steps = in_steps(charge, total * part, scale)
        return [kwh * price * own / (total or 1) for kwh, price in steps]

    def export(self, charge, days, amounts):
        return [-amount for amount in self.energy(charge, days, amounts)]

    def demand(self, charge, days, amounts):
        period = [day for some, _ in self.versions for day in some]
        peaks = defaultdict(F)
        for (_, day), kwh in self.metered(charge, period).items():
            peaks[day] = max(peaks[day], 2 * kwh)

        def of_month(month):
            top = sorted((kw for day, kw in peaks.items() if day.month == month), reverse=True)
            top = top[: charge["highest_days"]]
            return F(sum(top), len(top) or 1)

        lines = []
        for month in sorted({day.month for day in days}):
            kw = max(of_month(month), F(charge.get("floor_kw", 0)))
            if ratchet := charge.get("ratchet"):
                kw = max(kw, of_month(month - 1) * F(ratchet["share"]))
            mine = [day for day in days if day.month == month and in_season(charge, day)]
            length = sum(share(day, charge["per"]) for day in mine)
            lines += [part * price * length for part, price in in_steps(charge, kw, 1)]
        return lines

    def fixed(self, charge, days, amounts):
        days = [day for day in days if in_season(charge, day)]
        return [sum(F(charge["price"]) * share(day, charge["per"]) for day in days)]

    def percentage(self, charge, days, amounts):
        return [sum(amounts[key] for key in charge["of"]) * F(charge["percent"]) / 100]


def half_hours_of(day, zone):
    start = datetime(day.year, day.month, day.day, tzinfo=zone).timestamp()
    starts = (datetime.fromtimestamp(start + 1800 * index, zone) for index in range(50))
    return [start for start in starts if start.date() == day]
