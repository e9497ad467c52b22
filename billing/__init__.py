"""From meter reads to invoices, market positions and notices."""
