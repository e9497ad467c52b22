"""Which assertions a closed site-day has yet to take in, and the horizons that take them in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from billing.rating.engine.revisions import Revisions
from billing.rating.engine.spans import Spans
from larkspur.core.engine.columns import Columns, day_keys, ints, pairs, split_keys
from larkspur.core.engine.halfhours import Flags, Ints
from tariffs.engine.timelines import Horizons, Reference, Subject, Timeline

# Arrays and the register of declines name a subject by these numbers, which are stored.
SUBJECT_NUMBERS = {Subject.CALENDARS: 1, Subject.PLANS: 2, Subject.CONTRACTS: 3}


@dataclass(frozen=True, eq=False)
class Declines(Spans):
    """On these days, a subject's assertions after one number and through another were declined."""

    subject: Ints
    after: Ints
    through: Ints


@dataclass(frozen=True, eq=False)
class Corrections(Columns):
    """Assertions that alter a subject of a closed site-day. `row` is that site-day's position."""

    row: Ints
    subject: Ints
    assertion: Ints

    @classmethod
    def of(cls, rows: Ints, subject: Subject, assertions: Ints | int) -> Self:
        return cls(rows, *(np.full(len(rows), n) for n in (SUBJECT_NUMBERS[subject], assertions)))

    def among(self, others: Self) -> Flags:
        """Return which of these are also in `others`, found for the same site-days."""
        return np.isin(self.row << 32 | self.assertion, others.row << 32 | others.assertion)

    def rows_in(self, subject: Subject, count: int) -> Flags:
        """Return which of `count` site-days have a correction in this subject."""
        return np.bincount(self.row[self.subject == SUBJECT_NUMBERS[subject]], minlength=count) > 0


def outstanding(
    site_days: Revisions,
    reference: Reference,
    declines: Declines,
    latest: int,
    subjects: Iterable[Subject] = Subject,
) -> Corrections:
    """Return the assertions that make closed site-days out of date, and that nobody declined."""
    found = [Corrections(ints(), ints(), ints())]
    for subject in subjects:
        rows = np.flatnonzero(site_days.closed & (getattr(site_days.horizons, subject) < latest))
        keys, record = site_days.keys[rows], site_days.horizons[rows]
        differs = reference.differ(keys, record, record.moved_to(latest, [subject]), by="meaning")
        rows, keys, record = rows[differs], keys[differs], record[differs]
        for row, number in _lasting_changes(keys, record, reference, subject, latest):
            found.append(Corrections.of(rows[row], subject, number))
    corrections = Corrections.join(found)
    return corrections[~_declined(corrections, site_days.keys, declines)]


def _lasting_changes(
    keys: Ints, record: Horizons, reference: Reference, subject: Subject, latest: int
) -> Iterator[tuple[Ints, Ints]]:
    """Yield each site-day's position with the next assertion that changed its meaning for good.

    A change that returns to an earlier meaning, as a revert does, cancels itself and all between.
    """
    row, number = _edits(keys, record, reference, subject, latest)
    reached = getattr(record, subject).copy()
    while len(row):
        one, other = (record[row].moved_to(n, [subject]) for n in (reached[row], number))
        same = ~reference.differ(keys[row], one, other, by="meaning")
        np.maximum.at(reached, row[same], number[same])
        ahead = number > reached[row]
        row, number = row[ahead], number[ahead]
        is_next = np.diff(row, prepend=-1) > 0
        yield row[is_next], number[is_next]
        reached[row[is_next]] = number[is_next]
        row, number = row[~is_next], number[~is_next]


def _edits(
    keys: Ints, record: Horizons, reference: Reference, subject: Subject, latest: int
) -> tuple[Ints, Ints]:
    """Return, in order, each site-day's position with the assertions that may have changed it."""
    day, since = split_keys(keys)[1], getattr(record, subject)
    found = []
    for timeline, rows, entity in _timelines(keys, record, reference, subject):
        asked, version = pairs(entity, timeline.entity)
        row = rows[asked]
        applies = timeline.first_day[version] <= day[row]
        for number in (timeline.held_from[version], timeline.held_until[version]):
            within = applies & (since[row] < number) & (number <= latest)
            found.append(np.column_stack([row[within], number[within]]))
    row, number = np.unique(np.concatenate(found), axis=0).T
    return row, number


