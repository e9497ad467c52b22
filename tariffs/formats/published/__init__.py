"""Reads a published plan, in Australia's CDR format or the US's URDB, as a list of charges."""

import json
from decimal import Decimal
from typing import IO, Any

from larkspur.core.refusals import Refusal
from tariffs.formats.published import cdr, urdb
from tariffs.formats.published.imported_plan import ImportedPlan, NotAPlan

__all__ = ["LARGEST_FILE_BYTES", "ImportedPlan", "NotAPlan", "read_plan"]

LARGEST_FILE_BYTES = 2 * 2**20


class PlanFileTooLarge(Refusal):
    code = "plan_file_too_large"
    message = "A plan's file may be {limit} MB. Export one plan on its own."
    field = "file"


def read_plan(file: IO[bytes], tax_rate: Decimal) -> ImportedPlan:
    """Return what the file says, with all that can't be expressed named in `unsupported`."""
    content = file.read(LARGEST_FILE_BYTES + 1)
    if len(content) > LARGEST_FILE_BYTES:
        raise PlanFileTooLarge(limit=LARGEST_FILE_BYTES // 2**20)
    try:
        document = _only_plan(json.loads(content, parse_float=Decimal))
    except (ValueError, RecursionError) as error:
        raise NotAPlan(why=f"it is not JSON ({error})") from None
    for reader in (cdr, urdb):
        if reader.recognises(document):
            try:
                return reader.read(document, tax_rate)
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
                why = f"it doesn't follow the {reader.NAME} format ({error!r})"
                raise NotAPlan(why=why) from error
    raise NotAPlan(why="it has neither CDR's electricityContract nor URDB's rate structures")


def _only_plan(document: Any) -> dict[str, Any]:
    """Take the plan out of the envelope that each format's API puts round it."""
    if isinstance(document, dict):
        document = document.get("data", document.get("items", document))
    if isinstance(document, list) and len(document) != 1:
        raise NotAPlan(why=f"it holds {len(document)} plans, and an import takes one")
    plan = document[0] if isinstance(document, list) else document
    return plan if isinstance(plan, dict) else {}
