"""Files for the browser to save and never to run."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from defusedcsv import csv
from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

_CHUNK_CHARACTERS = 64 * 1024


def download(
    content: bytes | memoryview | IO[bytes],
    filename: str,
    content_type: str = "application/octet-stream",
) -> FileResponse:
    file = io.BytesIO(content) if isinstance(content, bytes | memoryview) else content
    return FileResponse(
        file, as_attachment=True, filename=_safe_name(filename), content_type=content_type
    )


def csv_download(
    rows: Iterable[Iterable[Any]], filename: str, *, marked: bool = True
) -> StreamingHttpResponse:
    """Stream the rows, with any cell that a spreadsheet would run as a formula made text.

    A file for other programs than spreadsheets is not `marked`: it has no byte-order mark.
    """
    disposition = content_disposition_header(True, _safe_name(filename))
    return StreamingHttpResponse(
        _csv_chunks(rows, marked),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _csv_chunks(rows: Iterable[Iterable[Any]], marked: bool) -> Iterator[str]:
    # Without the byte-order mark, Excel reads UTF-8 as the machine's legacy code page.
    buffer = io.StringIO()
    buffer.write("\N{BYTE ORDER MARK}" if marked else "")
    writer = csv.writer(buffer)
    for row in rows:
        # defusedcsv looks at the first character only, and spreadsheets skip white space.
        writer.writerow(cell.lstrip() if isinstance(cell, str) else cell for cell in row)
        if buffer.tell() > _CHUNK_CHARACTERS:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _safe_name(filename: str) -> str:
    return re.sub(r"[^\w.()# -]+", "_", filename)[-150:].strip(". ") or "download"
