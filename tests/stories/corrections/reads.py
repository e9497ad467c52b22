"""What was said of each meter point's day, and which of it counts. Nothing of Larkspur is imported.

A day has two values: its kWh at noon, where a spike may be, and in each other half-hour.
"""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

NOON = 24
SPIKE_KWH = 400_000  # An eighth of it is more than all the meter points use in any one period.
FLAGS = {"actual": "A,,", "substitute": "F14,76,", "estimate": "E52,,"}


def flat(kwh):
    return kwh, kwh


def half_hours(values):
    noon, other = values
    return [noon if index == NOON else other for index in range(48)]


def start_of(day, index):
    return f"{day}T{index // 2:02}:{index % 2 * 30:02}:00+10:00"


def as_csv(reads):
    rows = [
        f"{meter},{start_of(day, index)},{kwh}\n"
        for (meter, day), values in reads.items()
        for index, kwh in enumerate(half_hours(values))
    ]
    return "".join(["meter_point_id,interval_start,kwh\n", *rows]).encode()


def as_nem12(meter, day, values, quality, version):
    nmi, kwh = meter.removesuffix("-E1"), ",".join(map(str, half_hours(values)))
    return (
        f"100,NEM12,{version:%Y%m%d%H%M},AGENT,RETAILER\n200,{nmi},E1,E1,E1,N1,M1,kWh,30,\n"
        f"300,{day:%Y%m%d},{kwh},{FLAGS[quality]},{version:%Y%m%d%H%M%S},\n900\n"
    ).encode()


class Said(NamedTuple):
    delivery: int
    place: int
    kwh: int
    is_estimate: bool
    version: datetime | None

    def beats(self, earlier):
        if self.is_estimate != earlier.is_estimate:
            return earlier.is_estimate
        return not (self.version and earlier.version) or self.version >= earlier.version


class Reads:
    def __init__(self):
        self.said = defaultdict(list)  # By meter point, day and value.
        self.files, self.withdrawn = {}, set()  # Each delivery's file and place; some deliveries.
        self.struck = defaultdict(dict)  # By withdrawn value, how many files had come by then.

    def receive(self, delivery, reads, quality="actual", version=None, file=None):
        """A withdrawn file that comes again takes back its place in the order of arrival."""
        earlier = (self.files[each] for each in sorted(self.withdrawn))
        place = next((at for same, at in earlier if file and same == file), len(self.files))
        self.files[delivery] = file, place
        for (meter, day), values in reads.items():
            for part, kwh in enumerate(values):
                if place >= self.struck[meter, day, part].get(kwh, 0):
                    self.said[meter, day, part].append(
                        Said(delivery, place, kwh, quality == "estimate", version)
                    )

    def withdraw(self, delivery):
        self.withdrawn.add(delivery)
        for key, said in self.said.items():
            self.said[key] = [each for each in said if each.delivery != delivery]

    def withdraw_values(self, meter, day):
        """The values that count now go, however many deliveries have sent them."""
        for part, kwh in enumerate(self.values(meter, day)):
            key = meter, day, part
            self.struck[key][kwh] = len(self.files)
            self.said[key] = [each for each in self.said[key] if each.kwh != kwh]

    def values(self, meter, day):
        return tuple(self._value(self.said[meter, day, part]) for part in range(2))

    def kwh(self, meter, day):
        noon, other = self.values(meter, day)
        return (noon or 0) + 47 * (other or 0)

    def _value(self, said):
        best = None
        for each in sorted(said, key=lambda each: each.place):
            if best is None or each.beats(best):
                best = each
        return best and best.kwh
