"""A window's highest peak, its threshold, and whether the peak justifies a notice."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from larkspur.core.engine.columns import find
from larkspur.core.engine.halfhours import Days, Flags, Ints


@dataclass(frozen=True, eq=False)
class Windows(Spans):
    """Days of a customer at a site, and the threshold for them. `id` tells the rows apart."""

    id: Ints
    customer: Ints
    threshold_pico_kw: Ints


def days_of(windows: Windows) -> Days:
    return Days.spanning(np.append(windows.first, windows.last))


class Hold(StrEnum):
    ESTIMATED = "estimated"
    UNDECIDED = "undecided"
    RETRACTED = "retracted"
    FINDING = "finding"

    @property
    def reason(self) -> str:
        return _REASONS[self]


_REASONS = {
    Hold.ESTIMATED: "The half-hour is estimated.",
    Hold.UNDECIDED: "An undecided manifest covers the day.",
    Hold.FINDING: "An open finding holds the day's reads.",
    Hold.RETRACTED: "A retracted notice already cited these figures.",
}


def within(windows: Windows, days: Revisions) -> tuple[Windows, Revisions]:
    """Return the closed site-days that count for a window, and each one's window beside it."""
    days = days[days.exists & days.closed]
    rows, holding = windows.covering(days.keys)
    own = days.customer[rows] == holding.customer
    return holding[own], days[rows[own]]


def above(windows: Windows, days: Revisions) -> tuple[Windows, Revisions]:
    holding, days = within(windows, days)
    exceeds = days.peak_pico_kw > holding.threshold_pico_kw
    return holding[exceeds], days[exceeds]


def is_firm(holding: Windows, days: Revisions) -> Flags:
    return np.asarray(days.firm_peak_pico_kw > holding.threshold_pico_kw)


def actual_days_above(windows: Windows, days: Revisions) -> tuple[Windows, Revisions]:
    """Return the site-days with an actual half-hour above the threshold, with their windows."""
    holding, days = above(windows, days)
    firm = is_firm(holding, days)
    return holding[firm], days[firm]


def highest(windows: Windows, holding: Windows, days: Revisions, peaks: Ints) -> Revisions:
    """Return each window's day with the largest of `peaks`, the earliest on a tie, or zeros."""
    order = np.lexsort([days.day, -peaks, holding.id])
    ids, firsts = np.unique(holding.id[order], return_index=True)
    return days[order[firsts]].at(find(windows.id, ids))


def twelve_month_peaks(windows: Windows, days: Revisions) -> Revisions:
    holding, days = within(windows, days)
    return highest(windows, holding, days, days.peak_pico_kw)


def highest_actual_days(windows: Windows, days: Revisions) -> Revisions:
    holding, days = actual_days_above(windows, days)
    return highest(windows, holding, days, days.firm_peak_pico_kw)


@dataclass(frozen=True)
class Verdicts:
    """One row for each window. `ground` is the day that justifies a notice, where there is one."""

    peak: Revisions
    ground: Revisions
    holds: dict[Hold, Flags]


def judge(
    windows: Windows,
    days: Revisions,
    undecided: Spans,
    retracted: Ints,
    with_findings: Ints | None = None,
) -> Verdicts:
    """Decide which windows justify a notice. `retracted` are revisions cited by retracted ones."""
    holding, days = above(windows, days)
    on_hold = {
        Hold.ESTIMATED: ~is_firm(holding, days),
        Hold.UNDECIDED: undecided.cover(days.keys),
        Hold.RETRACTED: np.isin(days.id, retracted),
    }
    if with_findings is not None:
        on_hold[Hold.FINDING] = np.isin(days.keys, with_findings)
    clear = ~np.logical_or.reduce(list(on_hold.values()))
    return Verdicts(
        peak=twelve_month_peaks(windows, days),
        ground=highest_actual_days(windows, days[clear]),
        holds={hold: np.isin(windows.id, holding.id[rows]) for hold, rows in on_hold.items()},
    )


@dataclass(frozen=True, eq=False)
class SiteThresholds(Windows):
    """One row for each site that is supplied. The threshold is 0 where there is none."""

    moved_in: Ints
    plan: Ints
    moves_to: Ints

    def with_threshold(self) -> "SiteThresholds":
        return self[self.threshold_pico_kw > 0]

    def movable(self) -> "SiteThresholds":
        """Return the sites whose plan has both a threshold and a plan to move to."""
        return self[self.moves_to > 0].with_threshold()


def as_noticed(sites: SiteThresholds, live: Windows) -> SiteThresholds:
    """Give sites that a live notice has already moved the threshold of that notice."""
    noticed = live.at(find(sites.site, live.site))
    moved = (sites.threshold_pico_kw == 0) & (noticed.customer == sites.customer)
    thresholds = np.where(moved, noticed.threshold_pico_kw, sites.threshold_pico_kw)
    return replace(sites, threshold_pico_kw=thresholds)
