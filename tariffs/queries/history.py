"""History as sentences: who, when, why, and from what to what."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby, zip_longest
from types import SimpleNamespace
from typing import Any

from django.db.models import Q

from larkspur.core import clock
from larkspur.core.engine.units import plain
from larkspur.core.engine.wording import counted, listed
from tariffs.engine import prices
from tariffs.engine.charges import GENERAL
from tariffs.engine.cycles import cycle_in_words
from tariffs.engine.plan_figures import FIGURES, Unit
from tariffs.engine.plan_terms import OLD_FORM_COLUMNS, charges_of
from tariffs.engine.steps import Content, Steps
from tariffs.engine.time_of_use import runs, wall_classes
from tariffs.engine.timelines import Subject
from tariffs.models import (
    Asserted,
    Assertion,
    BillingCycle,
    CalendarDay,
    Contract,
    Customer,
    DirectionCorrection,
    Link,
    Placement,
    PlanTerms,
    SeriesDay,
)
from tariffs.queries import differences

MOST_SUBJECTS_TOLD = 25
_MOST_DAYS_NAMED = 5
LABELS = {
    **{name: figure.label.lower() for name, figure in FIGURES.items()},
    "moves_to_id": "plan above the threshold",
    "name": "name for customers",
}
_WHEN_UNSET = {"register_id": GENERAL, "export_tax_rate": "the plan's"}
_TOLD_IF_SET = {"register_id", "export_tax_rate", "charges", "name", "on_offer"}
_TOLD_BY_CHARGE = {*OLD_FORM_COLUMNS, "export_tax_rate", "charges"}
_NOTHING_LEFT: dict[type[Asserted], str] = {
    PlanTerms: "no terms",
    Contract: "no contract",
    Placement: "no market node",
    BillingCycle: "billed each calendar month",
    Link: "not at any site",
}


@dataclass(frozen=True)
class Entry:
    assertion: Assertion
    sentences: list[str]


@dataclass(frozen=True)
class _Edit:
    """What applied to a thing on a day, before and after an assertion, and until which day."""

    entity: int
    day: date
    before: Content | None
    after: Content | None
    last_day: date | None


def entries(subjects: Mapping[type[Asserted], Q], limit: int = 20) -> list[Entry]:
    """Return the latest assertions about these facts, newest first."""
    told: dict[int, list[str]] = defaultdict(list)
    for model, which in subjects.items():
        for number, sentences in _sentences(model, which).items():
            told[number] += sentences
    assertions = Assertion.objects.filter(number__in=sorted(told)[-limit:]).select_related("author")
    return [Entry(each, told[each.number]) for each in assertions.order_by("-number")]


def sentences_of(assertion: Assertion) -> list[str]:
    """Return what an assertion changed, in sentences. A long list is cut short, and says so."""
    told, number = [], assertion.number
    for model in differences.facts_of(number):
        changed = differences.written_by(model, number).order_by(model.KEY[0])
        ids = changed.values_list(model.KEY[0], flat=True).distinct()
        which = Q(**{f"{model.KEY[0]}__in": list(ids[:MOST_SUBJECTS_TOLD])})
        told += _sentences(model, which & Q(assertion_id__lte=number))[number]
        if (more := ids.count() - MOST_SUBJECTS_TOLD) > 0:
            noun = _related(model, model.KEY[0])._meta.verbose_name
            told.append(f"…and the {model._meta.verbose_name}s of {counted(more, f'more {noun}')}.")
    return told


def subjects_of(assertion: Assertion) -> list[tuple[str, str]]:
    """Return links to the first few sites, plans or calendars that an assertion changed."""
    links: dict[str, str] = {}
    number = assertion.number
    compared = f"?horizon={number}&against={number - 1}" if number > 1 else ""
    for model in differences.facts_of(number):
        name = "site" if model.SUBJECT == Subject.CONTRACTS else model.KEY[0].removesuffix("_id")
        rows = differences.written_by(model, number).filter(**{f"{name}__isnull": False})
        first = rows.order_by(f"{name}_id", model.KEY[1]).distinct(f"{name}_id")
        for row in first.select_related(name)[:MOST_SUBJECTS_TOLD]:
            year = f"{row.day.year}/" if model is CalendarDay else ""
            year = f"months/{row.day}/" if model is SeriesDay else year
            url = (
                getattr(row, name).get_absolute_url() + year + ("" if name == "site" else compared)
            )
            links[f"{name.capitalize()} {getattr(row, name)}"] = url
    return list(links.items())


def contact_changes(customer: Customer, limit: int = 20) -> list[tuple[Any, list[str]]]:
    """Return a customer's history rows, newest first, each with the details that it changed."""
    newest_first = customer.history.select_related("history_user").order_by("-history_id")
    rows = list(newest_first[: limit + 1])
    return [(new, _details_changed(old, new)) for new, old in zip_longest(rows[:limit], rows[1:])]


