"""From meter reads to invoices, market positions and notices."""

from larkspur import moved  # noqa: F401 - it keeps old import paths working
