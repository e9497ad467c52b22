"""From a delivered file, whatever its format, to arrays of half-hourly reads."""

from billing.metering.formats.files import ParsedFile, first_rows, read_file
from billing.metering.formats.jsonreads import ReadRecord, parse_message, parse_record
from billing.metering.formats.layouts import MAPPABLE_COLUMNS
from billing.metering.formats.meters import Meter
from billing.metering.formats.options import INTERVAL_MINUTES, UNITS, ReadOptions
from billing.metering.formats.rejections import Rejection
from larkspur.core.tables import LARGEST_FILE_BYTES, UnknownColumns, UnreadableFile

__all__ = [
    "INTERVAL_MINUTES",
    "LARGEST_FILE_BYTES",
    "MAPPABLE_COLUMNS",
    "UNITS",
    "Meter",
    "ParsedFile",
    "ReadOptions",
    "ReadRecord",
    "Rejection",
    "UnknownColumns",
    "UnreadableFile",
    "first_rows",
    "parse_message",
    "parse_record",
    "read_file",
]
