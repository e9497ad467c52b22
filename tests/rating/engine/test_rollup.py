from dataclasses import replace
from decimal import Decimal as D

import numpy as np

from billing.rating import store
from billing.rating.engine import rollup
from billing.rating.engine.rater import Decisions, Obstacle
from billing.rating.models import UnratedDay
from larkspur.core import jobs
from larkspur.core.engine.columns import ints
from larkspur.core.engine.units import kw
from tests.factories import at
from tests.rating.factories import (
    BAKERY,
    BAKERY_READS,
    bakery_rows,
    deliver,
    revisions,
    rows,
    site_day,
)
from tests.tariffs.factories import by_class, exception, flex, site


def decisions_of(revision):
    return store.with_decisions(store.by_id(ints([revision.pk]))).decisions


def bakery_under_both_calendars():
    at("2026-06-09T01:00")
    flex()
    site(BAKERY, list(BAKERY_READS))
    deliver(bakery_rows(*BAKERY_READS))
    exception()
    jobs.drain()
    return revisions(BAKERY, "2026-06-08")


def test_the_bakery_peaks_in_the_morning_under_june_and_in_the_evening_under_july(db):
    june, july = bakery_under_both_calendars()

    assert (june.peak_kw, f"{june.peak_at:%H:%M}") == (D("18.02"), "08:00")
    assert (july.peak_kw, f"{july.peak_at:%H:%M}") == (D("28.558"), "17:30")
    assert (july.change_set.cause, july.change_set.cause_id) == ("assertion", 5)
    assert decisions_of(july).supersedes.tolist() == decisions_of(june).id.tolist()


def test_the_mixed_set_is_refused_though_an_audit_can_work_out_its_figure(db):
    june, july = map(decisions_of, bakery_under_both_calendars())
    mixture = store.rated(Decisions.join([july[:2], june[2:]]))

    figures, obstacles = rollup.roll_up(mixture, 1)
    assert (obstacles.tolist(), figures.peak_pico_kw.tolist()) == ([Obstacle.MIXED_SET], [0])

    peak, _ = rollup.highest(rollup.demand_pico_kw(mixture, 1), rollup.counts_for_peak(mixture, 1))
    assert kw(peak[0]) == D("28.082")


def test_a_set_is_mixed_by_its_plan_or_contract_too(db):
    june = store.rated(decisions_of(bakery_under_both_calendars()[0]))
    for column in range(3):
        versions = june.versions.copy()
        versions[0, column] += 1
        assert rollup.mixed(replace(june, versions=versions), 1).tolist() == [True]


def test_a_load_that_would_overflow_is_listed_and_the_other_sites_go_on(db):
    at("2026-06-09T01:00")
    flex(multipliers=by_class("9 9 9 9"))
    site("SMELTER"), site("SHOP")
    deliver(rows("SMELTER-M", "2026-06-08", kwh="900000"), rows("SHOP-M", "2026-06-08"))

    assert UnratedDay.objects.get().obstacle == Obstacle.TOO_LARGE
    assert site_day("SHOP", "2026-06-08").peak_kw == 9


def test_rows_are_combined_by_site_day_whatever_their_number():
    values, row = np.arange(1, 8), np.array([0, 2, 2, 2, 3, 4, 4])
    assert rollup.per_site_day(np.add, values, row, 6).tolist() == [1, 0, 9, 5, 13, 0]
