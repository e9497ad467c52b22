"""The benchmark's sites and reads, from a fixed seed, and the files that carry them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from larkspur.core.engine.halfhours import Days, Ints
from tariffs.engine.new_sites import NewCustomer, NewMeterPoint, NewSite

Text = NDArray[np.uint8]

CHANNELS = ("E1", "E2")
NODES = 20
FILE_BYTES = 400_000_000
_METER_DAYS_AT_ONCE = 6000
_ONE_LARGE_SITE_IN = 200


def site_code(number: int) -> str:
    return f"N{number:09}"


@dataclass(frozen=True)
class Population:
    """Sites with an import meter point a channel. Periods of one length have the same reads."""

    size: int
    channels: tuple[str, ...] = CHANNELS

    def half_hours(self, days: Days) -> int:
        return self.size * len(self.channels) * len(days) * 48

    def sites(self, plan: str, first_day: date) -> Iterator[NewSite]:
        for number in range(self.size):
            code = site_code(number)
            meters = [NewMeterPoint(f"{code}-{channel}") for channel in self.channels]
            customer = NewCustomer(f"C{number}", f"Customer {number}", f"c{number}@example.com")
            yield NewSite(code, f"NODE-{number % NODES}", plan, first_day, meters, customer)

    def reads(self, days: Days) -> Iterator[tuple[range, Ints]]:
        """Yield, for some sites at a time, Wh by site, channel, day and half-hour."""
        step = max(_METER_DAYS_AT_ONCE // len(self.channels) // len(days), 1)
        for first in range(0, self.size, step):
            sites = range(first, min(first + step, self.size))
            most_wh = np.where(np.array(sites) % _ONE_LARGE_SITE_IN, 3000, 10_000)
            shape = (len(sites), len(self.channels), len(days), 48)
            random = np.random.default_rng(first)
            yield sites, random.integers(0, most_wh[:, None, None, None], shape)

    def nem12(self, days: Days, folder: Path) -> list[Path]:
        def blocks() -> Iterator[Text]:
            starts = _text([f"300,{day:%Y%m%d}" for day in days])
            for sites, wh in self.reads(days):
                values = _joined(_text([","]), _kwh(wh)).reshape(*wh.shape[:3], -1)
                rows = _joined(starts, values, _text([f"A,,,{days.last:%Y%m%d}235959,\n"], ","))
                listed = "".join(self.channels)
                heads = self._by_meter(sites, "200,{0}," + listed + ",{1},{1},N1,M1,kWh,30,\n")
                yield _joined(heads, rows.reshape(*wh.shape[:2], -1))

        header = f"100,NEM12,{days.last:%Y%m%d}2359,MDP,RETAILER\n"
        return _write(folder / f"{days.first}-nem12", header, blocks(), "900\n")

    def plain_csv(self, days: Days, folder: Path) -> list[Path]:
        times = [f"{slot // 2:02}:{slot % 2 * 30:02}:00+10:00," for slot in range(48)]
        stamps = _text([f"{day}T{time}" for day in days for time in times])
        lines = self._lines(days, "{0}-{1},", stamps)
        return _write(folder / f"{days.first}-plain", "meter_point_id,interval_start,kwh\n", lines)

    def for_peers(self, days: Days, folder: Path) -> list[Path]:
        """Write the reads for the peers, with each one's site, day and half-hour worked out."""
        stamps = _text([f"{day:03},{slot:02}," for day in range(len(days)) for slot in range(48)])
        return _write(folder / "reads", "", self._lines(days, "{0},{1},", stamps))

    def _lines(self, days: Days, meter: str, stamps: Text) -> Iterator[Text]:
        for sites, wh in self.reads(days):
            values = _kwh(wh.reshape(*wh.shape[:2], -1))
            yield _joined(self._by_meter(sites, meter)[:, :, None], stamps, values, _text(["\n"]))

    def _by_meter(self, sites: range, template: str) -> Text:
        lines = [template.format(site_code(n), channel) for n in sites for channel in self.channels]
        return _text(lines).reshape(len(sites), len(self.channels), -1)


def _text(strings: Sequence[str], before: str = "") -> Text:
    """Return strings of one length, as rows of bytes."""
    joined = "".join(before + string for string in strings).encode()
    return np.frombuffer(joined, np.uint8).reshape(len(strings), -1)


_KWH = _text([f"{wh // 1000}.{wh % 1000:03}" for wh in range(10_000)])


def _kwh(wh: Ints) -> Text:
    return _KWH[wh]


def _joined(*parts: Text) -> Text:
    rows = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
    return np.concatenate([np.broadcast_to(p, (*rows, p.shape[-1])) for p in parts], axis=-1)


def _write(stem: Path, header: str, blocks: Iterator[Text], trailer: str = "") -> list[Path]:
    """Write as few files as the limit on an upload allows."""
    paths: list[Path] = []
    for block in blocks:
        if not paths or paths[-1].stat().st_size > FILE_BYTES:
            paths.append(stem.with_name(f"{stem.name}-{len(paths)}.csv"))
            paths[-1].write_text(header)
        _append(paths[-1], block.tobytes())
    for path in paths:
        _append(path, trailer.encode())
    return paths


def _append(path: Path, content: bytes) -> None:
    with path.open("ab") as file:
        file.write(content)
