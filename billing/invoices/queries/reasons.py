"""Why invoices were replaced, found by comparing what their days cited before and after."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from billing.invoices.engine import differences
from billing.invoices.engine.pricing import PlanVersion
from billing.invoices.models import Invoice
from billing.invoices.queries.ledger import keys_of, load_versions
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.columns import day_keys, find
from larkspur.core.engine.halfhours import Days, Flags
from tariffs.store import reference

Pair = tuple[Invoice, Invoice]
# Takes the same site-days twice, and flags by name those in which something changed.
Comparison = Callable[[Revisions, Revisions], dict[str, Flags]]
_NOT_THEIR_DAYS = "Our corrected records show that we didn't supply you here on those days."


def between(earlier: Invoice, later: Invoice) -> list[str]:
    return _compare([(earlier, later)], _every_change)[0]


def of(documents: Sequence[Invoice]) -> list[list[str]]:
    """Return the reasons of documents that are issued together.

    A credit note has one only if its customer gets no replacement to give it.
    """
    replaced = {earlier.number for each in documents if (earlier := each.corrects)}
    return [
        [_NOT_THEIR_DAYS] if each.is_credit_note and each.replaces_id not in replaced else why
        for each, why in zip(documents, _of_corrections(documents, _every_change), strict=True)
    ]


def as_first_release(documents: Sequence[Invoice]) -> list[list[str]]:
    """Return the reasons that release 1.0.0 printed, which its invoices have to keep."""
    return _of_corrections(documents, _reclassed)


def _of_corrections(documents: Sequence[Invoice], comparison: Comparison) -> list[list[str]]:
    pairs = [(earlier, later) for later in documents if (earlier := later.corrects)]
    found = iter(_compare(pairs, comparison))
    return [next(found) if document.corrects else [] for document in documents]


def _compare(pairs: Sequence[Pair], comparison: Comparison) -> list[list[str]]:
    """Invoices are compared on the days that they share, all in a few queries."""
    if not pairs:
        return []
    keys = [keys_of(later.site_id, earlier.bill.days & later.bill.days) for earlier, later in pairs]
    pair_of_row = np.repeat(np.arange(len(pairs)), list(map(len, keys)))
    every_key = np.concatenate(keys)

    def as_billed(side: int) -> Revisions:
        snapshots = np.array([pair[side].snapshot for pair in pairs])[pair_of_row]
        distinct = np.unique(snapshots).tolist()
        parts = [store.current(every_key[snapshots == n], snapshot=n) for n in distinct]
        return Revisions.join(parts)[np.argsort(np.argsort(snapshots, kind="stable"))]

    flags = comparison(as_billed(0), as_billed(1)) if len(every_key) else {}
    changes: dict[int, dict[str, bool]] = defaultdict(partial(dict, reclassed=False))
    for name, changed in flags.items():
        for position in np.unique(pair_of_row[changed]).tolist():
            changes[position][name] = True
    return [
        differences.reasons(earlier.bill, later.bill, **changes[position])
        for position, (earlier, later) in enumerate(pairs)
    ]


def _reclassed(before: Revisions, after: Revisions) -> dict[str, Flags]:
    calendars = reference.load_calendar_days(Days.spanning(after.day))
    old, new = (calendars.by_version(days.calendar_version).meaning for days in (before, after))
    return {"reclassed": old != new}


def _every_change(before: Revisions, after: Revisions) -> dict[str, Flags]:
    plans = reference.load_plans()
    old, new = (plans.by_version(days.plan_version).multipliers for days in (before, after))
    reweighted = (old != new).any(axis=1) & (before.plan == after.plan)
    versions = load_versions(np.append(before.plan_version, after.plan_version))
    cited = zip(before.plan_version.tolist(), after.plan_version.tolist(), strict=True)
    recharged = np.array([_lists_differ(versions[old], versions[new]) for old, new in cited])
    flags = {"reweighted": reweighted, "recharged": recharged}
    return flags | _reclassed(before, after) | _metering(before, after)


def _lists_differ(old: PlanVersion, new: PlanVersion) -> bool:
    """A change to a charge's times or limits shows in no price on the bill."""
    is_listed = not (old.old_form and new.old_form)
    return is_listed and old.meaning != new.meaning and old.charges != new.charges


def _metering(before: Revisions, after: Revisions) -> dict[str, Flags]:
    """Flag the days that count other meter points, and those whose reads were corrected."""
    rows = np.flatnonzero(before.id != after.id)
    old, new = (store.with_decisions(days[rows]).decisions for days in (before, after))
    old_keys, new_keys = (day_keys(each.meter, each.row) for each in (old, new))
    place = find(new_keys, old_keys)
    earlier = old.at(place)
    relinked, reread = np.zeros((2, len(after)), bool)
    relinked[rows[old.row[~np.isin(old_keys, new_keys)]]] = True
    relinked[rows[new.row[(place < 0) | (earlier.exports != new.exports)]]] = True
    reread[rows[new.row[(place >= 0) & (earlier.read != new.read)]]] = True
    # Actuals that replace estimates have a sentence of their own.
    reread &= after.estimated_intervals >= before.estimated_intervals
    return {"relinked": relinked, "reread": reread}
