import random
from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from larkspur.core.engine.halfhours import WIDTH, Days
from tariffs.engine.charges import BadCharges, ChargeList, Load, PlanDays, price
from tariffs.engine.charges.charge import Channel
from tests.tariffs.engine.calculator import Calculator, half_hours_of

SYDNEY = ZoneInfo("Australia/Sydney")
JUNE = Days(date(2026, 6, 1), date(2026, 6, 30))
CHANNELS = [("general", False), ("controlled_1", False), ("general", True)]


def charge(key, kind="energy", **options):
    return {"key": key, "name": key.title(), "kind": kind, "tax_rate": "0.1", **options}


def load_of(reads, days, holidays=(), series=None):
    kwh = {(start.timestamp(), register, out): value for start, register, out, value in reads}
    energy = {Channel(*one): np.zeros((len(days), WIDTH), np.int64) for one in CHANNELS}
    prices = np.zeros((len(days), WIDTH), np.int64)
    for row, day in enumerate(days):
        for index, start in enumerate(half_hours_of(day, SYDNEY)):
            prices[row, index] = series[start.timestamp()] * 10**8 if series else 0
            for channel, values in energy.items():
                values[row, index] = kwh.get((start.timestamp(), *channel), 0) * 10**6
    holiday = np.array([day in holidays for day in days])
    classes = np.zeros((len(days), WIDTH), np.uint8)
    return Load(SYDNEY, days.numbers(), holiday, classes, energy, series={"NSW1": prices})


def measured(reads, days, charges, **more):
    charges = ChargeList.parse(charges)
    return PlanDays("P", days, charges, charges.measure(load_of(reads, days, **more)).T.tolist())


def steady(days, kwh):
    return [(at, "general", False, kwh) for day in days for at in half_hours_of(day, SYDNEY)]


def random_when(rng, days):
    def time():
        return f"{rng.randrange(24):02}:{rng.choice(['00', '30'])}"

    windows = [
        {"weekdays": rng.sample(range(1, 8), rng.randint(2, 7)), "start": time(), "end": time()}
        for _ in range(rng.randrange(3))
    ]
    return {
        "windows": [window for window in windows if window["start"] != window["end"]],
        "utc_offset": rng.choice([None, "+10:00"]),
        "holidays_as_weekends": rng.random() < 0.5,
        "seasons": random_seasons(rng, days),
    }


def random_seasons(rng, days):
    first, last = (f"{day:%m-%d}" for day in rng.choices(list(days), k=2))
    return [{"first": first, "last": last}] if rng.random() < 0.3 else []


def random_price(rng, steps_of=None):
    def figure():
        return str(Decimal(rng.randint(-500, 9000)) / 10_000)

    if steps_of is None:
        return {"price": figure()}
    limits = sorted(rng.sample(range(1, steps_of), rng.randint(1, 3)))
    return {
        "steps": [*({"up_to": up_to, "price": figure()} for up_to in limits), {"price": figure()}]
    }


