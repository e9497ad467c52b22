"""What Larkspur should hold after a history, worked out in plain Decimals with none of its code."""

from collections import namedtuple
from decimal import Decimal

# Eight days apart, so that none is used to estimate another: a gap is closed as zero.
DAYS = ["2026-06-08", "2026-06-16", "2026-06-24"]
TIMES = ["08:00", "17:30"]
HOMES = {"M1": "A", "M2": "A", "M3": "B"}
SITES = ["A", "B"]
SUBJECTS = ["calendars", "plans", "contracts"]

Read = namedtuple("Read", "actual delivery meter day time kwh")


class Calculator:
    def __init__(self, assertion):
        belief = {}
        for day in DAYS:
            belief["evening", day] = "SHOULDER"
            belief["multiplier", day] = Decimal("1.09")
            belief |= {(meter, day): site for meter, site in HOMES.items()}
        self.beliefs = {assertion: belief}
        self.records = {}
        self.reads = []
        self.parked = set()

    @property
    def latest(self):
        return max(self.beliefs)

    def believe(self, assertion, changes):
        self.beliefs[assertion] = self.beliefs[self.latest] | changes

    def horizons(self, site, day):
        return self.records.get((site, day)) or dict.fromkeys(SUBJECTS, self.latest)

    def is_closed(self, day):
        return (SITES[0], day) in self.records

    def close(self, day):
        self.records |= {(site, day): self.horizons(site, day) for site in SITES}

    def meters(self, site, day, assertion):
        return {meter for meter in HOMES if self.beliefs[assertion][meter, day] == site}

    def winner(self, meter, day, time, *, on_time=False):
        """An actual beats an estimate, then the later arrival wins."""
        given = [read for read in self.reads if read[2:5] == (meter, day, time)]
        return max((r for r in given if on_time or r not in self.parked), default=None)

    def deliver(self, read, *, late):
        held = self.winner(read.meter, read.day, read.time)
        self.reads.append(read)
        if held and read < held and read.kwh != held.kwh:
            return "outranked"
        if held and (read < held or (read.actual, read.kwh) == (held.actual, held.kwh)):
            return "duplicate"
        if late and self.is_closed(read.day):
            self.parked.add(read)
            return "parked"
        return "applied"

    def replay(self, site, day, deliveries, moves):
        """`moves` gives the new horizon of each subject that is restated."""

        def either_way(site):
            old = self.horizons(site, day)
            return set().union(
                *(self.meters(site, day, h["contracts"]) for h in (old, old | moves))
            )

        scope = [other for other in SITES if other == site or either_way(other) & either_way(site)]
        for each in scope:
            self.records[each, day] = self.records[each, day] | moves
            meters = self.meters(each, day, self.records[each, day]["contracts"])
            self.parked -= {
                read
                for read in self.parked
                if read.day == day and read.meter in meters and read.delivery in deliveries
            }
        return len(scope)

    def figures(self, site, day, *, on_time=False):
        """kWh by class and the peak. With `on_time`, as if no read had ever been parked."""
        horizons = self.horizons(site, day)
        evening = self.beliefs[horizons["calendars"]]["evening", day]
        critical = self.beliefs[horizons["plans"]]["multiplier", day]
        multipliers = {"PEAK": Decimal("1.06"), "CRITICAL_PEAK": critical}
        by_class, peak = {}, Decimal(0)
        for time, rate_class in zip(TIMES, ("PEAK", evening), strict=True):
            meters = self.meters(site, day, horizons["contracts"])
            reads = [self.winner(meter, day, time, on_time=on_time) for meter in meters]
            kwh = sum(read.kwh for read in reads if read)
            by_class[rate_class] = by_class.get(rate_class, 0) + kwh
            peak = max(peak, 2 * kwh * multipliers.get(rate_class, 0))
        return {name: kwh for name, kwh in by_class.items() if kwh}, peak
