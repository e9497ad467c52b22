"""The usual shapes of plan, to start a new one from. Their prices are only examples."""

from typing import Any

Json = dict[str, Any]

_WEEKDAYS, _WEEKEND = [1, 2, 3, 4, 5], [6, 7]


def _charge(key: str, name: str, kind: str, **options: Any) -> Json:
    return {"key": key, "name": name, "kind": kind, "tax_rate": "0.1", **options}


def _during(*windows: tuple[list[int], str, str]) -> Json:
    return {"windows": [dict(zip(("weekdays", "start", "end"), w, strict=True)) for w in windows]}


_PEAK = _during((_WEEKDAYS, "15:00", "21:00"))
_OFF_PEAK = _during((_WEEKDAYS, "21:00", "15:00"), (_WEEKEND, "00:00", "24:00"))
_USAGE = _charge("usage", "Usage", "energy", price="0.3")
_SUPPLY = _charge("supply", "Supply charge", "fixed", per="day", price="1")
_FEED_IN = _charge("feed_in", "Solar feed-in", "export", price="0.04", tax_rate="0")

STARTING_POINTS: dict[str, tuple[str, list[Json]]] = {
    "single-rate": ("Single rate", [_USAGE, _SUPPLY, _FEED_IN]),
    "time-of-use": (
        "Time of use",
        [
            _charge("peak", "Peak usage", "energy", price="0.45", when=_PEAK),
            _charge("off_peak", "Off-peak usage", "energy", price="0.22", when=_OFF_PEAK),
            _SUPPLY,
            _FEED_IN,
        ],
    ),
    "demand": (
        "Demand",
        [
            _USAGE | {"price": "0.2"},
            _charge("demand", "Demand", "demand", per="day", price="0.3", when=_PEAK),
            _SUPPLY,
        ],
    ),
    "controlled-load": (
        "Controlled load",
        [
            _USAGE,
            _charge(
                "controlled", "Controlled load", "energy", price="0.17", register="controlled_1"
            ),
            _SUPPLY,
        ],
    ),
    "wholesale": (
        "Wholesale",
        [
            _charge("wholesale", "Wholesale energy", "energy", series="SPOT", factor="1.05"),
            _charge("network", "Network and retail costs", "energy", price="0.12"),
            _charge("membership", "Membership", "fixed", per="month", price="20"),
            _SUPPLY,
        ],
    ),
}
