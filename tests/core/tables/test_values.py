from datetime import datetime
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from larkspur.core.tables import Cells
from larkspur.core.tables.dates import parse_stamp
from larkspur.core.tables.numbers import NumberReader, parse_number
from larkspur.core.tables.refusals import Unparsed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-06-08T17:30:00.0000000", "2026-06-08 17:30"),
        ("2026-06-08 17:29:59.999", "2026-06-08 17:30"),
        ("2026/6/8 5:30 PM", "2026-06-08 17:30"),
        ("8/6/2026 12:00 a.m.", "2026-06-08 00:00"),
        ("Mon, 8 Jun 2026 17:30:00 GMT", "2026-06-08 17:30Z"),
        ("June 8th, 2026 at 5pm", "2026-06-08 17:00"),
        ("2026-06-08 17:30-0330", "2026-06-08 17:30-03:30"),
        ("2026-06-08 24:00", "2026-06-09 00:00"),
        ("202606081730", "2026-06-08 17:30"),
        ("46181,72917", "2026-06-08 17:30"),
        ("1780939800", "2026-06-08 17:30Z"),
        ("1780939800000", "2026-06-08 17:30Z"),
    ],
)
def test_a_stamp_in_each_spelling(text, expected):
    assert parse_stamp(text, lambda _: "day_first") == datetime.fromisoformat(expected)


@pytest.mark.parametrize(
    "text", ["2026-06-08 24:30", "2026-06-08 17:30 BST", "2026-06-08 13:00 pm", "8 Jux 2026", "17"]
)
def test_what_is_not_a_stamp(text):
    with pytest.raises(Unparsed):
        parse_stamp(text, lambda _: "day_first")


@pytest.mark.parametrize(
    ("text", "mark", "expected"),
    [
        ("1 234,5", ",", "1234.5"),
        ("1'234.5", ".", "1234.5"),
        ("12,34,567", ".", "1234567"),
        ("1E-05", ".", "0.00001"),
        (".5", ".", "0.5"),
        ("(2.5)", ".", "-2.5"),
        ("2.5-", ".", "-2.5"),
        ("\N{MINUS SIGN}2", ".", "-2"),
    ],
)
def test_a_number_in_each_spelling(text, mark, expected):
    assert parse_number(text, mark) == Decimal(expected)


@pytest.mark.parametrize("text", ["1,5", "1_000", "inf", "1e9999", "1.2.3", ".", "e5", "0x10"])
def test_what_is_not_a_number(text):
    with pytest.raises(Unparsed):
        parse_number(text, ".")


@given(
    st.lists(st.from_regex(r"\+?[0-9]{1,6}(\.[0-9]{1,26})?", fullmatch=True), min_size=1),
    st.sampled_from([-3, 0, 3]),
)
def test_arrays_hold_every_digit_to_the_21st_place(texts, shift):
    amounts = NumberReader(".").amounts(Cells.of("kwh", texts, np.arange(len(texts))), shift)

    assert list(zip(amounts.micros.tolist(), amounts.rest.tolist(), strict=True)) == [
        divmod(int(Fraction(text) * 10 ** (21 + shift)), 10**15) for text in texts
    ]
