"""NEM12, the Australian market's format for interval data."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from billing.metering.formats.gathering import Gathering
from billing.metering.formats.meters import EXPORT, EXPORT_SUFFIX, IMPORT, checked_code
from billing.metering.formats.nem12days import Chunk, DayTable
from billing.metering.formats.nem12rows import VARIABLE, Channel, Day, is_count, parse_day
from billing.metering.formats.options import DAY_SECONDS, INTERVAL_MINUTES, Unit, unit_named
from billing.metering.formats.refusals import BadNem12, NoReads, bad_length
from larkspur.core.tables.refusals import Unparsed, quoted
from larkspur.core.tables.uploads import Upload
from larkspur.core.threads import in_parallel

VALUES_AT_ONCE = 100_000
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
    reader = _Reader(file, separator)
    for pieces in in_parallel(DayTable.intervals, reader.tables(in_parallel(Chunk.of, chunks))):
        for piece in pieces:
            file.add(piece)
    reader.finish()


def _tidied(text: str, separator: str) -> str:
    """Return a row as the specification has it, undoing padding and a spreadsheet's quotes."""
    is_bare = '"' not in text and " " not in text and "\t" not in text
    if separator == "," and (is_bare or not re.search(r'["\t]|^ | $|, | ,', text)):
        return text
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return ",".join(cell.strip().replace(",", ".") for cell in cells)


class _Kind(NamedTuple):
    """What a 200 row says that many share. Its rivals are suffixes that measure the same energy."""

    suffix: str
    listed: str
    minutes: int
    unit: Unit | None
    stronger_rivals: list[str]
    weaker_rivals: list[str]


@lru_cache(maxsize=1024)
def _kind(listed: str, suffix: str, unit: str, minutes: str) -> _Kind:
    suffix = checked_code(suffix.upper(), "NMI suffix")
    if not (is_count(minutes) and int(minutes)):
        raise Unparsed(f"the 200 row's interval length is {quoted(minutes)}, not minutes")
    letter, element = suffix[0], suffix[1:]
    stronger = [rival + element for rival in _GIVES_WAY_TO.get(letter, "")]
    weaker = [rival + element for rival, others in _GIVES_WAY_TO.items() if letter in others]
    return _Kind(suffix, listed.upper(), int(minutes), unit_named(unit), stronger, weaker)


class _Reader:
    """Goes through the rows in order, since each 300 row belongs to the 200 row before it."""

    def __init__(self, file: Gathering, separator: str) -> None:
        self._file, self._separator = file, separator
        self._header_line = self._last_line = 0
        self._begun = self._any_day = False
        self._channel: Channel | None = None
        self._day: Day | None = None
        self._days: list[Day] = []
        self._in_doubt: dict[str, int] = {}

    def tables(self, chunks: Iterable[Chunk]) -> Iterator[DayTable]:
        """Yield the file's 300 rows, some at a time, with their values still to be read."""
        waiting, values = [], 0
        for chunk in chunks:
            waiting += [self._take_chunk(chunk), self._ended_days()]
            values += sum(int(table.facts.count.sum()) for table in waiting[-2:])
            if 2 * values >= VALUES_AT_ONCE:
                yield from DayTable.in_pieces(waiting, VALUES_AT_ONCE)
                waiting, values = [], 0
        self._end_day()
        yield from DayTable.in_pieces([*waiting, self._ended_days()], VALUES_AT_ONCE)

    def _take_chunk(self, chunk: Chunk) -> DayTable:
        channels = []
        for place, count in chunk.steps:
            text, line = chunk.lines[place], chunk.first_line + place
            try:
                if count:
                    channels.append(self._channel_of_run(text, line, count))
                else:
                    self._take(_tidied(text, self._separator), line)
            except Unparsed as fault:
                raise BadNem12(line=line, cause=fault.cause) from None
        self._last_line = chunk.first_line + len(chunk.lines) - 1
        return chunk.table(channels)

    def _channel_of_run(self, first_row: str, line: int, count: int) -> Channel:
        """Return the channel of some ordinary 300 rows, each of so many values."""
        self._end_day()
        channel, self._any_day = self._channel, True
        if not channel or self._separator != "," or count != DAY_SECONDS // 60 // channel.minutes:
            # Read by itself, the row says what is wrong with it.
            self._take(_tidied(first_row, self._separator), line)
            raise Unparsed(f"the 300 row has {count} values, which doesn't fit its 200 row")
        return channel

    def _take(self, text: str, line: int) -> None:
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

    def finish(self) -> None:
        if self._header_line:
            raise BadNem12(line=self._last_line, cause=_CUT_SHORT.format(self._header_line))
        if not self._any_day:
            raise NoReads
        if self._in_doubt and (unread := self._file.meter_list.not_named(self._in_doubt)):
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
                self._channel = self._open_channel(fields + [""] * (9 - len(fields)), line)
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
        nmi, kind = (
            checked_code(fields[1], "NMI"),
            _kind(fields[2], fields[4], fields[7], fields[8]),
        )
        suffix, listed, minutes, unit, _, _ = kind
        code = f"{nmi}-{suffix}"
        if why := self._why_skipped(nmi, kind):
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
        self._file.suffixes.add(suffix)
        meter = self._file.meter_list.number(code, nmi, _DIRECTIONS[suffix[0]])
        if suffix[0] != "N":
            return Channel(minutes, meter, unit.shift)
        self._file.note(f"Channel {suffix} is net: its negative values were read as export.")
        export = self._file.meter_list.number(code + EXPORT_SUFFIX, nmi, EXPORT)
        return Channel(minutes, meter, unit.shift, export)

    def _why_skipped(self, nmi: str, kind: _Kind) -> str:
        """Say why a channel isn't read, if it isn't. No energy may be read from two of them."""
        meters = self._file.meter_list
        if kind.suffix[0] not in _DIRECTIONS:
            return "only import and export at the billing meter are read"
        for rival in kind.stronger_rivals:
            if rival in re.findall("..", kind.listed) or meters.has(f"{nmi}-{rival}"):
                return f"{rival} measures the same energy"
        for rival in kind.weaker_rivals:
            if rival in self._file.suffixes and meters.has(f"{nmi}-{rival}"):
                raise Unparsed(
                    f"{kind.suffix} and {rival} of {nmi} measure the same energy, and the "
                    f"configuration of {rival} doesn't list {kind.suffix}"
                )
        return ""

    def _end_day(self) -> None:
        day, self._day = self._day, None
        if day is None:
            return
        if day.flag == VARIABLE and day.covered != day.count:
            cause = f"the 400 rows of this V day cover {day.covered} of its {day.count} intervals"
            raise BadNem12(line=day.line, cause=cause)
        self._days.append(day)

    def _ended_days(self) -> DayTable:
        days, self._days = self._days, []
        return DayTable.of(days)
