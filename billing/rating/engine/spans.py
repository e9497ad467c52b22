"""Runs of days at sites, as arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from larkspur.core.engine.columns import Columns, day_keys, pairs, split_keys
from larkspur.core.engine.halfhours import Days, Flags, Ints, day_number


@dataclass(frozen=True, eq=False)
class Spans(Columns):
    """Runs of days, each at one site, with both ends included. Site 0 stands for every site."""

    site: Ints
    first: Ints
    last: Ints

    @classmethod
    def of(cls, site_ids: Ints, days: Days) -> "Spans":
        ends = (np.full(len(site_ids), day_number(day)) for day in (days.first, days.last))
        return Spans(site_ids, *ends)

    @classmethod
    def around(cls, keys: Ints) -> "Spans":
        """Return one run for each site, from the first of its site-days to the last."""
        site, day = split_keys(np.unique(keys))
        sites, starts, counts = np.unique(site, return_index=True, return_counts=True)
        return Spans(sites, day[starts], day[starts + counts - 1])

    @classmethod
    def runs(cls, keys: Ints, *labels: Ints) -> tuple["Spans", Ints]:
        """Return each run of consecutive site-days with equal labels, and where it starts."""
        site, day = split_keys(keys)
        continues = np.diff(keys, prepend=keys[:1]) == 1
        for label in labels:
            continues &= np.diff(label, prepend=label[:1]) == 0
        starts, ends = np.flatnonzero(~continues), np.flatnonzero(np.roll(~continues, -1))
        return Spans(site[starts], day[starts], day[ends]), starts

    @property
    def days(self) -> Days:
        return Days.spanning(np.concatenate([self.first, self.last]))

    def merged(self) -> "Spans":
        return Spans.around(
            np.concatenate([day_keys(self.site, end) for end in (self.first, self.last)])
        )

    def covering(self, keys: Ints) -> tuple[Ints, Self]:
        """Return every pair of a site-day's position and a run that includes it."""
        site, day = split_keys(keys)
        own, everyone = pairs(site, self.site), pairs(np.zeros_like(site), self.site)
        row, span = (np.concatenate(both) for both in zip(own, everyone, strict=True))
        within = (self.first[span] <= day[row]) & (day[row] <= self.last[span])
        return row[within], self[span[within]]

    def cover(self, keys: Ints) -> Flags:
        """Return which of these site-days lie in a run."""
        return np.bincount(self.covering(keys)[0], minlength=len(keys)) > 0
