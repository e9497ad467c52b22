"""Made-up plans, for what the formats allow and the real files beside the checkout may not show."""

import json
from decimal import Decimal
from io import BytesIO

import pytest

from larkspur.core.refusals import Refusal
from tariffs.engine.charges import ChargeList
from tariffs.formats.published import read_plan

WEEK = ["MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"]
YEAR = {"displayName": "All year", "startDate": "07-01", "endDate": "06-30"}
FLAT = {**YEAR, "singleRate": {"rates": [{"unitPrice": "0.30"}]}}


def read(document):
    return read_plan(BytesIO(json.dumps(document).encode()), Decimal("0.1"))


def cdr(*periods, **more):
    contract = {"timeZone": "LOCAL", "tariffPeriod": periods or [FLAT], **more}
    return {"data": {"electricityContract": contract}}


def timed(*bands, days=WEEK):
    rates = [
        {"type": kind, "rates": [{"unitPrice": price}]}
        | {"timeOfUse": [{"days": days, "startTime": start, "endTime": end}]}
        for kind, price, start, end in bands
    ]
    return {**YEAR, "timeOfUseRates": rates}


def feed_in(price, **more):
    return {"payerType": "RETAILER", "singleTariff": {"rates": [{"unitPrice": price}]}, **more}


def urdb(*tiers, **more):
    schedules = dict.fromkeys(["energyweekdayschedule", "energyweekendschedule"], [[0] * 24] * 12)
    return {"items": [{"energyratestructure": [tiers or [{"rate": 0.1}]], **schedules, **more}]}


def words(document):
    plan = read(document)
    assert plan.unsupported == []
    return list(ChargeList.parse(plan.charges).in_words().values())


@pytest.mark.parametrize(("peak_end", "other_end"), [("20:59", "14:59"), ("21:00", "15:00")])
def test_both_ways_of_writing_an_end_give_the_same_windows(peak_end, other_end):
    period = timed(("PEAK", "0.5", "15:00", peak_end), ("OFF_PEAK", "0.2", "21:00", other_end))

    assert words(cdr(period)) == ["0.50 a kWh, 15:00–21:00", "0.20 a kWh, 21:00–15:00"]


def test_a_volume_is_a_steps_width():
    rates = [{"unitPrice": p, "volume": v} for p, v in (("0.3", 10), ("0.2", 5), ("0.1", None))]

    assert words(cdr({**YEAR, "singleRate": {"rates": rates, "period": "P1D"}})) == [
        "0.30 a kWh up to 10 kWh each day, 0.20 a kWh up to 15 kWh each day, then 0.10"
    ]


def test_only_the_retailers_feed_in_is_paid_and_it_has_no_tax():
    plan = read(cdr(solarFeedInTariff=[feed_in("0.6", scheme="PREMIUM"), feed_in("0.05")]))

    assert [(c["price"], c["tax_rate"]) for c in plan.charges[1:]] == [(Decimal("0.05"), 0)]
    assert "premium feed-in" in plan.notes[0]


def test_a_rate_from_urdbs_bulk_download_reads_as_one_from_its_api():
    tiers, day = [{"rate": 0.1, "max": 500, "unit": "kWh"}, {"rate": 0.2}], [[0] * 24] * 12
    bulk = {
        "energyRateStrux": [{"energyRateTiers": tiers}],
        "energyWeekdaySched": day,
        "energyWeekendSched": day,
        "demandRateStrux": [{"demandRateTiers": [{"rate": 9}]}],
        "demandWeekdaySched": day,
        "demandWeekendSched": day,
    }

    assert words(bulk) == [
        *words(urdb(*tiers)),
        "9.00 a kW a month, on the month's highest half-hour",
    ]
    assert "in kVA" in read(bulk | {"demandRateUnits": "kVA"}).unsupported[0]


def test_a_urdb_ratchet_and_adjustment_are_read():
    demand = {"flatdemandstructure": [[{"rate": 9, "adj": 1}]], "flatdemandmonths": [0] * 12}

    assert words(urdb(**demand, lookbackpercent=0.8, lookbackrange=11))[1] == (
        "10.00 a kW a month, on the month's highest half-hour, "
        "at least 80% of the highest of the last 11 months"
    )


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (cdr(timed(("PEAK", "0.5", "15:00", "21:00"))), "00:00 on Mondays has no price"),
        (cdr(FLAT, {**FLAT, "singleRate": {"rates": [{"unitPrice": 1}]}}), "more than one price"),
        (cdr({**FLAT, "endDate": "05-31"}), "from 1 June has no price"),
        (cdr(timed(("PEAK", "0.5", "15:10", "15:09"))), "15:10 is not on the half-hour"),
        (cdr(timed(("PEAK", "1", "00:00", "00:00"), days=["PUBLIC_HOLIDAYS"])), "holidays"),
        (cdr(solarFeedInTariff=[feed_in("0.05"), feed_in("0.08")]), "may be alternatives"),
        (cdr(discounts=[{"type": "GUARANTEED", "methodUType": "fixedAmount"}]), "not a percentage"),
        (cdr({**FLAT, "bandedDailySupplyCharges": [{"unitPrice": "1"}]}), "in bands"),
        (urdb({"rate": 0.1, "max": 500}), "use beyond it has no price"),
        (urdb(fueladjustmentsmonthly=[0.01] * 12), "fuel adjustments"),
        (urdb(mincharge=100, minchargeunits="$/year"), "for a year"),
        (urdb(standbycharge=5), "standbycharge is unknown"),
    ],
)
def test_what_cannot_be_expressed_is_named(document, cause):
    [sentence] = read(document).unsupported

    assert cause in sentence


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"plan,price", "not JSON"),
        (b'{"name": "x"}', "neither"),
        (b'{"items": [{}, {}]}', "holds 2 plans"),
        (b'{"data": {"gasContract": {}}}', "for gas"),
        (b'{"data": {"electricityContract": {"tariffPeriod": [7]}}}', "follow the CDR format"),
        (b" " * 3_000_000, "may be 2 MB"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_plan_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_plan(BytesIO(content), Decimal("0.1"))