def _details_changed(old: Any, new: Any) -> list[str]:
    changes = new.diff_against(old).changes if old else []
    return [f"{change.field} from “{change.old}” to “{change.new}”" for change in changes]


def class_changes(before: Content | None, after: Content | None) -> str:
    if before is None or after is None:
        return "added" if before is None else "removed"
    pairs = list(zip(wall_classes(*before[:2]), wall_classes(*after[:2]), strict=True))
    changes = [
        f"{span} from {old.label.lower()} to {new.label.lower()}"
        for span, (old, new) in runs(pairs)
        if old != new
    ]
    if before[2:] != after[2:]:
        changes.append(f"now a holiday, {after[2]}" if after[2] else "no longer a holiday")
    layer = "regular classes" if before[1] == after[1] else "exceptions"
    return "; ".join(changes) or f"the {layer} changed, but every half-hour keeps its class"


def _sentences(model: type[Asserted], which: Q) -> dict[int, list[str]]:
    columns = [*model.KEY, *model.content_columns()]
    history = model.history.filter(which).order_by("assertion_id", "history_id")
    rows = list(history.values_list("assertion_id", "history_type", *columns))
    codes = {
        name: _codes(model, name, {row[place] for row in rows})
        for place, name in enumerate(columns, 2)
        if name.endswith("_id")
    }
    tell = _tell_days if model.is_daily() else _tell_steps
    told = {number: list(tell(model, edits, codes)) for number, edits in _replay(model, rows)}
    if model is Link:
        corrections = DirectionCorrection.objects.filter(which).select_related("meter_point")
        for correction in corrections:
            told.setdefault(correction.assertion_id, []).append(f"{correction}.")
    return told


def _replay(model: type[Asserted], rows: Sequence[Any]) -> Iterator[tuple[int, list[_Edit]]]:
    stored: dict[int, Steps] = defaultdict(Steps)
    applying = Steps.get if model.is_daily() else Steps.on
    for number, group in groupby(rows, key=lambda row: row[0]):
        written = {(row[2], row[3]): None if row[1] == "-" else row[4:] for row in group}
        keys = sorted(written)
        before = [applying(stored[entity], day) for entity, day in keys]
        for (entity, day), content in written.items():
            stored[entity].pop(day, None)
            if content is not None:
                stored[entity][day] = content
        after = [applying(stored[entity], day) for entity, day in keys]
        ends = [None if model.is_daily() else stored[e].last_day(day) for e, day in keys]
        edits = zip(keys, before, after, ends, strict=True)
        yield number, [_Edit(*key, old, new, end) for key, old, new, end in edits]


def _tell_days(
    model: type[Asserted], edits: list[_Edit], codes: Mapping[str, Any]
) -> Iterator[str]:
    describe = _price_changes if model is SeriesDay else class_changes
    alike: dict[tuple[int, str], list[date]] = defaultdict(list)
    for edit in edits:
        alike[edit.entity, describe(edit.before, edit.after)].append(edit.day)
    noun = _related(model, model.KEY[0])._meta.verbose_name.capitalize()
    for (entity, change), days in alike.items():
        yield f"{noun} {codes[model.KEY[0]][entity]}, {days_named(days)}: {change}."


def _price_changes(before: Content | None, after: Content | None) -> str:
    if before is None or after is None:
        return "added" if before is None else "removed"
    pairs = zip(prices.per_kwh(before[0]), prices.per_kwh(after[0]), strict=True)
    changed = [(old, new) for old, new in pairs if old != new]
    revised = [(old, new) for old, new in changed if old is not None and new is not None]
    counts = {
        "added": sum(old is None for old, _ in changed),
        "removed": sum(new is None for _, new in changed),
    }
    told = [f"{counted(count, 'price')} {what}" for what, count in counts.items() if count]
    if revised:
        old, new = max(revised, key=lambda pair: abs(pair[1] - pair[0]))
        which = counted(len(revised), "price") + " revised" + ", the most" * (len(revised) > 1)
        told.append(f"{which} from {old:f} to {new:f} {clock.currency()} per kWh")
    return "; ".join(told)


