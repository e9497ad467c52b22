"""The sites and days that an assertion could affect, from reference history alone."""

from dataclasses import dataclass

import numpy as np
from django.db import connection

from larkspur.core.engine.halfhours import LATEST_DAY, Days, Ints
from larkspur.core.store.arrays import fetch
from tariffs.engine.timelines import Subject
from tariffs.models import (
    FACTS,
    Assertion,
    BillingCycle,
    CalendarDay,
    Contract,
    Link,
    Placement,
    PlanTerms,
    SeriesDay,
)

_CHANGED = "assertion_id = %(number)s"
_SPANS = " UNION ALL ".join(
    f"SELECT {position}, min({model.KEY[1]}), max({model.KEY[1]})"
    f" FROM {model.history.model._meta.db_table} WHERE {_CHANGED}"
    for position, model in enumerate(FACTS)
)
_ON_PLANS = "tariffs_historicalcontract WHERE plan_id IN"
_SITES = {
    CalendarDay: f"""{_ON_PLANS} (
        SELECT plan_id FROM tariffs_historicalplanterms WHERE calendar_id IN (
            SELECT calendar_id FROM tariffs_historicalcalendarday WHERE {_CHANGED}))""",
    PlanTerms: f"{_ON_PLANS} (SELECT plan_id FROM tariffs_historicalplanterms WHERE {_CHANGED})",
    SeriesDay: f"""{_ON_PLANS} (
        SELECT plan_id FROM tariffs_historicalplanterms,
            jsonb_array_elements(charges::jsonb) AS charge
        WHERE charge ->> 'series' IN (SELECT code FROM tariffs_priceseries WHERE id IN (
            SELECT series_id FROM tariffs_historicalseriesday WHERE {_CHANGED})))""",
    Contract: f"tariffs_historicalcontract WHERE {_CHANGED}",
    BillingCycle: f"tariffs_historicalbillingcycle WHERE {_CHANGED}",
    Placement: f"tariffs_historicalplacement WHERE {_CHANGED}",
    Link: f"""tariffs_historicallink WHERE site_id IS NOT NULL AND meter_point_id = ANY(ARRAY(
        SELECT meter_point_id FROM tariffs_historicallink WHERE {_CHANGED}))""",
}


@dataclass(frozen=True, eq=False)
class AffectedSites:
    """Every site-day that the assertion affects is among these sites on these days."""

    subjects: list[Subject]
    site_ids: Ints
    days: Days


def affected_by(assertion: Assertion | int) -> AffectedSites:
    number = assertion if isinstance(assertion, int) else assertion.number
    subjects, sites, ends = set(), [], []
    with connection.cursor() as cursor:
        cursor.execute(_SPANS, {"number": number})
        spans = cursor.fetchall()
    for position, first, last in spans:
        if first:
            model = FACTS[position]
            subjects.add(model.SUBJECT)
            sites.append(fetch(_SITES[model], {"number": number}, {"site": "site_id"})["site"])
            ends += [first, last if model.is_daily() else LATEST_DAY]
    return AffectedSites(
        subjects=[subject for subject in Subject if subject in subjects],
        site_ids=np.unique(np.concatenate(sites)),
        days=Days(min(min(ends), LATEST_DAY), min(max(ends), LATEST_DAY)),
    )
