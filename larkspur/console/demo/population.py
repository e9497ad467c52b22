"""The demo's sites, from a fixed seed. Every one has meter points behind the concentrator."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.random import Generator

from larkspur.console.demo.trades import BAKER, COOK, NODES, PLACES, TRADES, WAYS, Trade

SEED = 4471
SITES, PARTLY_LATE_SITES, LATE_METERS = 1206, 389, 1842
BAKERY = "SITE-4471"
# An ordinary half-hour stays under 25 kW in every class, and so does an estimate, which is a mean.
LARGEST_USUAL_WH = 10_500


class Part(Enum):
    """What is unusual about a site's load on 8 June."""

    BAKERY = auto()
    BIG_MORNING = auto()
    BIG_EVENING = auto()
    BORDERLINE_EVENING = auto()
    NOTHING = auto()


# Each with whether some of its meter points went on reporting.
CAST = [
    (Part.BAKERY, True),
    *[(Part.BIG_MORNING, False)] * 8,
    *[(Part.BIG_EVENING, True)] * 10,
    *[(Part.BIG_EVENING, False)] * 22,
    *[(Part.BORDERLINE_EVENING, True)] * 9,
]
FEWEST_SITES = len(CAST)


@dataclass(frozen=True)
class Meter:
    code: str
    late: bool
    percent_of_site: int


@dataclass(frozen=True)
class Business:
    site: str
    name: str
    address: str
    node: str
    by_letter: bool
    trade: Trade
    part: Part
    greatest_wh: int
    meters: tuple[Meter, ...]


THE_BAKERY = Business(
    site=BAKERY,
    name="Wattle Street Bakery",
    address="12 Wattle Street\nCentral",
    node="CENTRAL",
    by_letter=False,
    trade=BAKER,
    part=Part.BAKERY,
    greatest_wh=7800,
    meters=(Meter("MP-88120", True, 52), Meter("MP-88121", True, 36), Meter("MP-88122", False, 12)),
)


def site_codes(count: int = SITES) -> list[str]:
    """A smaller population has the first codes of a larger."""
    numbers = np.random.default_rng(SEED).permutation(np.setdiff1d(np.arange(1000, 10_000), [4471]))
    return [BAKERY, *(f"SITE-{number}" for number in numbers[: count - 1])]


def population(count: int = SITES) -> list[Business]:
    """Return from `FEWEST_SITES` to `SITES` sites.

    The cast is the same at any size, and the rest in scale.
    """
    random = np.random.default_rng([SEED, count])
    extras = count - len(CAST)
    partly_late = count * PARTLY_LATE_SITES // SITES - sum(partly for _, partly in CAST)
    roles = CAST + [(Part.NOTHING, place < partly_late) for place in range(extras)]
    spare = count * LATE_METERS // SITES - count - 1
    late = 1 + np.bincount(random.integers(1, count, spare), minlength=count)
    codes = site_codes(count)
    others = (
        _business(codes[n], NODES[n % len(NODES)], *roles[n], int(late[n]), random)
        for n in range(1, count)
    )
    return [THE_BAKERY, *others]


def _business(
    site: str, node: str, part: Part, partly: bool, late: int, random: Generator
) -> Business:
    usual = TRADES[random.choice(len(TRADES), p=[trade.share_of_sites for trade in TRADES])]
    trade = {Part.NOTHING: usual, Part.BIG_MORNING: BAKER}.get(part, COOK)
    street = f"{random.choice(PLACES)} {random.choice(WAYS)}"
    size_wh = random.lognormal(8.1, 0.5) if part is Part.NOTHING else random.integers(8000, 10_000)
    return Business(
        site=site,
        name=f"{street} {random.choice(trade.names)}",
        address=f"{random.integers(1, 240)} {street}\n{node.title()}",
        node=node,
        by_letter=part is Part.NOTHING and random.random() < 0.02,
        trade=trade,
        part=part,
        greatest_wh=min(int(size_wh), LARGEST_USUAL_WH),
        meters=_meters(site, late, partly, random),
    )


def _meters(site: str, late: int, partly: bool, random: Generator) -> tuple[Meter, ...]:
    reporting = [int(random.integers(30, 50))] if partly else []
    weights = random.integers(1, 4, late)
    percents = ((100 - sum(reporting)) * weights // weights.sum()).tolist()
    percents[0] += 100 - sum(percents + reporting)
    first = 100_000 + 20 * int(site.removeprefix("SITE-"))
    return tuple(
        Meter(f"MP-{first + place}", place < late, percent)
        for place, percent in enumerate(percents + reporting)
    )
