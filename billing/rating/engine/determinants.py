"""Determinants: what each charge of a site-day's plan measures in its half-hours."""

from dataclasses import replace
from zoneinfo import ZoneInfo

import numpy as np

from billing.rating.engine.revisions import Revisions, SiteDays
from billing.rating.engine.rollup import per_site_day
from larkspur.core.engine.columns import day_keys, distinct
from larkspur.core.engine.halfhours import Ints
from tariffs.engine.charges import ChargeList, Load
from tariffs.engine.charges.charge import Channel
from tariffs.engine.timelines import Reference, SeriesDays


def measured(site_days: SiteDays, energy: Ints, reference: Reference, zone: ZoneInfo) -> Revisions:
    """Return the revisions with their determinants. `energy` has a row for each decision.

    Terms in the old form have none, since a revision's kWh by class and its peak serve as theirs.
    """
    revisions = site_days.revisions
    with_charges = charges_cited(revisions, reference)
    widest = max((charges.width for charges in with_charges.values()), default=0)
    determinants = np.zeros((len(revisions), widest), np.int64)
    counts = np.zeros(len(revisions), np.int64)
    for version, charges in with_charges.items():
        rows = revisions.plan_version == version
        own = energy if rows.all() else energy[rows[site_days.decisions.row]]
        load = load_of(site_days[rows], own, reference, zone)
        determinants[rows, : charges.width], counts[rows] = charges.measure(load), charges.width
    return replace(revisions, determinants=determinants, determinant_count=counts)


def charges_cited(revisions: Revisions, reference: Reference) -> dict[int, ChargeList]:
    """Return the charges of each plan version that these revisions cite, unless in the old form."""
    cited = reference.charges.keys() & set(distinct(revisions.plan_version).tolist())
    return {version: reference.charges[version] for version in cited}


def load_of(site_days: SiteDays, energy: Ints, reference: Reference, zone: ZoneInfo) -> Load:
    """Return the site-days' half-hours, with the registers and prices that their horizons give."""
    revisions, decisions, count = site_days.revisions, site_days.decisions, len(site_days)
    horizon = revisions.horizon_contracts[decisions.row]
    register = reference.links.resolve(decisions.meter, decisions.day, horizon).register
    by_channel, has_register = {}, {}
    for number in distinct(register).tolist():
        name, on_it = reference.registers[number], register == number
        has_register[name] = np.bincount(decisions.row[on_it], minlength=count) > 0
        for exports in (False, True):
            if (own := on_it & (decisions.exports == exports)).any():
                total = per_site_day(np.add, energy[own], decisions.row[own], count)
                by_channel[Channel(name, exports)] = total
    calendar = reference.calendar_days.by_version(revisions.calendar_version)
    plans = reference.plans.by_version(revisions.plan_version)
    series = {
        code: series_id
        for version, charges in charges_cited(revisions, reference).items()
        for code, series_id in zip(
            charges.series, plans.series[np.argmax(plans.version == version)].tolist(), strict=False
        )
    }
    return Load(
        zone=zone,
        day=revisions.day,
        holiday=calendar.holiday,
        classes=calendar.classes,
        energy=by_channel,
        registers=has_register,
        multipliers=np.take_along_axis(plans.multipliers, calendar.classes, axis=1),
        series={
            code: prices_on(
                reference.series_days, pk, revisions.day, revisions.horizon_plans
            ).prices
            for code, pk in series.items()
        },
    )


def prices_on(series_days: SeriesDays, series: int, day: Ints, horizon: Ints) -> SeriesDays:
    """Return the version of a price series that each day and horizon gives, or zeros."""
    return series_days.resolve(day_keys(np.full(len(day), series), day), day, horizon)
