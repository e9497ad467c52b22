"""A plan version's list of charges: checking it, measuring a load by it, and pricing the result."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from larkspur.core.engine.halfhours import Days, Ints
from larkspur.core.refusals import Refusal
from tariffs.engine.charges.charge import GENERAL, Charge, ChargeLine, Context, Load, Usage
from tariffs.engine.charges.demand import Demand
from tariffs.engine.charges.derived import Derived, Minimum, Percentage
from tariffs.engine.charges.energy import Energy, Export, MeteredEnergy
from tariffs.engine.charges.fixed import Fixed
from tariffs.engine.charges.values import figure
from tariffs.engine.charges.when import first_of, times_covered

MOST_CHARGES = 100

# A new kind of charge is a module beside this one, and its class here.
AnyCharge = Annotated[
    Energy | Export | Demand | Fixed | Percentage | Minimum, Field(discriminator="kind")
]
_LIST: TypeAdapter[tuple[Charge, ...]] = TypeAdapter(tuple[AnyCharge, ...])
# Percentages are priced after the charges that they name, and minimums after those.
_TURN = {"percentage": 1, "minimum": 2}
_KINDS = "Choose a kind: energy, export, demand, fixed, percentage or minimum."
_MESSAGES = {
    "missing": "This is required.",
    "extra_forbidden": "This kind of charge has no such option.",
    "union_tag_invalid": _KINDS,
    "union_tag_not_found": _KINDS,
}


class BadCharges(Refusal):
    """Its `errors` are by place, counted from 0, such as `charges.2.when.windows.0.end`."""

    code = "bad_charges"
    message = "The charges can't be saved. {first}"

    @classmethod
    def of(cls, errors: dict[str, list[str]]) -> Self:
        place, [message, *_] = next(iter(errors.items()))
        return cls(first=f"{place}: {message}", errors=errors)


@dataclass(frozen=True)
class ChargeList:
    charges: tuple[Charge, ...]

    @classmethod
    def parse(cls, given: Any) -> Self:
        """Read charges as the API takes them and the database keeps them, or raise `BadCharges`."""
        if not isinstance(given, list) or not 0 < len(given) <= MOST_CHARGES:
            raise BadCharges.of({"charges": [f"Give a list of 1 to {MOST_CHARGES} charges."]})
        try:
            charges = _LIST.validate_python(given)
            errors = list(_errors_between(charges))
        except ValidationError as invalid:
            errors = [_explained(error) for error in invalid.errors()]
        if errors:
            raise BadCharges.of({place: [message] for place, message in errors})
        return cls(charges)

    def as_json(self) -> list[dict[str, Any]]:
        """Every option is written out, so that no later change of a default can alter a bill."""
        return [charge.model_dump(mode="json", exclude_none=True) for charge in self]

    def __iter__(self) -> Iterator[Charge]:
        return iter(self.charges)

    def __getitem__(self, key: str) -> Charge:
        return {charge.key: charge for charge in self}[key]

    @cached_property
    def _metered(self) -> list[MeteredEnergy | Demand]:
        return [charge for charge in self if isinstance(charge, MeteredEnergy | Demand)]

    @cached_property
    def _derived_last(self) -> list[Charge]:
        return sorted(self, key=lambda charge: _TURN.get(charge.kind, 0))

    @cached_property
    def _rested_on(self) -> set[str]:
        """The keys of the charges whose amounts a percentage or a minimum needs."""
        return {key for charge in self if isinstance(charge, Derived) for key in charge.of}

    @property
    def needs_calendar(self) -> bool:
        return any(charge.when.needs_calendar for charge in self._metered)

    @property
    def series(self) -> list[str]:
        """The codes of the price series that it reads."""
        return sorted({c.series for c in self if isinstance(c, MeteredEnergy) and c.series})

    @cached_property
    def ratchet_months(self) -> int:
        """How many months before a billing period can change its bill."""
        ratchets = (charge.ratchet for charge in self if isinstance(charge, Demand))
        return max((ratchet.months for ratchet in ratchets if ratchet), default=0)

    @cached_property
    def _columns(self) -> dict[str, dict[str, int]]:
        """Where each charge's determinants stand among a site-day's."""
        places = iter(range(self.width))
        return {c.key: {name: next(places) for name in c.determinant_names} for c in self}

    @cached_property
    def width(self) -> int:
        """How many determinants a site-day has."""
        return sum(len(charge.determinant_names) for charge in self)

    def as_billed(self, load: Load) -> Load:
        """Return the load with each register that has no price of its own counted as general."""
        priced = frozenset(charge.channel for charge in self if isinstance(charge, MeteredEnergy))
        return replace(load, priced=priced)

    def measure(self, load: Load) -> Ints:
        """Return the determinants, with a row for each site-day and `width` columns."""
        load = self.as_billed(load)
        columns = [column for charge in self for column in charge.measure(load)]
        return np.column_stack(columns) if columns else np.zeros((len(load.day), 0), np.int64)

    def in_words(self) -> dict[str, str]:
        """Say what each charge costs and when, by key."""
        names = {charge.key: charge.name for charge in self}
        return {charge.key: charge.in_words(names) for charge in self}

    def changes_from(self, earlier: "ChargeList") -> list[str]:
        """Return a sentence for each charge that was added, changed or removed."""
        now, before = self.in_words(), earlier.in_words()
        found = [f"{earlier[key].name} is removed." for key in before if key not in now]
        for charge in self:
            if charge.key not in before:
                found.append(f"{charge.name} is added: {now[charge.key]}.")
            elif charge != (was := earlier[charge.key]):
                found += _changes(was, charge, before[charge.key], now[charge.key])
        return found

    def warnings(self) -> list[str]:
        """Name a half-hour that no energy charge prices, for each register that has one."""
        energy = [charge for charge in self if isinstance(charge, Energy)]
        found = []
        for register in sorted({GENERAL, *(charge.register_name for charge in energy)}):
            unpriced = times_covered(c.when for c in energy if c.register_name == register) == 0
            if unpriced.any():
                which = "" if register == GENERAL else f" on the register {register}"
                found.append(f"No energy charge{which} prices {first_of(unpriced)}.")
        return found

    def raised(self, percent: Decimal) -> Self:
        """Return the list with its prices raised. Export prices and price series stay."""
        return type(self)(tuple(charge.raised(1 + percent / 100) for charge in self))


class PlanDays(NamedTuple):
    """Consecutive days of one site and customer, under one version of a plan.

    `determinants` are `ChargeList.measure`'s columns, each with a value for every day.
    """

    plan: str
    days: Days
    charges: ChargeList
    determinants: Sequence[Sequence[int]]

    def usage(self, charge: Charge) -> Usage:
        columns = self.charges._columns[charge.key].items()
        return Usage(charge, self.days, {name: self.determinants[at] for name, at in columns})


def price(period: Sequence[PlanDays], earlier: Sequence[PlanDays] = ()) -> list[list[ChargeLine]]:
    """Return the lines of each part of one billing period, in the order of its charges.

    `earlier` has that site's and customer's days before the period, which only a ratchet reads.
    """
    sums: list[dict[str, Decimal]] = [{} for _ in period]
    lines: list[dict[str, list[ChargeLine]]] = [{} for _ in period]
    for usages, context in _in_pricing_order(period, earlier, sums):
        for part, usage in usages:
            charge = usage.charge
            lines[part][charge.key] = found = list(charge.lines(usage, context))
            if charge.key in period[part].charges._rested_on:
                sums[part][charge.key] = sum((line.amount for line in found), Decimal())
    return [
        [line for charge in part.charges for line in by_key[charge.key]]
        for part, by_key in zip(period, lines, strict=True)
    ]


def _in_pricing_order(
    period: Sequence[PlanDays], earlier: Sequence[PlanDays], sums: list[dict[str, Decimal]]
) -> Iterator[tuple[Iterable[tuple[int, Usage]], Context]]:
    """Yield each charge's usage in each part that has it, and what else the charge may look at."""
    if len(period) == 1 and not earlier:  # Most bills have no versions to match up.
        for usage in map(period[0].usage, period[0].charges._derived_last):
            yield [(0, usage)], Context([usage], (), sums)
        return
    history, by_charge = _by_charge(earlier), _by_charge(period)
    for identity in sorted(by_charge, key=lambda identity: _TURN.get(identity[2], 0)):
        usages, before = by_charge[identity], list(history.get(identity, {}).values())
        yield usages.items(), Context(list(usages.values()), before, [sums[n] for n in usages])


