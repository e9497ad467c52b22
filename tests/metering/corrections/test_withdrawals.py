"""Taking back wrong reads, and the estimates that were made from them."""

from decimal import Decimal as D

import pytest

from billing.metering import refusals
from billing.metering.queries import waiting_now
from larkspur.core.engine.halfhours import Days
from replays import refusals as manifest_refusals
from replays.operations import manifests
from tests.factories import instant, user
from tests.invoices.factories import bill
from tests.metering.corrections.factories import (
    DAY,
    METER,
    kwh,
    nem12,
    release,
    send,
    withdraw,
    withdraw_day,
)
from tests.rating.factories import close, counts, deliver, one_read, rows, signed_off, site_day
from tests.replays.factories import manifest, publish, settled, sign
from tests.tariffs.factories import day

pytestmark = pytest.mark.full(after=1)


def test_withdrawals_unwind_deliveries_in_any_order():
    five, seven, five_again = (deliver(rows(METER, DAY, kwh=value)) for value in (5, 7, 5))
    withdraw(seven)
    assert kwh() == 5 * 48
    withdraw(five)
    assert kwh() == 5 * 48
    withdraw(five_again)
    assert (kwh(), site_day("HOME", DAY).missing_intervals) == (0, 48)


def test_a_value_that_was_sent_twice_needs_both_deliveries_withdrawn_or_its_day():
    deliver(rows(METER, DAY, kwh=1, quality="estimated"))
    first, _ = (deliver(rows(METER, DAY, kwh=9)) for _ in range(2))
    assert (counts(withdraw(first)), kwh()) == ({}, 9 * 48)
    withdraw_day()
    assert kwh() == 48


def test_a_withdrawn_spike_on_a_closed_day_waits_for_a_manifest_and_is_then_estimated(sample):
    send(sample("01a-actual.csv"))
    close(DAY)
    send(sample("28-withdrawn-read.csv"))
    withdrawal = withdraw_day(only=[instant("2026-06-15T15:30+10:00")])
    assert (counts(withdrawal), kwh()) == ({"parked": 1}, D("650.2"))
    release(withdrawal)
    assert (kwh(), site_day("HOME", DAY).estimated_intervals) == (D("10.2"), 1)


def test_a_manifest_can_name_the_withdrawn_delivery_and_must_restate_past_a_boundary():
    deliver(rows(METER, DAY, "2026-06-30"))
    wrong = deliver(one_read(METER, DAY, "02:00", "10.5"))
    close(DAY, "2026-06-30")
    bill()
    withdraw(wrong)
    refused = manifest("REPRODUCE", "as_rated", DAY, deliveries=[wrong])
    assert refused.state_code == "actual_past_boundary"
    assert release(wrong, mode="RESTATE").preview.invoice_difference == D("-1.10")


def test_a_read_that_arrives_behind_a_previewed_withdrawal_is_not_lost():
    wrong = send(nem12(9, updated="20260622030000"))
    close(DAY)
    previewed = manifest("REPRODUCE", "as_rated", DAY, deliveries=[withdraw(wrong)])
    send(nem12(1))
    with pytest.raises(manifest_refusals.ManifestStale):
        sign(previewed)
    publish(settled(manifests.preview_manifest(manifest=previewed, by=None)))
    assert kwh() == 48


def test_a_withdrawn_deliverys_parked_reads_can_no_longer_be_released():
    close(DAY)
    late = deliver(rows(METER, DAY))
    withdraw(late)
    assert (waiting_now(late)["parked"], waiting_now(late)["withdrawn"]) == (0, 48)
    with pytest.raises(refusals.NotProcessed):
        withdraw(late)


@pytest.mark.parametrize("publish_first", [False, True])
def test_a_manifest_offers_to_remake_the_estimates_that_came_from_a_spike(publish_first):
    """Only 15 June was read, so every later day is estimated from it, or from those estimates."""
    deliver(rows(METER, DAY, kwh=1, at={"02:00": "90"}))
    close(DAY, "2026-06-30")
    assert kwh("2026-06-30") == 137
    correction = signed_off(deliver(one_read(METER, DAY, "02:00", "1")))

    first = manifest("REPRODUCE", "as_rated", DAY, deliveries=[correction])
    assert str(first.preview.estimates_until) == "2026-06-30"
    if publish_first:
        publish(first)
    whole = publish(settled(manifests.estimate_again(manifest=first, by=user("analyst"))))

    assert whole.preview.outdated_estimates == 0
    assert {kwh(str(each)) for each in Days(day(DAY), day("2026-06-30"))} == {48}
    assert settled(first).state == ("published" if publish_first else "cancelled")
