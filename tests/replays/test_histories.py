"""Random histories, played through the product and through an independent calculator."""

from contextlib import suppress
from decimal import Decimal

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from billing.metering import operations as metering
from billing.metering.models import Delivery
from billing.rating import queries
from larkspur.core import jobs
from replays.operations.manifests import cancel_manifest
from replays.refusals import DaysMissDelivery, NothingReleased
from tariffs import operations
from tariffs.engine.time_of_use import RateClass
from tests.factories import at
from tests.rating.factories import close, counts, csv_file, one_read, signed_off
from tests.replays.calculator import DAYS, HOMES, SITES, SUBJECTS, TIMES, Calculator, Read
from tests.replays.factories import differences, manifest, publish, sign
from tests.tariffs import factories as tariffs

pytestmark = pytest.mark.full

days, sites, meters = (st.sampled_from(list(among)) for among in (DAYS, SITES, HOMES))
some_day_is_closed = precondition(lambda self: self.calculator.records)


def stored(snapshot):
    return {
        (found.site.code, str(found.day)): (
            {name: kwh for name, kwh in found.kwh_by_class.items() if kwh},
            found.peak_kw,
        )
        for found in queries.site_days(snapshot=snapshot).select_related("site")
    }


def releasing(deliveries, *args, **details):
    """A manifest that would release nothing is refused, so it is written without its deliveries.

    The calculator still releases them, and so shows up a refusal that was wrong.
    """
    with suppress(DaysMissDelivery):
        written = manifest(*args, deliveries=deliveries, **details)
        if written.state_code != NothingReleased.code:
            return written
    return manifest(*args, **details)


class Histories(RuleBasedStateMachine):
    sources, set_up_by = {}, 0

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.calculator = Calculator(self.set_up_by)
        self.snapshots = {}
        self.sound = True

    @rule(
        meter=meters,
        day=days,
        time=st.sampled_from(TIMES),
        kwh=st.sampled_from(["5", "7", "0.123457"]),
        actual=st.sampled_from([True, True, False]),
        late=st.booleans(),
    )
    def deliver(self, meter, day, time, kwh, actual, late):
        file = csv_file(one_read(meter, day, time, kwh, "actual" if actual else "estimated"))
        reference = str(len(self.calculator.reads))
        delivery = metering.deliver(
            source=self.sources[late], file=file, reference=reference, by=None
        )
        jobs.drain()
        delivery.refresh_from_db()
        signed_off(delivery)
        read = Read(actual, delivery.pk, meter, day, time, Decimal(kwh))
        assert counts(delivery) == {self.calculator.deliver(read, late=late): 1}

    @precondition(lambda self: self.calculator.reads)
    @rule(data=st.data(), kwh=st.sampled_from([None, "5", "7"]), late=st.booleans())
    def repeat_or_correct(self, data, kwh, late):
        read = data.draw(st.sampled_from(self.calculator.reads))
        self.deliver(read.meter, read.day, read.time, kwh or str(read.kwh), read.actual, late)

    @rule(day=days, rate_class=st.sampled_from(RateClass))
    def edit_the_calendar(self, day, rate_class):
        made = tariffs.exception(day, rate_class=rate_class)
        self.follow(made, {("evening", day): rate_class.name})

    @rule(multiplier=st.sampled_from(["1.09", "1.5", "2.000001"]))
    def edit_the_plan(self, multiplier):
        made = tariffs.plan(multipliers=tariffs.by_class(f"1.01 1.02 1.06 {multiplier}"))
        self.follow(made, {("multiplier", day): Decimal(multiplier) for day in DAYS})

    @rule(meter=meters, site=sites)
    def relink(self, meter, site):
        made = operations.relink(
            meter_point=meter, site=site, first_day=tariffs.day(DAYS[1]), **tariffs.SETUP
        )
        self.follow(made, {(meter, day): site for day in DAYS[1:]})

    def follow(self, assertion, changes):
        jobs.drain()
        self.calculator.believe(assertion.number if assertion else self.calculator.latest, changes)

    @rule(day=days)
    def close(self, day):
        close(day)
        self.calculator.close(day)

    @some_day_is_closed
    @rule(data=st.data())
    def reproduce(self, data):
        self.replay(data, "REPRODUCE", "as_rated", SUBJECTS, {})

    @some_day_is_closed
    @rule(data=st.data(), subjects=st.sets(st.sampled_from(SUBJECTS), min_size=1))
    def restate(self, data, subjects):
        horizon = data.draw(st.sampled_from(sorted(self.calculator.beliefs, reverse=True)))
        self.replay(data, "RESTATE", horizon, list(subjects), dict.fromkeys(subjects, horizon))

    def replay(self, data, mode, horizon, subjects, moves):
        site, day = data.draw(st.sampled_from(sorted(self.calculator.records)))
        parked = sorted({read.delivery for read in self.calculator.parked})
        ids = [delivery for delivery in parked if data.draw(st.booleans())]
        deliveries = Delivery.objects.filter(id__in=ids)
        written = releasing(deliveries, mode, horizon, day, sites=[site], subjects=subjects)
        assert publish(written).preview.sites == self.calculator.replay(site, day, ids, moves)

    @some_day_is_closed
    @rule(cancelled=st.booleans())
    def restate_with_one_signature(self, cancelled):
        written = manifest("RESTATE", self.calculator.latest, DAYS[0], DAYS[-1])
        sign(written)
        if cancelled:
            cancel_manifest(manifest=written, reason="Thought better of it", by=None)
            jobs.drain()

    @invariant()
    def figures_are_the_calculators(self, on_time=False):
        self.sound = False
        snapshot = queries.latest_snapshot()
        found = self.snapshots.setdefault(snapshot, stored(snapshot))
        for site in SITES:
            for day in DAYS:
                expected = self.calculator.figures(site, day, on_time=on_time)
                assert found.get((site, day), ({}, 0)) == expected, (site, day)
        self.sound = True

    def teardown(self):
        try:
            if self.sound:
                self.release_everything()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def release_everything(self):
        everything = Delivery.objects.all()
        publish(releasing(everything, "REPRODUCE", "as_rated", DAYS[0], DAYS[-1]))
        self.figures_are_the_calculators(on_time=True)
        assert {number: stored(number) for number in self.snapshots} == self.snapshots
        assert differences() == []


def test_a_closed_day_changes_meaning_only_by_a_signed_restate_and_lateness_costs_nothing(db):
    at("2026-06-25T12:00")
    tariffs.flex()
    tariffs.site("A", ["M1", "M2"])
    Histories.set_up_by = operations.add_sites(
        sites=[tariffs.new_site("B", ["M3"])], **tariffs.SETUP
    ).number
    Histories.sources = {
        late: metering.add_source(code=f"late-{late}", allowed_lateness_hours=hours, by=None)
        for late, hours in ((True, 0), (False, 24 * 30))
    }
    jobs.drain()

    run_state_machine_as_test(Histories, settings=settings(max_examples=12, stateful_step_count=30))
