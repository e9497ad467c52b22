"""Making an assertion, which is the one way in which reference data changes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from django.db import transaction

from larkspur.core import activity, clock, jobs
from larkspur.core.engine.wording import listed
from larkspur.core.models import Counter, User
from larkspur.core.refusals import require_reason
from tariffs.engine import remarks
from tariffs.engine.plan_terms import PlanSteps
from tariffs.engine.remarks import DateOffer
from tariffs.engine.steps import Steps, Values
from tariffs.models import Assertion
from tariffs.models.guards import COUNTER
from tariffs.queries import history, horizons
from tariffs.refusals import NothingToMove
from tariffs.store.changes import Change
from tariffs.store.rows import discard_query_plans

_MANY_ROWS = 500


@contextmanager
def asserting(by: User | None, reason: str, summary: str = "") -> Iterator[Change]:
    """Hold the assertion lock. If anything is written, `change.assertion` is set on leaving."""
    reason = require_reason(reason)
    with transaction.atomic():
        number = horizons.lock() + 1
        change = Change(number=number, at=clock.now(), by=by, summary=summary)
        yield change
        if change.rows_written:
            change.assertion = _seal(change, reason)


def _seal(change: Change, reason: str) -> Assertion:
    assertion = Assertion.objects.create(
        number=Counter.advance(COUNTER),
        asserted_at=change.at,
        author=change.by,
        reason=reason,
        summary=change.summary,
        reverts=change.reverts,
    )
    if change.rows_written > _MANY_ROWS:
        # Keys and guards are checked row by row at commit. A query plan that this connection made
        # while the tables were small would scan a whole table for each.
        discard_query_plans()
    activity.log("assertion.made", change.summary, by=change.by, subject=assertion)
    jobs.announce("assertion_made", assertion=assertion.number)
    return assertion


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
        remarks.offer(DateOffer(_named(what, steps, each), each, day) for each in movable)
    elif moved_from in movable:
        steps.postpone(moved_from + shift, day + shift, [*values, *along])
        change.summary += f" instead of {moved_from}"
    else:
        raise NothingToMove(what=what, moved_from=moved_from, day=day)


def _named(what: str, steps: Steps, first_day: date) -> str:
    """Name an entry for an offer. A change of terms is named by the prices that it changed."""
    if not isinstance(steps, PlanSteps):
        return what
    values = steps.values_of(steps[first_day])
    fields = [field for day, field in steps.choices() if day == first_day and field != "charges"]
    labels = [
        values.get(f"{key}/name", key) if option else history.label_of(key)
        for key, _, option in (field.partition("/") for field in fields)
    ]
    return f"change of {listed(list(dict.fromkeys(labels)))}" if labels else what
