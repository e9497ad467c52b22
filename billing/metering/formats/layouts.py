"""What the headers of a table of reads say: which column is which, and in what unit."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo
from typing import IO

from billing.metering.formats.gathering import Gathering
from billing.metering.formats.options import Layout, ReadOptions, Unit, unit_named
from billing.metering.formats.refusals import UnclearUnit
from larkspur.core.tables import Column, Table
from larkspur.core.tables.headers import head_rows, simplified
from larkspur.core.tables.options import DAY_FIRST
from larkspur.core.tables.refusals import BadRow, quoted

MAPPABLE_COLUMNS = {
    "meter_point_id": "Meter point",
    "interval_start": "Start of the interval",
    "interval_end": "End of the interval",
    "date": "Date, where it has a column of its own",
    "kwh": "Energy or average power",
    "export_kwh": "Export, where it has a column of its own",
    "unit": "Unit, where a column gives it",
    "interval_minutes": "Interval length, in minutes",
    "quality": "Quality (actual or estimated)",
    "site_id": "Site",
    "meter_channel": "Channel, where one meter has several",
    "direction": "Direction (import or export)",
}

_OF = "(interval|period|read|reading|halfhour|hh|local|utc)?"
_WHEN = "(datetime|time|timestamp|at)?(utc|gmt|local|localtime)?"
_WORDS = (
    "(energy|consumption|consumed|usage|used|import|imported|export|exported|delivered|power|demand"
    "|load|average|avg|mean|active|value|read|interval|quantity|in|net|grid|hh|perhalfhour)*"
)
EXPORT_HEADER = "export(ed)?|generation|generated|feedin"
_METER_ALIASES = (
    "meter_point",
    "meter_point_code",
    "mpan",
    "lclid",
    "nmi",
    "mprn",
    "meter_id",
    "meter",
    "meter_number",
)
COLUMNS = [
    Column("meter_point_id", (*_METER_ALIASES, "customer")),
    Column("interval_start", (), False, f"{_OF}(start|starting|begin|beginning|from){_OF}{_WHEN}"),
    Column("interval_end", (), False, f"{_OF}(end|ending|to){_OF}{_WHEN}"),
    Column("timestamp", ("datetime", "tstp", "time"), False, f"(?=.*time){_OF}{_WHEN}"),
    Column(
        "date",
        ("day", "read_date", "reading_date", "interval_date", "start_date"),
        False,
        "(consumption|usage|settlement)date",
    ),
    Column("export_kwh", (), False, f"{_WORDS}(solar)?({EXPORT_HEADER}){_WORDS}[km]?wh?{_WORDS}"),
    Column("kwh", (), False, f"{_WORDS}[km]?wh{_WORDS}"),
    Column("kw", (), False, f"{_WORDS}(k?w|watts){_WORDS}"),
    Column("value", ("consumption", "usage", "energy", "quantity", "power"), False),
    Column("unit", ("units", "uom", "unit_of_measure"), False),
    Column("interval_minutes", ("interval_length", "duration"), False),
    Column("quality", ("read_quality", "quality_flag", "row_quality"), False),
    Column("site_id", ("site", "site_code"), False),
    Column("meter_channel", ("consumption_category", "nmi_suffix"), False),
    Column("direction", ("con_gen", "import_export", "flow_direction"), False),
    Column("estimated", ("is_estimated", "estimated_flag"), False),
]

# Headers that mark a published layout whose values are kWh, though its files don't say so.
_IN_KWH = {"consumptioncategory", "congen", "profilereadvalue"}
MARKET_TIME = timezone(timedelta(hours=10))
_UNIT_AT_END = re.compile(f".*?(?P<unit>[kmg]?wh|kw|watts){_WORDS}|{_WORDS}(?P<watts>w){_WORDS}")
_UNIT_ALONE = re.compile(r"(?<![a-z])([kmg]?w(?:/?h)?|k?var?h?)(?![a-z])")
# Half of "k Wh" or "kW·h" is a unit too, and would be out by a thousand or by two.
_UNIT_SPELLINGS = {
    r"kilo[ -]?watts?": "kw",
    r"mega[ -]?watts?": "mw",
    r"giga[ -]?watts?": "gw",
    r"(?<![a-z])watts?": "w",
    r"(?<![a-z])([kmg])[\W_]+(?=wh?(?![a-z]))": r"\1",
    r"(?<![a-z])([kmg]?w)[ _.*·⋅-]*(?:h|hrs?|hours?)(?![a-z])": r"\1h",
}


def layout_for(stream: IO[bytes], options: ReadOptions) -> Layout:
    """Return the mapping that was made for this file's headers, or else the source's settings.

    A unit that was set along with columns applies only to files that have those columns.
    """
    rows = head_rows(stream, options.for_table) if options.layouts or options.columns else []
    for layout in options.layouts:
        if any(map(layout.fits, rows)):
            return layout
    named = {simplified(header) for header in options.columns.values() if header[:1] != "#"}
    fits = not named or any(named <= set(map(simplified, row)) for row in rows)
    unit = options.unit if fits else ""
    return Layout(columns=options.columns, unit=unit, net_values=options.net_values)


def is_known_to_be_in_kwh(table: Table) -> bool:
    return not _IN_KWH.isdisjoint(map(simplified, table.header.cells))


def apply_conventions(table: Table, file: Gathering) -> None:
    """Apply what the publishers of well-known layouts say of them outside the files."""
    meter_header = simplified(table.header_of("meter_point_id"))
    if meter_header == "lclid":
        table.stamps.zone = _standard_time(file.options.source_zone, file.options.now)
        file.note(f"Low Carbon London stamps ignore clock changes: read as {table.stamps.zone}.")
    if meter_header == "nmi" and simplified(table.header_of("direction")) == "congen":
        table.stamps.zone, table.stamps.usual_order = MARKET_TIME, DAY_FIRST
        file.note("This layout is in Australian market time all year: read as UTC+10.")
    if simplified(table.header_of("meter_channel")) == "consumptioncategory":
        table.stamps.usual_order = DAY_FIRST
    elif meter_header == "customer" and "meter_point_id" not in file.options.columns:
        # Only in Ausgrid's layout does a customer stand for a meter.
        if not file.options.meter_point:
            raise table.header.unknown(["meter_point_id"])
        del table.places["meter_point_id"]


def value_column(table: Table, file: Gathering) -> str:
    """Return the column of values.

    Energy is preferred to power. A header such as "Value" needs its unit from elsewhere.
    """
    has_unit = file.options.unit or table.has("unit")
    last_resort = ("value" if has_unit else "") if table.has("value") else "export_kwh"
    names = [name for name in ("kwh", "kw", last_resort) if table.has(name)]
    return names[0] if names else ""


def unit_of(table: Table, name: str, file: Gathering) -> Unit | None:
    """Return the source's unit, else the one in the column's header."""
    header = table.header_of(name)
    word = file.options.unit or _unit_word(header)
    if word and not unit_named(word):
        cause = f"the unit of {quoted(header)} is not kWh, Wh, MWh, kW or W"
        raise BadRow(line=table.header.line, cause=cause)
    return unit_named(word)


def stated_unit(table: Table, name: str, layout: Layout, file: Gathering) -> Unit | None:
    """Return the unit of a column. A setting overrides its header only if it was made for it."""
    unit, header = unit_of(table, name, file), table.header_of(name)
    in_header = unit_named(_unit_word(header))
    if in_header and in_header != unit and not (layout.headers or name in layout.columns):
        cause = f"the header {quoted(header)} and the source's unit, {layout.unit}, disagree"
        raise UnclearUnit(line=table.header.line, cause=cause)
    return unit


def _unit_word(header: str) -> str:
    header = unicodedata.normalize("NFKC", header).casefold()
    for spelling, symbol in _UNIT_SPELLINGS.items():
        header = re.sub(spelling, symbol, header)
    if alone := _UNIT_ALONE.findall(header):
        return str(max(alone, key=len))
    match = _UNIT_AT_END.fullmatch(simplified(header)[:100])
    return (match["unit"] or match["watts"]).replace("watts", "w") if match else ""


def _standard_time(zone: tzinfo, now: datetime) -> timezone:
    seasons = (datetime(now.year, month, 1, tzinfo=zone) for month in (1, 7))
    return timezone(min(season.utcoffset() or timedelta() for season in seasons))