def _timelines(
    keys: Ints, record: Horizons, reference: Reference, subject: Subject
) -> list[tuple[Timeline, Ints, Ints]]:
    """Return a subject's timelines, each with positions of site-days and the entities they cite."""
    (site, day), rows = split_keys(keys), np.arange(len(keys))
    if subject == Subject.PLANS:
        plan = reference.terms(keys, record).plan
        return [(reference.plans, rows, plan), *_series_timelines(keys, plan, reference)]
    if subject == Subject.CALENDARS:
        calendar = reference.terms(keys, record).calendar
        return [(reference.calendar_days, rows, day_keys(calendar, day))]
    linked_site, linked_meter = reference.links.ever_linked()
    linked_rows, link = pairs(site, linked_site)
    return [
        (reference.contracts, rows, site),
        (reference.placements, rows, site),
        (reference.links, linked_rows, linked_meter[link]),
    ]


def _series_timelines(
    keys: Ints, plan: Ints, reference: Reference
) -> list[tuple[Timeline, Ints, Ints]]:
    """Return the timeline of every price series that any version of each day's plan has read."""
    version, place = np.nonzero(reference.plans.series)
    read = np.unique(
        day_keys(reference.plans.entity[version], reference.plans.series[version, place])
    )
    reader, series = split_keys(read)
    rows, pair = pairs(plan, reader)
    return [(reference.series_days, rows, day_keys(series[pair], split_keys(keys)[1][rows]))]


def _declined(corrections: Corrections, keys: Ints, declines: Declines) -> Flags:
    place, decline = declines.covering(keys[corrections.row])
    number = corrections.assertion[place]
    matches = decline.subject == corrections.subject[place]
    matches &= (decline.after < number) & (number <= decline.through)
    return np.bincount(place[matches], minlength=len(corrections)) > 0


def undone(before: Revisions, after: Revisions) -> Declines:
    """Return what is declined by replacing site-days with revisions under earlier horizons."""
    found = []
    for subject, number in SUBJECT_NUMBERS.items():
        was, now = (getattr(side.horizons, subject) for side in (before, after))
        rows = np.flatnonzero(before.closed & (now < was))
        runs, starts = Spans.runs(after.keys[rows], now[rows], was[rows])
        subjects, first = np.full(len(runs), number), rows[starts]
        found.append(Declines(runs.site, runs.first, runs.last, subjects, now[first], was[first]))
    return Declines.join(found)


def taking_in(
    site_days: Revisions, corrections: Corrections, reference: Reference, latest: int
) -> Horizons:
    """Return horizons under which each corrected subject of a site-day is as now known."""
    horizons = site_days.horizons
    for subject in Subject:
        horizons = _raised(horizons, subject, corrections.rows_in(subject, len(site_days)), latest)
    return with_newly_cited(site_days, horizons, reference, latest, named=())


def subjects_to_take_in(
    site_days: Revisions, corrections: Corrections, reference: Reference, latest: int
) -> list[str]:
    """Return the subjects whose horizons have to move for these corrections."""
    old, new = site_days.horizons, taking_in(site_days, corrections, reference, latest)
    return [str(name) for name in Subject if (getattr(old, name) != getattr(new, name)).any()]


def with_newly_cited(
    site_days: Revisions,
    horizons: Horizons,
    reference: Reference,
    latest: int,
    named: Sequence[str],
) -> Horizons:
    """Return `horizons`, with a plan or calendar that a day comes to cite taken as now known.

    The horizon of a subject that is `named` was chosen on purpose, so it is left alone.
    """
    cited = reference.terms(site_days.keys, site_days.horizons)
    for subject, fact in ((Subject.PLANS, "plan"), (Subject.CALENDARS, "calendar")):
        if subject not in named:
            then, now = (
                reference.terms(site_days.keys, each)
                for each in (horizons, horizons.moved_to(latest, [subject]))
            )
            is_new = getattr(then, fact) != getattr(cited, fact)
            is_behind = then.differ_from(now)
            horizons = _raised(horizons, subject, is_new & is_behind, latest)
    return horizons


def _raised(horizons: Horizons, subject: Subject, rows: Flags, number: int) -> Horizons:
    """Return `horizons` with one subject of these rows brought up to `number`, never down."""
    present = getattr(horizons, subject)
    return replace(horizons, **{str(subject): np.where(rows, present.clip(min=number), present)})
