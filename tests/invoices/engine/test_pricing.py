"""The arithmetic against a plain day-by-day calculation in fractions."""

from dataclasses import fields
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from math import floor

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.invoices.engine import pricing
from billing.invoices.engine.bills import Line
from billing.invoices.engine.pricing import Account
from billing.rating.engine.revisions import Revisions
from larkspur.core.engine.halfhours import day_number
from larkspur.retired import Prices

PRICE = st.decimals(0, 100, places=8) | st.sampled_from([Decimal("0.005"), Decimal("0.25")])
MICRO_KWH = st.integers(0, 10**12) | st.integers(0, 9).map(lambda kwh: kwh * 10**6)
TERMS = st.tuples(st.tuples(*[PRICE] * 4), PRICE, PRICE, PRICE, st.decimals(0, 1, places=6))
DAY = st.fixed_dictionaries(
    {
        "customer": st.sampled_from([1, 1, 1, 2, 0]),
        "plan_version": st.sampled_from([1, 1, 2, 3]),
        "void": st.sampled_from([False] * 5 + [True]),
        "imported": st.lists(MICRO_KWH, min_size=4, max_size=4),
        "exported": st.lists(MICRO_KWH, min_size=4, max_size=4),
        "peak_pico_kw": st.integers(0, 9 * 10**18),
    }
)
MEANING = {1: 1, 2: 2, 3: 1}


def in_july(days):
    columns = {field.name: np.ones(len(days), np.int64) for field in fields(Revisions)}
    columns |= {name: np.array([day[name] for day in days]) for name in days[0]}
    numbers = day_number(date(2026, 7, 1)) + np.arange(len(days))
    return Revisions(**columns | {"day": numbers, "closed": np.ones(len(days), bool)})


def cents(amount):
    return Fraction(floor(abs(amount) * 100 + Fraction(1, 2)), 100) * (1 if amount > 0 else -1)


def by_hand(days, terms, customer):
    subtotal = tax = 0
    for (billed, meaning), same in groupby(
        days, lambda d: (d["customer"] == customer and not d["void"], MEANING[d["plan_version"]])
    ):
        if not billed:
            continue
        stretch, (energy, *others) = list(same), terms[meaning]
        daily, export, demand, tax_rate = map(Fraction, others)
        kwh = [Fraction(sum(d["imported"][c] for d in stretch), 10**6) for c in range(4)]
        amounts = [
            *(used * Fraction(price) for used, price in zip(kwh, energy, strict=True)),
            len(stretch) * daily,
            -Fraction(sum(sum(d["exported"]) for d in stretch), 10**6) * export,
            Fraction(max(d["peak_pico_kw"] for d in stretch), 10**12) * demand * len(stretch) / 31,
        ]
        subtotal += sum(map(cents, amounts))
        tax += sum(map(cents, amounts)) * tax_rate
    return subtotal + cents(tax)


@settings(max_examples=60)
@given(st.lists(DAY, min_size=1, max_size=31), TERMS, TERMS)
def test_totals_match_to_the_cent_and_lines_survive_storage(days, one, other):
    terms = {1: one, 2: other}
    prices = {v: Prices("FLEX", v, meaning, *terms[meaning]) for v, meaning in MEANING.items()}

    bills = pricing.price(in_july(days)[::-1], prices)

    billed = {day["customer"] for day in days if day["customer"] and not day["void"]}
    assert {account: Fraction(bill.total) for account, bill in bills.items()} == {
        Account(1, customer): by_hand(days, terms, customer) for customer in billed
    }
    for bill in bills.values():
        assert tuple(Line.from_json(line.as_json()) for line in bill.lines) == bill.lines
