"""The position that each of the market's runs took of a day.

Nothing is stored at a cut-off. Submissions never change and each has its time, so what a run took
can be read from them, the same whenever it is asked.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from billing.market import queries
from billing.market.models import Submission, SubmittedDay
from billing.rating.models import ChangeSet
from larkspur.core import clock


@dataclass(frozen=True)
class RunPosition:
    """A node in one run. Until the run cuts off, it has the position as it stands."""

    run: str
    cut_off: datetime
    taken: bool
    is_last: bool
    node: str
    submission: Submission | None
    before: Submission | None
    follows_a_position: bool
    revisions: Sequence[Submission]

    @property
    def net_micro_kwh(self) -> int | None:
        return self.submission.net_micro_kwh if self.submission else None

    @property
    def change_micro_kwh(self) -> int | None:
        """Return the change from the run before, if that one took anything of this day."""
        if not (self.submission and self.follows_a_position):
            return None
        return self.submission.net_micro_kwh - (self.before.net_micro_kwh if self.before else 0)

    @property
    def sent(self) -> bool:
        return bool(self.submission and self.submission.sent_at)


@dataclass(frozen=True)
class Run:
    """One run's positions at some nodes, and their totals."""

    name: str
    cut_off: datetime
    taken: bool
    is_last: bool
    positions: Sequence[RunPosition]

    @property
    def net_micro_kwh(self) -> int | None:
        return _total([each.net_micro_kwh for each in self.positions])

    @property
    def change_micro_kwh(self) -> int | None:
        return _total([each.change_micro_kwh for each in self.positions])

    @property
    def unsent(self) -> int:
        return sum(1 for each in self.positions if each.submission and not each.sent)

    @property
    def causes(self) -> list[ChangeSet]:
        """Return the publications that revised the day since the run before, oldest first."""
        revisions = [each for position in self.positions for each in position.revisions]
        by_snapshot = {each.snapshot_id: each.cause for each in revisions if each.changed_sites}
        return [by_snapshot[number] for number in sorted(by_snapshot)]

    def change_by_half_hour(self) -> list[int]:
        """Return how each half-hour moved since the run before. It is empty if none could."""
        moved = [each for each in self.positions if each.change_micro_kwh is not None]
        rows = [each.submission.half_hours for each in moved if each.submission]
        rows += [[-energy for energy in each.before.half_hours] for each in moved if each.before]
        return [sum(column) for column in zip(*rows, strict=True)]


def _total(figures: Sequence[int | None]) -> int | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known) if known else None


def runs_of(day: SubmittedDay, node: str | None = None) -> list[Run]:
    """Return the day's runs in order, with every node or with one."""
    found = queries.SUBMISSIONS.filter(day=day.day).select_related("snapshot__change_set")
    if node:
        found = found.filter(node__code__iexact=node)
    ordered = found.order_by("node__code", "revision")
    by_node = {code: list(rows) for code, rows in groupby(ordered, lambda each: each.node.code)}
    now, runs = clock.now(), []
    so_far: dict[str, list[Submission]] = {code: [] for code in by_node}
    follows_a_position = False
    for name, cut_off in day.runs:
        is_last = cut_off == day.window_closes
        # A day that is first submitted after its last cut-off is settled at once.
        has_day = is_last or day.submitted_at < cut_off
        positions = []
        for code, revisions in by_node.items():
            earlier = so_far[code]
            so_far[code] = in_time = [
                each
                for each in revisions
                if has_day and (is_last or each.snapshot.published_at < cut_off)
            ]
            positions.append(
                RunPosition(
                    run=name,
                    cut_off=cut_off,
                    taken=cut_off <= now,
                    is_last=is_last,
                    node=code,
                    submission=in_time[-1] if in_time else None,
                    before=earlier[-1] if earlier else None,
                    follows_a_position=follows_a_position,
                    revisions=in_time[len(earlier) :],
                )
            )
        runs.append(Run(name, cut_off, cut_off <= now, is_last, positions))
        follows_a_position = has_day
    return runs
