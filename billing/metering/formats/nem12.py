"""NEM12, the Australian market's format for interval data."""

import csv
import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from billing.metering.formats.gathering import Gathering
from billing.metering.formats.intervals import Intervals, one_side
from billing.metering.formats.meters import EXPORT, EXPORT_SUFFIX, IMPORT, checked_code
from billing.metering.formats.nem12rows import VARIABLE, Channel, Day, is_count, parse_day
from billing.metering.formats.options import INTERVAL_MINUTES, unit_named
from billing.metering.formats.refusals import BadNem12, NoReads, bad_length
from larkspur.core.tables import Cells
from larkspur.core.tables.numbers import NumberReader
from larkspur.core.tables.refusals import Unparsed, quoted
from larkspur.core.tables.uploads import Upload

VALUES_AT_ONCE = 200_000
# A 100 or 200 row is known anywhere, even below a title. Other rows only as the file's first.
_OPENING = re.compile(
    r'^ *"?(?:100"? *([,;\t]) *"?NEM\d|200"? *([,;\t]).*\n+"?300"? *\2 *"?\d{8}\b)'
    r'|\A[\s,;]*+"?[2-59]00"? *([,;\t])',
    re.IGNORECASE | re.MULTILINE,
)
_OPENING_LENGTH = 8192
_RECORD = re.compile(r"[1-59]00(,|$)")
# A suffix's first letter says what it measures. E and B are the master meter's, D and A the means
# of master and check meter, and N is E less B. C and F are the check meter's, and are not billed.
_DIRECTIONS = {"E": IMPORT, "D": IMPORT, "N": IMPORT, "B": EXPORT, "A": EXPORT}
_GIVES_WAY_TO = {"D": "E", "A": "B", "N": "EBDA"}
_ACTIVE_ENERGY = "ABCDEFN"
_CUT_SHORT = "there is no 900 row to end the data begun on line {}, so it may have been cut short"


def nem12_separator(opening: str) -> str:
    """Return the separator, if a file that opens like this is NEM12."""
    match = _OPENING.search(opening[:_OPENING_LENGTH])
    return match[1] or match[2] or match[3] if match else ""


def gather_nem12(upload: Upload, separator: str, file: Gathering) -> None:
    gather_nem12_lines(upload.chunks(), separator, file)


def gather_nem12_lines(chunks: Iterable[tuple[int, str]], separator: str, file: Gathering) -> None:
    """Read NEM12 from runs of whole lines, each with the number of its first."""
    reader, line = _Reader(file), 0
    for first_line, chunk in chunks:
        plain = separator == "," and not any(mark in chunk for mark in '" \t')
        for line, text in enumerate(chunk[:-1].split("\n"), first_line):
            try:
                reader.take(text if plain else _tidied(text, separator), line)
            except Unparsed as fault:
                raise BadNem12(line=line, cause=fault.cause) from None
    reader.finish(line)


def _tidied(text: str, separator: str) -> str:
    """Return a row as the specification has it, undoing padding and a spreadsheet's quotes."""
    if separator == "," and not re.search(r'["\t]|^ | $|, | ,', text):
        return text
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return ",".join(cell.strip().replace(",", ".") for cell in cells)


