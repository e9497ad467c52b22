"""The files that the metering agent and the market send, with their faults."""

import numpy as np

from tests.stories.ordinary_year import world
from tests.stories.ordinary_year.world import GENERAL, NEW_METER, ONE_DAY, market_days

FALSE_SPIKE_WH = 480_000
_LATER_QUALITY = {"missing reads": "A", "estimates": "A", "faulty meter": "F14"}


def months_reads(truth, first, last, today):
    """Return a month's NEM12 as it first came: with gaps, estimates, false zeros and spikes."""
    lines = []
    for site in truth.sites:
        wh, quality = site.wh[GENERAL].copy(), {}
        for event in (each for each in truth.events if each.site is site):
            days, span = list(_days(*event.days)), market_days(*event.days)
            if event.kind == "missing reads":
                quality |= dict.fromkeys(days)
            elif event.kind == "estimates":
                wh[span] = 250
                quality |= dict.fromkeys(days, "E52")
            elif event.kind == "faulty meter":
                wh[span] = 0
            elif event.kind == "false spike":
                wh[event.evening] = FALSE_SPIKE_WH
        for channel, values in (site.wh | {GENERAL: wh}).items():
            own = quality if channel == GENERAL else {}
            days = {day: own.get(day, "A") for day in _days(first, last)}
            lines += _channel(site, channel, values, days, today)
    return _nem12(lines, today)


def later_reads(events, today):
    """Return the true reads of days that were missing, estimated or wrong, if any were."""
    lines = []
    for event in (each for each in events if each.kind in _LATER_QUALITY):
        days = dict.fromkeys(_days(*event.days), _LATER_QUALITY[event.kind])
        lines += _channel(event.site, GENERAL, event.site.wh[GENERAL], days, today)
    return _nem12(lines, today) if lines else None


def _channel(site, channel, wh, days, today):
    """A meter is changed at local midnight. In summer both have a part of that market day."""
    meters = {channel: np.ones(len(wh), bool)}
    if channel == GENERAL and site.meter_changed:
        is_new = np.arange(len(wh)) >= world.half_hours(site.meter_changed, world.LAST_DAY).start
        meters = {GENERAL: ~is_new, NEW_METER: is_new}
    for suffix, in_use in meters.items():
        rows = [
            f"300,{day:%Y%m%d},{','.join(map(str, (wh[span] * in_use[span]).tolist()))},"
            f"{quality},{'' if quality[0] in 'AE' else 53},,{today:%Y%m%d}080000,"
            for day, quality in days.items()
            if quality and in_use[span := market_days(day, day)].any()
        ]
        if rows:
            yield f"200,{site.code},{suffix},,{suffix},,,Wh,30,"
            yield from rows


def _nem12(lines, today):
    return "\n".join([f"100,NEM12,{today:%Y%m%d}0800,AGENT,RETAILER", *lines, "900"]).encode()


def prices(truth, first, last, is_final=False):
    """Return a sheet of wholesale prices. Until they are revised, some are 3 cents too high."""
    given = truth.prices.copy()
    for event in () if is_final else truth.of_kind("revised prices"):
        given[world.half_hours(*event.days)] += 300
    span = world.half_hours(first, last)
    rows = zip(world.STANDARD[span], given[span].tolist(), strict=True)
    lines = (f"{start.isoformat()},{price / 10_000:.4f}" for start, price in rows)
    return "\n".join(["interval_start,price", *lines]).encode()


def _days(first, last):
    return (first + n * ONE_DAY for n in range((last - first).days + 1))