def days_named(days: list[date]) -> str:
    unbroken = (days[-1] - days[0]).days + 1 == len(days)
    if len(days) <= (3 if unbroken else _MOST_DAYS_NAMED):
        return listed(days)
    return f"{len(days):,} days from {days[0]} to {days[-1]}"


def _tell_steps(
    model: type[Asserted], edits: list[_Edit], codes: Mapping[str, Any]
) -> Iterator[str]:
    noun = _related(model, model.KEY[0])._meta.verbose_name.capitalize()
    has_real_change = any(edit.before != edit.after for edit in edits)
    for edit in edits:
        if edit.before == edit.after and (model is Link or has_real_change):
            continue
        change = _content_change(model, edit, codes)
        until = f" until {edit.last_day}" if edit.last_day else ""
        yield f"{noun} {codes[model.KEY[0]][edit.entity]}, from {edit.day}{until}: {change}."


def _content_change(model: type[Asserted], edit: _Edit, codes: Mapping[str, Any]) -> str:
    if edit.after is None:
        return _NOTHING_LEFT[model]
    if model is Contract and edit.after[0] is None:
        return "not supplied"
    if model is BillingCycle:
        return f"billed {cycle_in_words(*edit.after)}"
    columns = model.content_columns()
    after = dict(zip(columns, edit.after, strict=True))
    before = dict(zip(columns, edit.before, strict=True)) if edit.before else {}
    changes = []
    has_charges = before.get("charges") or after.get("charges")
    for name, value in after.items():
        if has_charges and name in _TOLD_BY_CHARGE:
            continue
        new = _shown(name, value, codes.get(name)) + _unit(name, value)
        if not before and (value or name not in _TOLD_IF_SET):
            changes.append(f"{label_of(name)} {new}")
        elif before and before[name] != value:
            old = _shown(name, before[name], codes.get(name))
            changes.append(f"{label_of(name)} from {old} to {new}")
    if has_charges:
        unset = ("multiplier 1", " none")
        changes = [each for each in changes if before or not each.endswith(unset)]
        changes += _charge_changes(before, after)
    return "; ".join(changes) or "every value stays as it was"


def _charge_changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    now = charges_of(SimpleNamespace(**after))
    if not before:
        return [f"{now[key].name}, {words}" for key, words in now.in_words().items()]
    sentences = now.changes_from(charges_of(SimpleNamespace(**before)))
    return [sentence.removesuffix(".") for sentence in sentences]


def label_of(column: str) -> str:
    return LABELS.get(column, column.removesuffix("_id").replace("_", " "))


def value_of(model: type[Asserted], column: str, value: Any) -> str:
    """Return a stored value as a sentence shows it: a figure, or the code that an id stands for."""
    names = _codes(model, column, {value}) if column.endswith("_id") else None
    return _shown(column, value, names) + _unit(column, value)


def _unit(column: str, value: Any) -> str:
    unit = FIGURES[column].unit if column in FIGURES and value is not None else None
    if unit is Unit.MONEY:
        return f" {clock.currency()}"
    return " kW" if unit is Unit.KW else ""


def _shown(column: str, value: Any, codes: Mapping[int, str] | None) -> str:
    if value in (None, ""):
        return _WHEN_UNSET.get(column, "none")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        return f"{plain(value):f}"
    return codes[value] if codes else str(value)


def _related(model: type[Asserted], column: str) -> Any:
    return model._meta.get_field(column).related_model


def _codes(model: type[Asserted], column: str, ids: set[int]) -> dict[int, str]:
    """Return how a sentence names each of these rows: by its code, and a customer by name too."""
    rows = _related(model, column).objects.filter(pk__in=ids)
    if column == "customer_id":
        return {pk: f"{name} ({code})" for pk, name, code in rows.values_list("pk", "name", "code")}
    return dict(rows.values_list("pk", "code"))
