"""The one reader of tables, from CSV (plain or zipped) or xlsx, as people really save them.

COLUMNS = [Column("day", aliases=("date",)), Column("note", required=False)]

with read_table(stream, COLUMNS, TableOptions(zone=zone)) as table:
    for row in table.rows():        # small sheets
        row.line, row.day("day"), row.text("note")
    for batch in table.batches():   # large files, in arrays
        batch.lines, batch.days("day"), batch.texts("note")
    table.ignored_columns           # to be named to whoever sent the file
"""

from larkspur.core.tables.batches import Batch, Row
from larkspur.core.tables.cells import Cells
from larkspur.core.tables.headers import Column, first_rows
from larkspur.core.tables.options import TableOptions
from larkspur.core.tables.refusals import BadValue, UnknownColumns, UnreadableFile
from larkspur.core.tables.table import Table, read_table
from larkspur.core.tables.uploads import LARGEST_FILE_BYTES

__all__ = [
    "LARGEST_FILE_BYTES",
    "BadValue",
    "Batch",
    "Cells",
    "Column",
    "Row",
    "Table",
    "TableOptions",
    "UnknownColumns",
    "UnreadableFile",
    "first_rows",
    "read_table",
]
