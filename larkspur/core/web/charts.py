"""What `{% chart %}` draws. Positions on the x axis are indexes into `labels`."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal


@dataclass(frozen=True)
class Series:
    """One layer of a chart.

    With a `tone`, a rate class or "bad", it takes the colour that this has everywhere. A `hatched`
    one is drawn in stripes, in the colour of the series before it.
    """

    label: str
    values: Sequence[Decimal | int | None]
    kind: Literal["bars", "line"] = "bars"
    tone: str = ""
    hatched: bool = False


@dataclass(frozen=True)
class Band:
    """Shades positions `first` to `last`. `tone` is a rate class or a badge's tone."""

    first: int
    last: int
    label: str
    tone: str


@dataclass(frozen=True)
class Mark:
    at: int
    label: str


@dataclass(frozen=True)
class Level:
    value: Decimal
    label: str


@dataclass(frozen=True)
class Chart:
    """Bars are stacked. With `links`, one per label, a click on a position opens its page."""

    title: str
    unit: str
    labels: Sequence[str]
    series: Sequence[Series]
    bands: Sequence[Band] = ()
    marks: Sequence[Mark] = ()
    levels: Sequence[Level] = ()
    links: Sequence[str] = ()
    x_title: str = "Time"

    def rows(self) -> list[tuple[str, str, list[Decimal | int | None]]]:
        """Return the same figures as a table, for keyboards and screen readers."""
        links = self.links or [""] * len(self.labels)
        return [
            (label, links[index], [series.values[index] for series in self.series])
            for index, label in enumerate(self.labels)
        ]

    def band_key(self) -> dict[str, str]:
        return {band.label: band.tone for band in self.bands}
