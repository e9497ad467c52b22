"""An xlsx sheet as comma-separated text, a line per row, for the same reader as CSV.

openpyxl streams a sheet. Faster readers hold its whole rectangle, which one far cell makes huge.
"""

import csv
import io
import re
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any

from larkspur.core.tables.refusals import BadArchive, FileTooLarge, UnreadableFile
from larkspur.core.tables.uploads import HEAD_LINES, LARGEST_FILE_BYTES, Upload

LARGEST_HELD_PART_BYTES = 64 * 2**20
_MOST_ROWS = 2**20
_KEPT_DIGITS = 15
_COULD_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


class Worksheet:
    def __init__(self, sheet: Any, decimal_mark: str, stack: ExitStack) -> None:
        self.name: str = sheet.title
        self._sheet, self._mark, self._stack = sheet, decimal_mark or ".", stack
        self._text: Upload | None = None

    def head(self) -> list[str]:
        with _reading():
            return list(islice(self._lines(), HEAD_LINES))

    def chunks(self) -> Iterator[tuple[int, str]]:
        self._text = self._text or self._as_text()
        return self._text.chunks()

    def _as_text(self) -> Upload:
        file = self._stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        size = 0
        with _reading():
            for number, line in enumerate(self._lines()):
                size += file.write(f"{line}\n".encode())
                if size > LARGEST_FILE_BYTES or number >= _MOST_ROWS:
                    raise FileTooLarge(what="The sheet", limit="1,048,576 rows or 512 MB of text")
        return Upload(file, "utf-8")

    def _lines(self) -> Iterator[str]:
        # Some programs declare a wrong size, and openpyxl would stop at it.
        self._sheet.reset_dimensions()
        for row in self._sheet.iter_rows(values_only=True):
            line = io.StringIO()
            csv.writer(line, lineterminator="").writerow(
                [_text(value, self._mark) for value in row]
            )
            yield line.getvalue()


def worksheets(upload: Upload, decimal_mark: str, stack: ExitStack) -> list[Worksheet]:
    import openpyxl

    for part in upload.archive.infolist() if upload.archive else ():
        if part.file_size > LARGEST_HELD_PART_BYTES and not part.filename.startswith(
            "xl/worksheets/"
        ):
            raise FileTooLarge(what="The workbook's store of texts or styles", limit="64 MB")
    with _reading():
        book = openpyxl.load_workbook(
            upload.stream, read_only=True, data_only=True, keep_links=False
        )
        stack.callback(book.close)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return [Worksheet(sheet, decimal_mark, stack) for sheet in visible]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged workbook.
        raise BadArchive(
            cause="it is damaged, or is not a workbook. Save it again as xlsx or CSV"
        ) from error


def _text(value: object, mark: str) -> str:
    match value:
        case None:
            return ""
        case int() | float() if _has_lost_digits(value):
            return f"{value:.{_KEPT_DIGITS - 1}E}".replace(".", mark)
        case float():
            return _number(value).replace(".", mark)
        case datetime():
            return (value + timedelta(milliseconds=500)).isoformat(" ", "seconds")
        case time():
            return _clock(
                value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6
            )
        case timedelta():
            return _clock(value.total_seconds())
    return str(value).replace("\r", " ").replace("\n", " ")


def _has_lost_digits(value: float) -> bool:
    """A spreadsheet keeps 15 digits. Padded with zeros, a longer code would pass for another."""
    if abs(value) < 10**_KEPT_DIGITS:
        return False
    return isinstance(value, float) or not str(abs(value))[_KEPT_DIGITS:].strip("0")


def _number(value: float) -> str:
    """Return the 15 digits that a spreadsheet shows, with a point that can't be for thousands."""
    text = f"{Decimal(f'{value:.15g}'):f}"
    return text + "0" if _COULD_BE_THOUSANDS.fullmatch(text) else text


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"
