"""Moving the date of something that was entered for too early a day."""

from collections.abc import Collection
from datetime import date, timedelta

from larkspur.core.refusals import Refusal
from tariffs import remarks
from tariffs.operations.asserting import Change
from tariffs.remarks import DateOffer
from tariffs.steps import Steps, Values


class NothingToMove(Refusal):
    code = "nothing_to_move"
    message = "No such {what} is recorded for {moved_from} that could be moved to {day}."
    field = "moved_from"


def move_or_offer(
    change: Change,
    steps: Steps,
    what: str,
    values: Values,
    *,
    day: date,
    moved_from: date | None,
    along: Collection[int] = (),
    by_last_day: bool = False,
) -> None:
    """Move the entry of `moved_from` to `day`. Without one, offer the entries that could be moved.

    The fields in `along` move too. A departure is dated `by_last_day`: its row begins a day later.
    """
    shift = timedelta(days=by_last_day)
    movable = [first - shift for first in steps.movable_to(day + shift, values)]
    if moved_from is None:
        remarks.offer(DateOffer(what, each, day) for each in movable)
    elif moved_from in movable:
        steps.postpone(moved_from + shift, day + shift, [*values, *along])
        change.summary += f" instead of {moved_from}"
    else:
        raise NothingToMove(what=what, moved_from=moved_from, day=day)
