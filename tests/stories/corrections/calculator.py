"""What each customer owes, from what was entered and what was declined.

A day is owed as the latest entries describe it, however it came to be closed or signed for. Only
where someone declined that is it owed as it stood, so only there do closes and signatures count.
Nothing of Larkspur is imported.
"""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import NamedTuple

from tests.stories.corrections.entries import Entries
from tests.stories.corrections.periods import Periods
from tests.stories.corrections.reads import Reads

WITH_TAX = Decimal("1.1")


class Terms(NamedTuple):
    plan: str | None = None
    customer: str | None = None
    meters: frozenset = frozenset()
    prices: tuple = (None, None)

    @property
    def contract(self):
        return self[:3] if self.plan else None


class Adjustment(NamedTuple):
    """`days` has more than one if it is monthly."""

    site: str
    customer: str
    days: tuple
    amount: Decimal
    tax_rate: Decimal


def terms(entries, contract, day):
    return Terms(*contract, entries.prices(contract[0], day)) if contract else Terms()


class Calculator:
    def __init__(self, sites, days):
        self.site_days = [(site, day) for site in sites for day in days]
        self.entries = Entries()
        self.reads = Reads()
        self.periods = Periods()
        self.adjustments = {}  # The approved ones, by id.
        self.stood, self.to_close = {}, set()
        self.declined, self.declined_entries = defaultdict(set), set()

    def close(self, sites, first_day, last_day):
        wanted = {
            key for key in self.site_days if key[0] in sites and first_day <= key[1] <= last_day
        }
        self.to_close |= wanted
        self.close_what_can_be()

    def close_what_can_be(self):
        """A day waits to close while another site's closed day counts one of its meter points."""
        for site, day in sorted(self.to_close):
            contract = self.entries.contract(site, day)
            if contract and (site, day) not in self.stood:
                if contract[2] & self._counted_elsewhere(site, day):
                    continue
                self.stood[site, day] = terms(self.entries, contract, day)
            self.to_close.remove((site, day))

    def kept_waiting(self):
        """Yield the day, a meter point and the site that counts it, for each day that waits."""
        for site, day in sorted(self.to_close):
            for (other, when), stood in sorted(self.stood.items()):
                if when == day and other != site:
                    shared = self.entries.contract(site, day)[2] & stood.meters
                    yield from ((day, meter, other) for meter in sorted(shared))

    def sign(self, entry, site_days, previewed):
        """Take these site-days, in the entry's subject, as the entries stood at the preview."""
        for site, day in site_days:
            assert (entry, site, day) not in self.declined_entries, (
                f"What was declined for {day} at {site} was offered again"
            )
            old = self.stood.get((site, day), Terms())
            contract = old.contract if entry.of_prices else previewed.contract(site, day)
            new = terms(previewed, contract, day)
            if new.plan == old.plan and not entry.of_prices:
                new = new._replace(prices=old.prices)
            self.stood[site, day] = new
        self.close_what_can_be()

    def decline(self, entry, first_day, last_day):
        """Note what the entry would have made of each closed site-day that it changed."""
        for (site, day), old in self.stood.items():
            before, after = (
                (old.plan, held.prices(old.plan, day))
                if entry.of_prices
                else held.contract(site, day)
                for held in (entry.before, entry.after)
            )
            if first_day <= day <= last_day and before != after:
                self.declined[site, day].add(after)
                self.declined_entries.add((entry, site, day))

    def owed_terms(self, site, day):
        old, declined = self.stood.get((site, day)), self.declined.get((site, day), ())
        contract = self.entries.contract(site, day)
        if contract in declined:
            contract = old.contract
        new = terms(self.entries, contract, day)
        if (new.plan, new.prices) in declined and new.plan == old.plan:
            return new._replace(prices=old.prices)
        return new

    def owed(self):
        """Return the amounts and the days, each by site, customer and period."""
        amounts, days = Counter(), defaultdict(set)
        for site, day in self.site_days:
            _, customer, meters, (energy, daily) = self.owed_terms(site, day)
            if customer:
                kept_by_others = self._counted_elsewhere(site, day, only_if_declined=True)
                kwh = sum(self.reads.kwh(meter, day) for meter in meters - kept_by_others)
                account = site, customer, self.periods.of(site, day)
                amounts[account] += (kwh * Decimal(energy) + Decimal(daily)) * WITH_TAX
                days[account].add(day)
        return amounts, days

    def adjustments_owed(self):
        """Return each id and day that is owed. A monthly one stops when its customer leaves."""
        return {
            (pk, day)
            for pk, each in self.adjustments.items()
            for day in each.days
            if len(each.days) == 1 or self.has_site(each.customer, each.site, day)
        }

    def has_site(self, customer, site, day):
        contract = self.entries.contract(site, day)
        return bool(contract) and contract[1] == customer

    def _counted_elsewhere(self, site, day, only_if_declined=False):
        """A meter point's day counts at one site, never two."""
        return {
            meter
            for other in self.entries.things("plan")
            if other != site and (other, day) in self.stood
            if not only_if_declined
            or self.entries.contract(other, day) in self.declined.get((other, day), ())
            for meter in self.stood[other, day].meters
        }
