"""A file's text, unzipped and decoded a piece at a time, within the limits on its size."""

import codecs
import copy
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from larkspur.core.tables.refusals import (
    BadArchive,
    FileTooLarge,
    LineTooLong,
    NotText,
    UnknownEncoding,
    WrongEncoding,
    WrongFormat,
)

LARGEST_FILE_BYTES = 512 * 2**20
LARGEST_UNZIPPED_BYTES = 2 * 2**30
LONGEST_LINE = 65_536
PIECE_BYTES = 2 * 2**20
HEAD_LINES = 100
ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)
_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b\x08": "compressed with gzip",
}
_XML = re.compile(r"\s*<(\?xml|!doctype|html|[\w:.-]+(\s+xmlns|>\s*<))", re.IGNORECASE)


def looks_like_xml(opening: str) -> bool:
    return _XML.match(opening) is not None


class Upload:
    """Each pass keeps its own place in the stream, so one can look ahead while another waits."""

    def __init__(self, stream: IO[bytes], encoding: str) -> None:
        if stream.seek(0, io.SEEK_END) > LARGEST_FILE_BYTES:
            raise FileTooLarge(what="The file", limit="512 MB")
        stream.seek(0)
        self.stream = stream
        self.encoding = encoding or "utf-8"
        self.archive = _open_archive(stream) if stream.read(4) in (b"PK\3\4", b"PK\5\6") else None
        self.member: zipfile.ZipInfo | None = None

    def parts(self) -> list["Upload"]:
        """Return an upload for each file of a zip that holds several, or else this one alone."""
        members = _contents(self.archive) if self.archive and not self.is_workbook else []
        if len(members) < 2:
            return [self]
        parts = [copy.copy(self) for _ in members]
        for part, member in zip(parts, members, strict=True):
            part.member = member
        return parts

    @property
    def is_workbook(self) -> bool:
        return self.archive is not None and "[Content_Types].xml" in self.archive.namelist()

    def text(self) -> Iterator[str]:
        """Yield pieces that may end anywhere, with every kind of line end made a newline."""
        decoder = io.IncrementalNewlineDecoder(_decoder(self.encoding), translate=True)
        line = 1
        for number, piece in enumerate(self._bytes()):
            if not number:
                _require_no_signature(piece)
            try:
                text = decoder.decode(piece, final=not piece)
            except UnicodeError as error:
                line += _line_ends(piece[: getattr(error, "start", 0)])
                raise WrongEncoding(line=line, encoding=self.encoding) from None
            if "\0" in text:
                raise NotText(line=line + text.count("\n", 0, text.index("\0")))
            line += text.count("\n")
            yield text if number else text.removeprefix("\ufeff")

    def chunks(self) -> Iterator[tuple[int, str]]:
        """Yield runs of whole lines, each with the number of its first."""
        line, rest = 1, ""
        for piece in self.text():
            text = rest + piece
            require_short_lines(text, line)
            end = text.rfind("\n") + 1
            if end:
                yield line, text[:end]
            line, rest = line + text.count("\n"), text[end:]
        if rest:
            yield line, rest + "\n"

    def head(self) -> list[str]:
        lines: list[str] = []
        for _, text in self.chunks():
            lines += text.split("\n", HEAD_LINES)[:-1]
            if len(lines) >= HEAD_LINES:
                break
        return lines[:HEAD_LINES]

    def _bytes(self) -> Iterator[bytes]:
        yield from _unzipped(self.archive, self.member) if self.archive else _pieces(self.stream)
        yield b""


def require_short_lines(text: str, line: int) -> None:
    start = 0
    while len(text) - start > LONGEST_LINE:
        end = text.rfind("\n", start, start + LONGEST_LINE + 1)
        if end < 0:
            raise LineTooLong(line=line + text.count("\n", 0, start), limit=LONGEST_LINE)
        start = end + 1


def _require_no_signature(opening: bytes) -> None:
    for signature, name in _SIGNATURES.items():
        if opening.startswith(signature):
            raise WrongFormat(name=name)


def _line_ends(data: bytes) -> int:
    return data.count(b"\n") or data.count(b"\r")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # Codecs such as "zip" have a decoder too, but aren't text.
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise UnknownEncoding(encoding=repr(encoding)) from None


def _pieces(stream: IO[bytes]) -> Iterator[bytes]:
    offset = stream.seek(0)
    while piece := stream.read(PIECE_BYTES):
        offset += len(piece)
        yield piece
        stream.seek(offset)


def _open_archive(stream: IO[bytes]) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(stream)
    except ZIP_FAULTS:
        raise BadArchive(cause="it is damaged or was cut short") from None
    members = archive.infolist()
    if {"mimetype", "content.xml"} <= set(archive.namelist()):
        raise WrongFormat(name="an OpenDocument file (.ods)")
    # The declared sizes can be trusted, because zipfile never reads past them.
    if sum(member.file_size for member in members) > LARGEST_UNZIPPED_BYTES:
        raise FileTooLarge(what="Unzipped, the file", limit="2 GB")
    if any(member.flag_bits & 1 for member in members):
        raise BadArchive(cause="it has a password")
    # zipfile inflates the other methods without a bound on memory.
    if any(
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members
    ):
        raise BadArchive(cause="it is not compressed with Deflate, the usual method")
    return archive


def _contents(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [member for member in archive.infolist() if _is_content(member.filename)]


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo | None) -> Iterator[bytes]:
    members = [member] if member else _contents(archive)
    if len(members) != 1:
        raise BadArchive(
            cause=f"it holds {len(members)} files, and must hold one CSV, NEM12 or JSON file"
        )
    try:
        with archive.open(members[0]) as stream:
            while piece := stream.read(PIECE_BYTES):
                yield piece
    except ZIP_FAULTS:
        raise BadArchive(cause="it is damaged or was cut short") from None


def _is_content(name: str) -> bool:
    return not (name.startswith("__MACOSX/") or name.endswith(("/", ".DS_Store")))
