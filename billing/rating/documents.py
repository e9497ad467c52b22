"""A site's reads as a file to hand over: plain CSV, or NEM12. Larkspur reads both back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from itertools import count, groupby

import numpy as np
from django.http import StreamingHttpResponse

from billing.metering.engine.meterdays import Quality
from billing.metering.engine.source_days import MARKET_TIME
from billing.metering.store import reads
from billing.rating.refusals import NoReadsToExport, NotOnMarketHalfHours
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.columns import day_keys, every_key, ints
from larkspur.core.engine.halfhours import Codes, Days, Ints, day_of
from larkspur.core.engine.units import kwh
from larkspur.core.web.downloads import csv_download
from tariffs.models import MeterPoint, Site
from tariffs.queries import horizons
from tariffs.store import reference

FORMATS = {"csv": "CSV", "nem12": "NEM12"}
CSV_COLUMNS = ("site_id", "meter_point_id", "direction", "interval_start", "kwh", "quality")
_HALF_HOUR_SECONDS = 1800
_IN_A_MARKET_DAY = 48
_MARKET_OFFSET_HALF_HOURS = 20
_NEM12_CODE = re.compile(r"([A-Za-z0-9]+)-([A-Z][A-Z0-9])")
# NEM12 wants a method with each of these flags. Providers' are not kept, so the usual is given.
_FLAGS = {
    "missing": "N",
    "actual": "A",
    "estimated": "E52",
    "substitute": "S14",
    "final_substitute": "F14",
}

Row = tuple[object, ...]


@dataclass(frozen=True)
class MeterReads:
    """A meter point's half-hours that have a read, in order. `start` is in seconds since 1970."""

    meter_point: MeterPoint
    exports: bool
    start: Ints
    energy_micro_kwh: Ints
    quality: Codes


def reads_file(site: Site, days: Days, file_format: str) -> StreamingHttpResponse:
    """Return the reads that now count for a site on these days, estimates included."""
    found = _reads_of(site, days)
    if not found:
        raise NoReadsToExport(site=site, days=days)
    name = f"{site.code}-{days.first}-to-{days.last}"
    if file_format == "csv":
        return csv_download(_csv_rows(site, found), f"{name}.csv")
    if any((meter.start % _HALF_HOUR_SECONDS).any() for meter in found):
        raise NotOnMarketHalfHours
    return csv_download(_nem12_rows(site, found, clock.now()), f"{name}.nem12.csv", marked=False)


def _reads_of(site: Site, days: Days) -> list[MeterReads]:
    site_ids, numbers, zone = ints([site.pk]), days.numbers(), clock.zone()
    latest = np.full(len(numbers), horizons.latest())
    members = reference.load(site_ids, days).members(every_key(site_ids, numbers), latest)
    stored = reads.current(day_keys(members.meter, numbers[members.row]))
    day_starts = ints(int(halfhours.day_start(day, zone).timestamp()) for day in days)
    found = []
    for point in MeterPoint.objects.filter(pk__in=members.meter.tolist()).order_by("code"):
        own = np.flatnonzero(members.meter == point.pk)
        place, slot = np.nonzero(stored.quality[own])
        if len(rows := own[place]):
            start = day_starts[members.row[rows]] + slot * _HALF_HOUR_SECONDS
            exports = bool(members.exports[rows[-1]])
            energy, quality = stored.energy[rows, slot], stored.quality[rows, slot]
            found.append(MeterReads(point, exports, start, energy, quality))
    return found


def _csv_rows(site: Site, found: list[MeterReads]) -> Iterator[Row]:
    yield CSV_COLUMNS
    zone = clock.zone()
    for meter in found:
        names = site.code, meter.meter_point.code, "export" if meter.exports else "import"
        columns = meter.start.tolist(), meter.energy_micro_kwh.tolist(), meter.quality.tolist()
        for start, energy, quality in zip(*columns, strict=True):
            stamp = datetime.fromtimestamp(start, zone).isoformat()
            yield *names, stamp, f"{kwh(energy):f}", Quality(quality).word


def _nem12_rows(site: Site, found: list[MeterReads], now: datetime) -> Iterator[Row]:
    made = now.astimezone(MARKET_TIME)
    yield 100, "NEM12", f"{made:%Y%m%d%H%M}", "LARKSPUR", ""
    channels = _channels(site, found)
    for meter, (nmi, suffix) in zip(found, channels, strict=True):
        configuration = "".join(other for at, other in channels if at == nmi)
        serial = "" if meter.meter_point.code == f"{nmi}-{suffix}" else meter.meter_point.code
        yield 200, nmi, configuration, suffix, suffix, "", serial, "kWh", 30, ""
        for day, energy, quality in _market_days(meter):
            yield from _day_rows(day, energy, quality, f"{made:%Y%m%d%H%M%S}")
    yield (900,)


def _channels(site: Site, found: list[MeterReads]) -> list[tuple[str, str]]:
    """Return each meter point's NMI and suffix: from its code, or else from its site's."""
    letters = ["B" if meter.exports else "E" for meter in found]
    matches = [_NEM12_CODE.fullmatch(meter.meter_point.code) for meter in found]
    own = [
        (match[1], match[2]) if match and match[2][0] == letter else None
        for match, letter in zip(matches, letters, strict=True)
    ]
    nmi = re.sub("[^A-Za-z0-9]", "", site.code) or f"SITE{site.pk}"
    channels: list[tuple[str, str]] = []
    for channel, letter in zip(own, letters, strict=True):
        candidates = ((nmi, letter + np.base_repr(number, 36)) for number in count(1))
        channels.append(channel or next(c for c in candidates if c not in [*own, *channels]))
    return channels


def _market_days(meter: MeterReads) -> Iterator[tuple[date, list[int], list[int]]]:
    """Yield the energy and quality of each market day, which runs on UTC+10 all year."""
    half_hour = meter.start // _HALF_HOUR_SECONDS + _MARKET_OFFSET_HALF_HOURS
    day, slot = np.divmod(half_hour, _IN_A_MARKET_DAY)
    days, row = np.unique(day, return_inverse=True)
    energy, quality = np.zeros((2, len(days), _IN_A_MARKET_DAY), np.int64)
    energy[row, slot], quality[row, slot] = meter.energy_micro_kwh, meter.quality
    return zip(map(day_of, days.tolist()), energy.tolist(), quality.tolist(), strict=True)


def _day_rows(day: date, energy: list[int], quality: list[int], updated: str) -> Iterator[Row]:
    """Yield a day's 300 row and, if its quality varies, a 400 row for each run of one quality."""
    flags = (_FLAGS[Quality(each).word] for each in quality)
    runs = [(flag, len(list(run))) for flag, run in groupby(flags)]
    values = (f"{kwh(each):f}" for each in energy)
    whole_day = runs[0][0] if len(runs) == 1 else "V"
    yield 300, f"{day:%Y%m%d}", *values, *_with_reason(whole_day), updated, ""
    last = 0
    for flag, length in runs if len(runs) > 1 else ():
        yield 400, last + 1, (last := last + length), *_with_reason(flag)


def _with_reason(flag: str) -> tuple[str, str, str]:
    """Return a flag with its reason code and description, which a substitute must have."""
    return (flag, "0", "Substitute") if flag[0] in "SF" else (flag, "", "")
