"""What an operation has to tell its caller, besides the assertion that it returns."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True)
class DateOffer:
    """An entry that already says the same from an earlier day, and could be moved to this one."""

    what: str
    moved_from: date
    moved_to: date


@dataclass
class Remarks:
    notes: list[str] = field(default_factory=list)
    offers: list[DateOffer] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)


_current: ContextVar[Remarks | None] = ContextVar("remarks", default=None)


@contextmanager
def collecting() -> Iterator[Remarks]:
    """Gather the remarks of the operations that run inside this block."""
    remarks = Remarks()
    token = _current.set(remarks)
    try:
        yield remarks
    finally:
        _current.reset(token)


def note(sentence: str) -> None:
    if remarks := _current.get():
        remarks.notes.append(sentence)


def offer(offers: Iterable[DateOffer]) -> None:
    if remarks := _current.get():
        remarks.offers += offers


def ignore_columns(headers: Iterable[str]) -> None:
    if remarks := _current.get():
        remarks.ignored_columns += headers
