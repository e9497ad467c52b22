"""An audit's file and batches, kept in PostgreSQL so that workers share no disk."""

import io
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from billing.metering import files
from larkspur.core.arrays import execute
from replays.audits.exports import Rows
from replays.audits.models import Audit, Piece


def keep_file(audit: Audit, file: IO[bytes]) -> None:
    for chunk in files.chunks(file):
        _keep(audit, chunk, of_file=True)


def opened(audit: Audit) -> IO[bytes]:
    """The file as it was uploaded. The caller closes it."""
    file = TemporaryFile()  # noqa: SIM115
    for piece in audit.pieces.filter(of_file=True).order_by("id").values_list("id", flat=True):
        file.write(files.load(Piece, piece))
    file.seek(0)
    return file


def stage(audit: Audit, rows: Rows) -> int:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **rows.arrays())
    return _keep(audit, buffer.getvalue(), of_file=False)


def unstage(piece: int) -> Rows:
    rows = Rows(**np.load(io.BytesIO(files.load(Piece, piece))))
    Piece.objects.filter(pk=piece).delete()
    return rows


def _keep(audit: Audit, data: bytes, *, of_file: bool) -> int:
    (piece,) = execute(
        """INSERT INTO audits_piece (audit_id, of_file, size_bytes, data)
           VALUES (%(audit)s, %(of_file)s, %(size)s, %(data)b) RETURNING id""",
        {"audit": audit.pk, "of_file": of_file, "size": len(data), "data": files.compressed(data)},
    )
    return int(piece)