_Identity = tuple[str, str, str]


def _by_charge(parts: Sequence[PlanDays]) -> Mapping[_Identity, dict[int, Usage]]:
    """A charge is the same one from version to version if its plan, key and kind are."""
    found: dict[_Identity, dict[int, Usage]] = defaultdict(dict)
    for number, part in enumerate(parts):
        for charge in part.charges:
            found[part.plan, charge.key, charge.kind][number] = part.usage(charge)
    return found


def _errors_between(charges: Sequence[Charge]) -> Iterator[tuple[str, str]]:
    by_key: dict[str, Charge] = {}
    for number, charge in enumerate(charges):
        if by_key.setdefault(charge.key, charge) is not charge:
            yield f"charges.{number}.key", f"Another charge has the key {charge.key}."
    for number, charge in enumerate(charges):
        barred = Derived if isinstance(charge, Percentage) else Minimum
        for key in charge.of if isinstance(charge, Derived) else ():
            if key not in by_key:
                yield f"charges.{number}.of", f"The plan has no charge with the key {key}."
            elif isinstance(named := by_key[key], barred):
                yield f"charges.{number}.of", f"A {charge.kind} can't rest on a {named.kind}."


def _explained(error: ErrorDetails) -> tuple[str, str]:
    number, *within = error["loc"]
    place = [number, *(within[1:] if within else ["kind"])]  # The first of `within` is the kind.
    message = _MESSAGES.get(error["type"], f"{error['msg']}.")
    if cause := error.get("ctx", {}).get("error"):
        message = str(cause)
        place += [cause.option] if hasattr(cause, "option") else []
    return ".".join(map(str, ["charges", *place])), message


def _changes(was: Charge, charge: Charge, before: str, now: str) -> Iterator[str]:
    if was.name != charge.name:
        yield f"{was.name} is now called {charge.name}."
    if before != now:
        old, new = (f"“{words}”" if "," in before + now else words for words in (before, now))
        yield f"{charge.name} changes from {old} to {new}."
    if was.tax_rate != charge.tax_rate:
        old, new = (figure(one.tax_rate * 100) for one in (was, charge))
        yield f"The tax on {charge.name} changes from {old}% to {new}%."
    if before == now and (was.name, was.tax_rate) == (charge.name, charge.tax_rate):
        yield f"{charge.name} is measured differently."
