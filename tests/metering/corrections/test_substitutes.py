"""Substitutes from the provider, and those entered by hand."""

from decimal import Decimal as D

import pytest

from billing.metering import refusals
from tests.factories import at
from tests.metering.corrections.factories import (
    DAY,
    kwh,
    nem12,
    parked_of,
    plain,
    release,
    send,
    substitute,
    withdraw,
    withdraw_day,
)
from tests.rating.factories import close, counts, signed_off, site_day

pytestmark = pytest.mark.full(after=1)


def test_a_providers_final_substitute_replaces_its_faulty_actual(sample):
    send(sample("01a-actual.csv"))
    assert kwh() == D("650.2")
    send(sample("01b-substitute.csv"))
    assert (kwh(), site_day("HOME", DAY).estimated_intervals) == (D("10.41"), 0)


def test_a_substitute_for_a_closed_day_is_parked_and_can_be_restated(sample):
    send(sample("01a-actual.csv"))
    close(DAY)
    correction = signed_off(send(sample("01b-substitute.csv")))
    assert (kwh(), correction.parked > 0) == (D("650.2"), True)
    release(correction, mode="RESTATE")
    assert kwh() == D("10.41")


def test_a_substitute_is_no_measurement_and_only_a_final_one_is_no_estimate():
    send(nem12(20, "S14"))
    found = site_day("HOME", DAY)
    assert (found.peak_kw, found.firm_peak_pico_kw, found.estimated_intervals) == (D("42.4"), 0, 48)
    send(nem12(20, "F14", "20260621030000"))
    found = site_day("HOME", DAY)
    assert (found.firm_peak_pico_kw, found.estimated_intervals) == (0, 0)


def test_a_substitute_by_hand_survives_the_old_file_and_gives_way_to_a_newer_one():
    send(nem12(1))
    entered = substitute("2026-06-15T08:00+10:00", "0.25")
    assert (counts(entered), kwh()) == ({"applied": 1}, D("47.25"))
    assert counts(send(nem12(1), reference="again")) == {"duplicate": 47, "outranked": 1}
    at("2026-07-03T09:00+10:00")
    newer = send(nem12(2, updated="20260702030000"))
    assert kwh() == 96
    withdraw(newer)
    assert kwh() == D("47.25")
    withdraw(entered)
    assert kwh() == 48


AHEAD, EIGHT = "20260701090000", "2026-06-15T08:00+10:00"  # Our clock stands at 01:00.


def test_a_substitute_beats_a_parked_version_from_a_clock_that_is_ahead():
    send(nem12(1))
    close(DAY)
    provided = signed_off(send(nem12(2, updated=AHEAD)))
    release(provided, substitute(EIGHT, "0.25"), mode="RESTATE")
    assert kwh() == D("94.25")


def test_a_substitute_beats_a_version_that_was_replaced_and_comes_back():
    send(nem12(2, updated=AHEAD))
    between = send(plain(7))
    substitute(EIGHT, "0.25")
    withdraw(between)
    assert kwh() == D("94.25")


@pytest.mark.parametrize("whole_file", [False, True])
def test_a_withdrawn_version_does_not_put_a_substitute_beyond_correction(whole_file):
    misdated = send(nem12(2, updated="20260901030000"))
    withdraw(misdated) if whole_file else withdraw_day()
    substitute(EIGHT, "0.25")
    at("2026-07-03T09:00+10:00")
    send(nem12(3, updated="20260702030000"))
    assert kwh() == 3 * 48


def test_the_last_of_several_substitutes_in_one_second_counts():
    send(nem12(1))
    close(DAY)
    release(substitute(EIGHT, 4), mode="RESTATE")
    repeat, wrong = substitute(EIGHT, 4), substitute(EIGHT, 6)
    withdraw(repeat)
    substitute(EIGHT, 4)
    assert (kwh(), parked_of(wrong)) == (47 + 4, False)


@pytest.mark.parametrize(
    ("start", "value"),
    [("2026-06-15T08:10+10:00", 1), ("2026-08-01T08:00+10:00", 1), ("2026-06-15T08:00+10:00", -1)],
)
def test_a_substitute_off_the_half_hour_in_the_future_or_negative_is_refused(start, value):
    with pytest.raises(refusals.BadSubstitute):
        substitute(start, value)


def test_a_substitute_off_the_half_hour_is_named_in_local_time():
    with pytest.raises(refusals.BadSubstitute, match="2026-06-15T08:10:00"):
        substitute("2026-06-14T22:10+00:00", 1)
