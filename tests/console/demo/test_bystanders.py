"""What the demo has beside its incident."""

from datetime import date
from decimal import Decimal

import numpy as np

from billing.invoices.adjustments.models import Adjustment
from billing.metering import operations as metering
from billing.rating.models import UnratedDay
from larkspur.console.demo import files, households, people, tariff
from larkspur.console.demo.loads import Loads
from larkspur.console.demo.population import FEWEST_SITES, Part, population
from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from larkspur.core.roles import Role
from tests.clients import calling, every_result
from tests.factories import at
from tests.invoices.factories import bill, documents
from tests.rating.factories import close, source


def test_the_households_are_billed_for_solar_hot_water_and_wholesale_energy(db, monkeypatch):
    day, loads = date(2026, 6, 30), Loads(population(FEWEST_SITES))
    monkeypatch.setattr(households, "LAST_PRICED_DAY", day)
    at("2026-07-01T02:00")
    users = people.add_everyone()
    households.sign_up(day, users)
    households.give_concession(day, users[Role.BILLING_OPS])
    households.offer_goodwill(day, users[Role.BILLING_OPS])
    file = files.reads(loads, Days(day, day), loads.owner < 0, homes=True)
    metering.deliver(source=source(), file=file, by=None)
    jobs.drain()
    close("2026-06-30")

    bill()

    keys = {each.site.code: {line.key for line in each.bill.lines} for each in documents()}
    assert len(keys) == 6 and not UnratedDay.objects.exists()
    assert "solar" in keys["HOME-1"] and "water" in keys["HOME-3"] and "spot" in keys["HOME-5"]
    assert not any(each.estimated for each in documents())
    billed = [line.amount for each in documents() for line in each.bill.adjustments]
    assert billed == [Decimal("-23.50")]
    assert Adjustment.objects.get(state="awaiting_approval").site.code == "HOME-2"


def test_julys_reads_give_validation_three_things_to_find(db, monkeypatch):
    july, loads = Days(date(2026, 7, 11), date(2026, 7, 19)), Loads(population())
    bystanders = [each for each in loads.businesses if each.part is Part.NOTHING]
    last_reporting = [each for each in bystanders if not all(m.late for m in each.meters)][-4:]
    monkeypatch.setattr(tariff, "DAYS", july)
    at("2026-07-20T02:00")
    tariff.publish_tariffs(None)
    tariff.sign_up(last_reporting, july.first, None)
    theirs = np.isin(loads.owner, [loads.businesses.index(each) for each in last_reporting])

    metering.deliver(source=source(), file=files.reads(loads, july, theirs), by=None)
    jobs.drain()

    findings = every_result(calling("auditor"), "/api/v1/read-findings/")
    assert sorted(each["rule"] for each in findings) == ["spike", "stuck", "zeros"]
