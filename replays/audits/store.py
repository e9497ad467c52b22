"""An audit's file and batches, kept in PostgreSQL so that workers share no disk."""

from typing import IO

from larkspur.core import chunked
from replays.audits.engine import Rows
from replays.audits.models import Audit, Piece


def keep_file(audit: Audit, file: IO[bytes]) -> None:
    chunked.save_file(Piece, file, audit_id=audit.pk, of_file=True)


def opened(audit: Audit) -> IO[bytes]:
    """Return a temporary copy of the uploaded file, for the caller to close."""
    return chunked.open_file(audit.pieces.filter(of_file=True))


def stage(audit: Audit, rows: Rows) -> int:
    return chunked.save(Piece, chunked.packed(rows.arrays()), audit_id=audit.pk, of_file=False)


def unstage(piece: int) -> Rows:
    rows = Rows(**chunked.unpacked(chunked.load(Piece, piece)))
    Piece.objects.filter(pk=piece).delete()
    return rows