class _Reader:
    def __init__(self, file: Gathering) -> None:
        self._file = file
        self._header_line = self._values_waiting = 0
        self._begun = self._any_day = False
        self._channel: Channel | None = None
        self._day: Day | None = None
        self._waiting: list[Day] = []
        self._in_doubt: dict[str, int] = {}

    def take(self, text: str, line: int) -> None:
        if text.startswith("300,"):
            self._end_day()
            if self._channel is None:
                raise Unparsed("the 300 row has no 200 row before it to name its meter")
            self._day, self._any_day = parse_day(text, line, self._channel), True
        elif text.startswith("400,"):
            if self._day is None:
                raise Unparsed("the 400 row has no 300 row before it")
            self._day.add_range(text.split(","))
        elif text.strip(",") and (self._begun or _RECORD.match(text)):
            self._begun = True
            self._end_day()
            self._take_other(text.lstrip("\ufeff").split(","), line)

    def finish(self, last_line: int) -> None:
        self._end_day()
        self._flush()
        if self._header_line:
            raise BadNem12(line=last_line, cause=_CUT_SHORT.format(self._header_line))
        if not self._any_day:
            raise NoReads
        if self._in_doubt and (
            unread := self._in_doubt.keys() - self._file.meter_list.site_codes()
        ):
            nmi = min(unread, key=self._in_doubt.__getitem__)
            cause = f"{nmi} has no usable channel of import or export (E, B, D, A or N)"
            raise BadNem12(line=self._in_doubt[nmi], cause=cause)

    def _take_other(self, fields: list[str], line: int) -> None:
        match fields[0]:
            case "100":
                self._begin(fields, line)
            case "200":
                if not self._header_line:
                    self._file.note(
                        "The data has no 100 header row, as in many portals' downloads."
                    )
                self._channel = self._open_channel([*fields, *[""] * 9], line)
            case "900":
                self._header_line, self._channel = 0, None
            case "500":
                pass
            case other if other.startswith("#"):
                pass
            case other:
                raise Unparsed(
                    f"the row begins {quoted(other)}, not 100, 200, 300, 400, 500 or 900"
                )

    def _begin(self, fields: list[str], line: int) -> None:
        if self._header_line:
            raise Unparsed(_CUT_SHORT.format(self._header_line))
        if (version := "".join(fields[1:2])).upper() != "NEM12":
            raise Unparsed(f"the header says {quoted(version)}, and only NEM12 has interval reads")
        self._header_line, self._channel = line, None

    def _open_channel(self, fields: list[str], line: int) -> Channel:
        nmi, listed, suffix = checked_code(fields[1], "NMI"), fields[2].upper(), fields[4].upper()
        code = checked_code(f"{nmi}-{checked_code(suffix, 'NMI suffix')}", "meter point's code")
        if not (is_count(fields[8]) and int(fields[8])):
            raise Unparsed(f"the 200 row's interval length is {quoted(fields[8])}, not minutes")
        minutes, unit = int(fields[8]), unit_named(fields[7])
        if why := self._why_skipped(nmi, suffix, listed):
            self._file.note(f"Channel {suffix} was skipped: {why}.")
            # Reactive energy often comes in a file of its own, apart from the other channels.
            if suffix[0] in _ACTIVE_ENERGY or not _DIRECTIONS.keys() & set(listed[::2]):
                self._in_doubt.setdefault(nmi, line)
            return Channel(minutes)
        if minutes not in INTERVAL_MINUTES:
            raise bad_length(line, minutes)
        if unit is None or unit.is_power:
            raise Unparsed(f"the unit of {code} is {quoted(fields[7])}, expected Wh, kWh or MWh")
        if suffix not in listed:
            self._file.note(f"Channel {suffix} of {nmi} is not in that NMI's configuration.")
        meter = self._file.meter_list.number(code, nmi, _DIRECTIONS[suffix[0]])
        if suffix[0] != "N":
            return Channel(minutes, meter, unit.shift)
        self._file.note(f"Channel {suffix} is net: its negative values were read as export.")
        export = self._file.meter_list.number(code + EXPORT_SUFFIX, nmi, EXPORT)
        return Channel(minutes, meter, unit.shift, export)

    def _why_skipped(self, nmi: str, suffix: str, listed: str) -> str:
        """Say why a channel isn't read, if it isn't. No energy may be read from two of them."""
        letter, element, meters = suffix[0], suffix[1:], self._file.meter_list
        if letter not in _DIRECTIONS:
            return "only import and export at the billing meter are read"
        for rival in _GIVES_WAY_TO.get(letter, ""):
            if rival + element in re.findall("..", listed) or meters.has(f"{nmi}-{rival}{element}"):
                return f"{rival}{element} measures the same energy"
        for rival, stronger in _GIVES_WAY_TO.items():
            if letter in stronger and meters.has(f"{nmi}-{rival}{element}"):
                raise Unparsed(
                    f"{suffix} and {rival}{element} of {nmi} measure the same energy, and the "
                    f"configuration of {rival}{element} doesn't list {suffix}"
                )
        return ""

    def _end_day(self) -> None:
        day, self._day = self._day, None
        if day is None:
            return
        if day.flag == VARIABLE and day.covered != day.count:
            cause = f"the 400 rows of this V day cover {day.covered} of its {day.count} intervals"
            raise BadNem12(line=day.line, cause=cause)
        if day.channel.meter is not None:
            self._waiting.append(day)
            self._values_waiting += day.count
        if self._values_waiting >= VALUES_AT_ONCE:
            self._flush()

    def _flush(self) -> None:
        for shift in {day.channel.shift for day in self._waiting}:
            days = [day for day in self._waiting if day.channel.shift == shift]
            if plain := [day for day in days if day.channel.export_meter is None]:
                self._file.add(_intervals(plain, shift))
            if net := [day for day in days if day.channel.export_meter is not None]:
                self._file.add(_intervals(net, shift, IMPORT))
                self._file.add(_intervals([_as_export(day) for day in net], shift, EXPORT))
        self._waiting, self._values_waiting = [], 0


def _as_export(day: Day) -> Day:
    return replace(day, channel=replace(day.channel, meter=day.channel.export_meter))


def _intervals(days: list[Day], shift: int, net_side: str = "") -> Intervals:
    import pyarrow as pa
    import pyarrow.compute as pc

    facts = [
        (d.count, d.line, d.channel.meter, d.start, d.channel.minutes * 60, d.version, d.grade)
        for d in days
    ]
    counts, line, meter, start, seconds, version, grade = np.array(facts, np.int64).T
    offsets = np.cumsum(counts) - counts
    origin = np.repeat(start - offsets * seconds, counts)
    line, meter, seconds, version = (np.repeat(a, counts) for a in (line, meter, seconds, version))
    grade = np.repeat(grade.astype(np.uint8), counts)
    for day, offset in zip(days, offsets.tolist(), strict=True):
        for first, end, range_grade in day.ranges:
            grade[offset + first : offset + end] = range_grade
    texts = pc.split_pattern(pa.array([day.values for day in days], pa.string()), ",").flatten()
    amounts = NumberReader(".").amounts(Cells.of("of values", texts, line), shift)
    amounts = one_side(amounts, net_side)
    stamp = origin + np.arange(len(origin)) * seconds
    return Intervals.of(
        amounts, grade=grade, meter=meter, stamp=stamp, seconds=seconds, version=version, line=line
    )
