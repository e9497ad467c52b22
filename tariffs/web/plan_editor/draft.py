"""A list of charges as it stands in the editor: nested like its JSON, but holding what was typed.

A field's name is its path, such as `charges.2.when.windows.0.end`. That is also how `BadCharges`
names the place of an error, so each message finds its own field.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from tariffs.engine.charges.charge_list import MOST_CHARGES

Json = dict[str, Any]

KINDS = {
    "energy": "Energy",
    "export": "Export credit",
    "demand": "Demand",
    "fixed": "Fixed charge",
    "percentage": "Discount or surcharge",
    "minimum": "Minimum charge",
}
_DEEPEST = 6
_NEW_ROWS: dict[str, Json] = {
    "windows": {"start": "15:00", "end": "21:00"},
    "seasons": {"first": "", "last": ""},
    "steps": {"up_to": "", "price": ""},
}


def nested(values: Iterable[tuple[str, Any]]) -> list[Json]:
    """Build the list of charges from values that are named by their paths."""
    root: Json = {}
    for name, value in values:
        *parents, last = name.split(".")
        if parents[:1] == ["charges"] and 1 < len(parents) < _DEEPEST:
            node = root
            for part in parents[1:]:
                if not isinstance(node.get(part), dict):
                    node[part] = {}
                node = node[part]
            node[last] = value
    return rows(_with_lists(root))[:MOST_CHARGES]


def _with_lists(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    if node and all(re.fullmatch(r"[0-9]{1,3}", key) for key in node):
        return [_with_lists(node[key]) for key in sorted(node, key=int)]
    return {key: _with_lists(value) for key, value in node.items()}


def rows(node: Any, *path: str) -> list[Json]:
    """Return the list at a path, such as a charge's windows, or an empty one."""
    for part in path:
        node = node.get(part) if isinstance(node, dict) else None
    return [row for row in node if isinstance(row, dict)] if isinstance(node, list) else []


def flattened(node: Any, path: str = "charges") -> Iterator[tuple[str, Any]]:
    """The inverse of `nested`."""
    if isinstance(node, dict) or rows(node):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            yield from flattened(value, f"{path}.{key}")
    else:
        yield path, node


def edit(charges: list[Json], action: str) -> None:
    """Do what one of the editor's buttons asks: `add energy`, `remove 2`, `add 2 windows`…"""
    match action.split():
        case ["add", kind] if kind in KINDS:
            charges.append(_new_charge(kind, charges))
        case [verb, number, *rest] if number in map(str, range(len(charges))):
            _edit_charge(charges, int(number), verb, rest)


def _new_charge(kind: str, charges: list[Json]) -> Json:
    taken = [charge.get("key") for charge in charges]
    key = next(key for n in count(1) if (key := f"{kind}_{n}") not in taken)
    taxed = [charge for charge in charges if charge.get("kind") != "export"]
    tax_rate = taxed[0].get("tax_rate") if taxed and kind != "export" else "0"
    return {"key": key, "kind": kind, "name": KINDS[kind], "tax_rate": tax_rate}


def _edit_charge(charges: list[Json], number: int, verb: str, rest: list[str]) -> None:
    charge = charges[number]
    match verb, rest:
        case "remove", []:
            del charges[number]
        case "raise", [] if number:
            charges.insert(number - 1, charges.pop(number))
        case "price", [way]:
            for option in ("price", "steps", "series"):
                charge.pop(option, None)
            steps = [dict(_NEW_ROWS["steps"]), dict(_NEW_ROWS["steps"])]
            ways: dict[str, Json] = {"steps": {"steps": steps}, "series": {"series": ""}}
            charge |= ways.get(way, {})
        case "add" | "remove", [name, *row] if name in _NEW_ROWS:
            if not isinstance(charge.get("when"), dict):
                charge["when"] = {}
            holder = charge if name == "steps" else charge["when"]
            kept = [one for at, one in enumerate(rows(holder, name)) if [str(at)] != row]
            if verb == "add":  # A new step goes before the last, which has no limit.
                kept.insert(len(kept) - (name == "steps"), dict(_NEW_ROWS[name]))
            holder[name] = kept


def merged(edited: Json, shown: Json, wanted: Json) -> Json:
    """Return `edited`, with all that still stands as it was `shown` taken from `wanted` instead."""
    found: Json = {}
    for name in {**edited, **wanted}:
        mine, old, new = (side.get(name) for side in (edited, shown, wanted))
        if name == "charges":
            by_key = ({one["key"]: one for one in side or []} for side in (mine, old, new))
            found[name] = list(merged(*by_key).values())
        elif isinstance(mine, dict) and isinstance(old, dict) and isinstance(new, dict):
            found[name] = merged(mine, old, new)
        elif (value := new if (mine or None) == (old or None) else mine) is not None:
            found[name] = value
    return found