def random_charge(rng, key, days):
    kind = rng.choice(["energy", "energy", "export", "demand", "fixed"])
    if kind == "fixed":
        per, when = rng.choice(["day", "month", "year"]), {"seasons": random_seasons(rng, days)}
        return charge(key, kind, per=per, when=when, **random_price(rng))
    made = charge(key, kind, when=random_when(rng, days))
    if kind == "demand":
        made |= {"per": rng.choice(["day", "month"]), "highest_days": rng.choice([1, 1, 3])}
        made |= rng.choice([{}, {"floor_kw": "7.5"}, {"ratchet": {"share": "0.99", "months": 1}}])
        return made | random_price(rng, rng.choice([None, 9]))
    if kind == "energy":
        made["register"] = rng.choice(["general", "general", "controlled_1"])
    per, size = rng.choice([("each_day", 60), ("day", 60), ("month", 2000), ("quarter", 6000)])
    on = rng.choice(["own", "all_import"]) if kind == "energy" else "own"
    steps = {"steps_per": per, "steps_on": on, **random_price(rng, size)}
    return made | rng.choice(
        [random_price(rng), steps, steps, {"series": "NSW1", "factor": "1.05"}]
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_charges_cost_what_a_half_hourly_calculator_says(seed):
    """Each period has part months and a change of price, and most have a change of the clocks."""
    rng = random.Random(seed)
    first = rng.choice([date(2026, 3, 29), date(2026, 9, 28), date(2026, 6, 27)])
    days = Days(first, first + timedelta(days=rng.randint(7, 9)))
    starts = [start for day in days for start in half_hours_of(day, SYDNEY)]
    reads = [(s, *c, Fraction(rng.randrange(2 * 10**6), 10**6)) for s in starts for c in CHANNELS]
    series = {s.timestamp(): Fraction(rng.randint(-(10**8), 17 * 10**8), 10**8) for s in starts}
    known = {"holidays": rng.sample(list(days), 2), "series": series}
    charges = [random_charge(rng, f"c{number}", days) for number in range(rng.randint(2, 5))]
    keys = [one["key"] for one in charges]
    charges.insert(0, charge("off", "percentage", percent="-12.5", of=keys[:2]))
    charges.append(charge("least", "minimum", per="month", price="900", of=[*keys, "off"]))
    risen = [one | random_price(rng) if one["kind"] == "fixed" else one for one in charges]
    for number, one in enumerate(risen):
        if "steps" in one:
            risen[number] = one | {"steps": [step | random_price(rng) for step in one["steps"]]}
    change = rng.choice(list(days)[1:])
    versions = [(Days(first, change - timedelta(1)), charges), (Days(change, days.last), risen)]

    parts = [measured(reads, *version, **known) for version in versions]
    amounts = defaultdict(Fraction)
    for part, lines in zip(parts, price(parts), strict=True):
        for line in lines:
            amounts[line.charge.key] += Fraction(line.amount)
            assert_explained(line, part, reads, known)

    expected = Calculator(reads, [(list(d), c) for d, c in versions], **known).amounts()
    assert {key: amount for key, amount in amounts.items() if amount} == expected


def assert_explained(line, part, reads, known):
    """A line's days add up to it, and the half-hours of the first add up to that day."""
    days = line.charge.by_day(line, part.usage(line.charge))
    if not days:
        assert "of" in type(line.charge).model_fields or "These prices cover" in line.working
        return
    assert sum(day.amount for day in days) == line.exact_amount
    if line.charge.kind in ("energy", "export"):
        load = part.charges.as_billed(load_of(reads, Days(days[0].day, days[0].day), **known))
        half_hours = line.charge.by_half_hour(days[0], load)
        assert sum(share.amount for share in half_hours) == days[0].amount
        assert sum(share.quantity for share in half_hours) == days[0].quantity


def test_a_ratchet_says_which_month_set_it_and_forgets_older_ones():
    demand = [charge("kw", "demand", price="15", ratchet={"share": "0.75", "months": 3})]
    months = {month: Days.month_of(date(2026, month, 1)) for month in (2, 3)}
    earlier = [measured(steady(months[m], kwh), months[m], demand) for m, kwh in ((2, 50), (3, 20))]

    [[line]] = price([measured(steady(JUNE, 2), JUNE, demand)], earlier)

    assert (line.quantity, line.amount) == (30, Decimal("450.00"))
    assert "75% of the 40 kW of March 2026" in line.working


def test_a_price_rise_does_not_restart_the_months_steps():
    def stepped(first, second):
        steps = [{"up_to": "1000", "price": first}, {"price": second}]
        return [charge("usage", steps=steps, steps_per="month")]

    before, after = Days(JUNE.first, date(2026, 6, 15)), Days(date(2026, 6, 16), JUNE.last)
    reads = steady(before, 2)  # 1,440 kWh, and nothing after the rise.
    parts = [
        measured(reads, before, stepped("0.1", "0.2")),
        measured(reads, after, stepped("0.3", "0.4")),
    ]

    lines = [(line.quantity, str(line.amount)) for part in price(parts) for line in part]

    assert lines == [(500, "50.00"), (220, "44.00"), (500, "150.00"), (220, "88.00")]


def test_a_huge_load_at_the_markets_cap_is_valued_exactly():
    day = Days(JUNE.first, JUNE.first)
    reads = steady(day, Fraction("999999.999999"))
    series = {start.timestamp(): Fraction("17.5") for start, *_ in reads}

    [[line]] = price([measured(reads, day, [charge("spot", series="NSW1")], series=series)])

    assert line.exact_amount == 48 * Fraction("999999.999999") * Fraction("17.5")


def window(start, end, **more):
    return {"windows": [{"start": start, "end": end, **more}]}


@pytest.mark.parametrize(
    ("second", "place", "words"),
    [
        (charge("b", "fee"), "kind", "Choose a kind"),
        (charge("a", price="1"), "key", "Another charge has the key a"),
        (charge("b"), "price", "one of a price, steps or a price series"),
        (charge("b", price="1", tax_rate="10"), "tax_rate", "0.1 is 10%"),
        (charge("b", price="NaN"), "price", "finite"),
        (charge("b", price="1e99"), "price", "less than"),
        (charge("b", price="1", pirce="2"), "pirce", "no such option"),
        (charge("b", price="1", when=window("7:15", "9:00")), "when.windows.0.start", "half-hour"),
        (charge("b", price="1", when=window("9:00", "9:00")), "when.windows.0.end", "24:00"),
        (charge("b", steps=[{"price": "1"}, {"price": "2"}]), "steps", "every step a limit"),
        (charge("b", "percentage", percent="-5", of=["c"]), "of", "no charge with the key c"),
        (charge("b", "percentage", percent="-5", of=["b"]), "of", "can't rest on a percentage"),
    ],
)
def test_an_error_stands_at_the_charge_and_option_at_fault(second, place, words):
    with pytest.raises(BadCharges) as refused:
        ChargeList.parse([charge("a", price="1"), second])

    [message] = refused.value.errors[f"charges.1.{place}"]
    assert words in message


def test_too_many_charges_are_refused_before_any_is_read():
    with pytest.raises(BadCharges, match="1 to 100 charges"):
        ChargeList.parse([None] * 101)


def test_an_unpriced_half_hour_is_named():
    weekdays = charge("a", price="1", when=window("00:00", "24:00", weekdays=[1, 2, 3, 4, 5]))
    nights = charge("b", price="1", when=window("22:00", "07:00", weekdays=[6, 7]))

    warnings = ChargeList.parse([weekdays, nights]).warnings()

    assert warnings == ["No energy charge prices 07:00 on Saturdays."]


def test_a_rise_leaves_feed_in_alone_and_is_told_in_sentences():
    supply = charge("supply", "fixed", per="day", price="1")
    before = ChargeList.parse([supply, charge("solar", "export", price="0.05")])

    after = ChargeList.parse(before.raised(Decimal("4.5")).as_json())

    assert after.changes_from(before) == ["Supply changes from 1.00 a day to 1.045 a day."]


def test_a_change_to_a_charge_of_several_parts_sets_the_two_apart():
    water = charge("water", "energy", price="0.10", register="controlled_1")
    before = ChargeList.parse([water])

    assert before.raised(Decimal(10)).changes_from(before) == [
        "Water changes from “0.10 a kWh, on the register controlled_1” to "
        "“0.11 a kWh, on the register controlled_1”."
    ]
