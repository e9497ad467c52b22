"""How an upload says that it is to be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import IO, Any

from larkspur.core import clock
from larkspur.core.installation import require_zone
from larkspur.core.tables import TableOptions, UnreadableFile
from larkspur.core.tables.options import DAY_FIRST, MONTH_FIRST
from larkspur.core.tables.refusals import FileTooLarge

DATE_ORDERS = [(DAY_FIRST, "Day first: 31/12/2026"), (MONTH_FIRST, "Month first: 12/31/2026")]


def with_options(data: dict[str, Any]) -> dict[str, Any]:
    """Return an upload's arguments, with the settings for reading it gathered as `options`."""
    rest = dict(data)
    zone = rest.pop("time_zone", "")
    options = TableOptions(
        zone=require_zone(zone) if zone else clock.zone(),
        encoding=rest.pop("encoding", "") or "utf-8",
        date_order=rest.pop("date_order", ""),
    )
    return rest | {"options": options}


@contextmanager
def without_a_source() -> Iterator[None]:
    """Reword the table reader's advice, which is about a source's settings, for an upload."""
    try:
        yield
    except UnreadableFile as refusal:
        detail = refusal.detail.replace("the source's", "the upload's")
        refusal.detail = detail.replace(", or map the columns", "")
        refusal.errors = {"file": [refusal.detail]}
        raise


def with_price_options(data: dict[str, Any]) -> dict[str, Any]:
    """Return the same for a sheet of prices, which must know whether a zone was given at all."""
    arguments = with_options(data)
    return arguments | {"stamps_in": arguments["options"].zone if data.get("time_zone") else None}


def content_of(file: IO[bytes], what: str, largest_mb: int) -> bytes:
    content = file.read(largest_mb * 2**20 + 1)
    if len(content) > largest_mb * 2**20:
        raise FileTooLarge(what=what, limit=f"{largest_mb} MB")
    return content


def name_of_file(file: IO[bytes]) -> str:
    return PurePath(str(getattr(file, "name", None) or "sheet.csv")).name[:255]
