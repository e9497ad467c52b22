"""Letters of every kind: printed as one PDF, and marked as posted together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from io import BytesIO
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from pypdf import PdfWriter

from larkspur.core import activity, clock
from larkspur.core.engine.wording import counted
from larkspur.core.models import Counter, User
from larkspur.core.outbox import refusals
from larkspur.core.outbox.models import LetterBatch
from larkspur.core.roles import Role, require_role
from larkspur.core.web import formats

MOST_IN_A_BATCH = 200
KINDS: dict[str, "LetterKind"] = {}
BATCHES = LetterBatch.objects.defer("pdf").select_related("printed_by").order_by("-id")
State = LetterBatch.State


@dataclass(frozen=True)
class LetterKind:
    """Declared in a module that an app's `tasks` imports, so that every process knows it.

    `waiting()` gives the records to post, which the list at `url` shows, and `address` is the path
    from one to its postal address. `draw(record, by)` gives a letter's PDFs. `post(records, day,
    by)` marks them as posted, and gives a sentence for any that should not have gone.
    """

    name: str
    url: str
    address: str
    waiting: Callable[[], QuerySet[Any]]
    draw: Callable[[Any, User | None], Sequence[bytes]]
    post: Callable[[Sequence[Any], date, User | None], Sequence[str]]

    def __post_init__(self) -> None:
        KINDS[self.name] = self

    def unaddressed(self) -> QuerySet[Any]:
        return self.waiting().filter(**{self.address: ""})

    def to_print(self) -> QuerySet[Any]:
        """Return those that have an address, and are not in a batch that is still to be posted."""
        printed = LetterBatch.objects.filter(state=State.PRINTED).values_list("letters", flat=True)
        taken = [pk for letters in printed for pk in letters.get(self.name, ())]
        return self.waiting().exclude(**{self.address: ""}).exclude(pk__in=taken).order_by("pk")


def in_order() -> list[LetterKind]:
    """Return the kinds with invoices last, since the others are the more urgent."""
    return [KINDS[name] for name in sorted(KINDS, reverse=True)]


@transaction.atomic
def print_batch(*, by: User | None) -> LetterBatch:
    """Print the oldest waiting letters, up to a batch's worth, as one PDF."""
    require_role(by, Role.BILLING_OPS)
    Counter.advance("letters", 0)
    batch, writer = LetterBatch(letters={}, printed_on=clock.today(), printed_by=by), PdfWriter()
    for kind in in_order():
        for record in kind.to_print()[: MOST_IN_A_BATCH - batch.count]:
            batch.letters.setdefault(kind.name, []).append(record.pk)
            for pdf in kind.draw(record, by):
                writer.append(BytesIO(pdf))
    if not batch.count:
        raise refusals.NoLetters
    writer.write(file := BytesIO())
    batch.pdf = file.getvalue()
    batch.save()
    activity.log(
        "letters.printed", f"printed {counted(batch.count, 'letter')}", by=by, subject=batch
    )
    return batch


@transaction.atomic
def post_batch(
    *, batch: LetterBatch, posted_on: date | None = None, by: User | None
) -> tuple[LetterBatch, list[str]]:
    """Mark a batch as posted, by default on the day of printing. Return it with any warnings."""
    batch = _still_to_post(batch, by)
    day, warnings = posted_on or batch.printed_on, []
    require_possible(day, earliest=batch.printed_on)
    for kind in in_order():
        printed = batch.letters.get(kind.name, [])
        records = list(kind.waiting().filter(pk__in=printed))
        for pk in sorted(set(printed) - {record.pk for record in records}):
            warnings.append(f"{kind.name.capitalize()} {pk} was no longer waiting to be posted.")
        warnings += kind.post(records, day, by) if records else []
    batch.state, batch.posted_on, batch.pdf = State.POSTED, day, b""
    batch.save()
    text = " ".join([f"marked {counted(batch.count, 'letter')} as posted on {day}.", *warnings])
    activity.log("letters.posted", text, by=by, subject=batch)
    return batch, warnings


@transaction.atomic
def cancel_batch(*, batch: LetterBatch, by: User | None) -> LetterBatch:
    """Put a batch's letters back, to be printed again."""
    batch = _still_to_post(batch, by)
    batch.state, batch.pdf = State.CANCELLED, b""
    batch.save()
    activity.log("letters.cancelled", f"cancelled batch {batch.pk}", by=by, subject=batch)
    return batch


def require_possible(posted_on: date, *, earliest: date) -> None:
    if not earliest <= posted_on <= clock.today():
        raise refusals.BadDayOfPosting(first=formats.day(earliest), last=formats.day(clock.today()))


def _still_to_post(batch: LetterBatch, by: User | None) -> LetterBatch:
    require_role(by, Role.BILLING_OPS)
    batch = LetterBatch.objects.defer("pdf").select_for_update(no_key=True).get(pk=batch.pk)
    if batch.state != State.PRINTED:
        raise refusals.BatchClosed(state=batch.state)
    return batch
