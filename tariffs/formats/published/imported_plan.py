"""What the reader of a published plan builds up: charges, and sentences about all the rest."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from typing import Any

from larkspur.core.refusals import Refusal
from tariffs.engine.charges import BadCharges, ChargeList


class NotAPlan(Refusal):
    code = "not_a_plan"
    message = "The file can't be read as a plan: {why}."
    field = "file"


class Unsupported(Exception):
    """Part of a plan changes the bill and can't be expressed, or can be read in two ways."""


@dataclass
class ImportedPlan:
    """`charges` are as `ChargeList.parse` takes them. There may be none, if all is unsupported."""

    name: str
    tax_rate: Decimal
    charges: list[dict[str, Any]] = field(default_factory=list)
    unsupported: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def charge_list(self) -> ChargeList:
        return ChargeList.parse(self.charges) if self.charges else ChargeList(())

    @property
    def sentences(self) -> list[str]:
        """What each charge costs and when, for a preview."""
        charges = self.charge_list
        return [f"{charges[key].name}: {words}." for key, words in charges.in_words().items()]

    def add(self, key: str, name: str, kind: str, **options: Any) -> None:
        """Add a charge, under a key that no other has."""
        stem, taken = re.sub(r"[^a-z0-9]+", "_", key.lower()).strip("_")[:36], self.keys()
        keys = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        charge = {"kind": kind, "name": one_line(name, 100), "tax_rate": self.tax_rate, **options}
        charge["key"] = next(key for key in keys if key not in taken)
        try:
            self.charges = [*self.charges, charge]
            ChargeList.parse(self.charges)
        except BadCharges as refusal:
            [place, [message]] = next(iter(refusal.errors.items()))
            raise Unsupported(f"{place.rpartition('.')[2]}: {message.rstrip('.')}") from None

    def keys(self, *kinds: str) -> list[str]:
        return [charge["key"] for charge in self.charges if not kinds or charge["kind"] in kinds]

    @contextmanager
    def reading(self, what: str) -> Iterator[None]:
        """Take one part of the plan whole, or leave it out and say why."""
        before = self.charges
        try:
            yield
        except Unsupported as why:
            self.charges = before
            self.cannot(f"{one_line(what, 120)}: {why}.")

    def cannot(self, sentence: str) -> None:
        if sentence not in self.unsupported:
            self.unsupported.append(sentence)

    def note(self, sentence: str) -> None:
        if (sentence := one_line(sentence, 500)) not in self.notes:
            self.notes.append(sentence)


def number(value: Any) -> Decimal:
    """Return a figure that may be written as text. An absent one is zero."""
    return Decimal(str(value or 0))


def one_line(text: Any, longest: int) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in str(text))
    words = " ".join(printable.split())
    return words if len(words) <= longest else f"{words[: longest - 1]}…"


def stepped(limits: Sequence[Decimal | None], prices: Sequence[Decimal]) -> dict[str, Any]:
    """Return a charge's price or its steps. Neighbouring steps at one price are one step."""
    steps = [{"up_to": limit, "price": price} for limit, price in zip(limits, prices, strict=True)]
    following = [*prices[1:], None]
    steps = [step for step, later in zip(steps, following, strict=True) if step["price"] != later]
    return {"price": prices[0]} if len(steps) == 1 else {"steps": steps}
