"""Every wrong read can be put right: by the provider, by a withdrawal, or by a substitute."""

import io
from decimal import Decimal as D
from itertools import permutations

import numpy as np
import pytest

from billing.metering import operations, refusals
from billing.metering.engine.meterdays import MeterDays, Quality
from billing.metering.models import Delivery, WaitingRead
from billing.metering.operations import corrections
from billing.metering.queries import outdated_deliveries, waiting_now
from billing.metering.store import files
from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from replays import refusals as manifest_refusals
from replays.operations import manifests
from tariffs.models import MeterPoint
from tests.clients import browsing, calling, csv_rows
from tests.factories import at, in_zone, instant, user
from tests.invoices.factories import bill
from tests.rating.factories import (
    close,
    counts,
    csv_file,
    deliver,
    one_read,
    rows,
    signed_off,
    site_day,
    source,
)
from tests.replays.factories import differences, manifest, publish, settled, sign
from tests.tariffs.factories import day, flex, site

pytestmark = pytest.mark.full(after=3)

NMI, METER, DAY = "6305550011", "6305550011-E1", "2026-06-15"
WHY = {"reason": "It was wrong", "by": None}


@pytest.fixture(autouse=True)
def home(db):
    in_zone("Australia/Brisbane")
    at("2026-07-01T01:00+10:00")
    flex()
    site("HOME", [METER], first_day="2026-06-15")
    yield
    jobs.drain()
    assert differences() == []


def done(delivery):
    jobs.drain()
    return Delivery.objects.get(pk=delivery.pk)


def send(content, **details):
    return done(operations.deliver(source=source(), file=io.BytesIO(content), by=None, **details))


@pytest.fixture
def sample(request):
    return lambda name: (request.config.rootpath / "tests" / "inputs" / name).read_bytes()


def nem12(kwh, flag="A", updated="20260620030000"):
    """A day with the same value in each of its 48 half-hours."""
    values = ",".join([str(kwh)] * 48)
    return (
        f"100,NEM12,202606220300,MDPX,RETX\n200,{NMI},E1,E1,E1,N1,M0,kWh,30,\n"
        f"300,20260615,{values},{flag},,,{updated},\n900\n"
    ).encode()


def kwh(on=DAY):
    jobs.drain()
    return site_day("HOME", on).import_kwh


def withdraw(delivery):
    return done(corrections.withdraw_delivery(delivery=delivery, **WHY))


def withdraw_day(on=DAY, **details):
    days, meter_point = Days(day(on), day(on)), MeterPoint.objects.get(code=METER)
    return done(corrections.withdraw_reads(meter_point=meter_point, days=days, **WHY, **details))


def substitute(start, value):
    meter_point, reads = MeterPoint.objects.get(code=METER), {instant(start): D(value)}
    return done(corrections.enter_substitutes(meter_point=meter_point, reads=reads, **WHY))


def release(*deliveries, mode="REPRODUCE", **details):
    return publish(manifest(mode, "as_rated", DAY, deliveries=deliveries, **details))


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


VERSIONS = [(1, "A", "20260616"), (2, "S14", "20260618"), (3, "E52", "20260620")]


@pytest.mark.parametrize("order", list(permutations(VERSIONS)))
def test_the_latest_version_that_is_no_estimate_wins_in_any_order(order):
    for value, flag, updated in order:
        send(nem12(value, flag, f"{updated}030000"))
    assert kwh() == 2 * 48


def test_an_older_version_is_outranked_and_comes_back_if_the_newer_is_withdrawn():
    newer, older = send(nem12(2, updated="20260621030000")), send(nem12(1))
    assert (counts(older), kwh()) == ({"outranked": 48}, 96)
    assert counts(withdraw(newer)) == {"applied": 48}
    assert kwh() == 48


def plain(kwh):
    return csv_file(rows(METER, DAY, kwh=kwh)).read()


@pytest.mark.parametrize("is_first_parked", [False, True])
@pytest.mark.parametrize(
    "order",
    [[(0,), (1,), (2,)], [(2,), (1,), (0,)], [(1,), (2,), (0,)], [(0, 1, 2)], [(0, 2), (1,)]],
)
def test_values_that_beat_each_other_in_a_circle_count_in_order_of_arrival(is_first_parked, order):
    """The plain 7 is later than the 5, and the 3 is later than the 7, though an older version."""
    if is_first_parked:
        close(DAY)
    sent = [send(nem12(5, updated="20260622030000"))]
    close(DAY)
    sent += [send(plain(7)), send(nem12(3))]
    for together in order:
        if parked := [signed_off(sent[n]) for n in together if parked_of(sent[n])]:
            release(*parked, mode="RESTATE")
    assert (kwh(), any(map(parked_of, sent))) == (3 * 48, False)


def test_an_older_version_needs_its_own_release_to_beat_a_parked_plain_file():
    send(nem12(5, updated="20260622030000"))
    close(DAY)
    between, older = send(plain(7)), send(nem12(3))
    assert counts(older) == {"parked": 48}
    send(nem12(1, "E52"))
    release(signed_off(between), mode="RESTATE")
    assert kwh() == 7 * 48
    release(signed_off(older), mode="RESTATE")
    assert kwh() == 3 * 48


def test_withdrawing_a_superseded_plain_file_brings_back_the_newer_version():
    close(DAY)
    send(nem12(5, updated="20260622030000"))
    between, older = send(plain(7)), send(nem12(3))
    release(signed_off(older), mode="RESTATE")
    assert (kwh(), parked_of(between)) == (3 * 48, False)
    release(withdraw(between), mode="RESTATE")
    assert kwh() == 5 * 48


def parked_of(delivery):
    return WaitingRead.objects.filter(delivery=delivery, state=WaitingRead.State.PARKED).exists()


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_release_is_stale_once_a_read_that_lost_comes_or_goes(withdrawn):
    """The older version, released first, changes nothing then. But it beats the plain 7."""
    send(nem12(5, updated="20260622030000"))
    close(DAY)
    between, older = signed_off(send(plain(7))), signed_off(send(nem12(3)))
    if withdrawn:
        release(older, mode="RESTATE")
    previewed = manifest("RESTATE", "as_rated", DAY, deliveries=[between])
    withdraw(older) if withdrawn else release(older, mode="RESTATE")
    with pytest.raises(manifest_refusals.ManifestStale):
        sign(previewed)
    publish(settled(manifests.preview_manifest(manifest=previewed, by=None)))
    assert kwh() == (7 if withdrawn else 3) * 48


def test_a_withdrawn_version_no_longer_outranks_though_its_value_stays():
    send(nem12(5, updated="20260618030000"))
    between = send(nem12(7, updated="20260619030000"))
    newest = send(nem12(5, updated="20260622030000"))
    withdraw(between), withdraw(newest)
    send(nem12(3))
    assert kwh() == 3 * 48


def test_a_repeat_raises_the_version_of_what_is_stored():
    send(nem12(1, updated="20260616030000"))
    send(nem12(1, updated="20260622030000"))
    assert counts(send(nem12(2, updated="20260620030000"))) == {"outranked": 48}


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


IN_WH = b"meter_point_id,interval_start,value\n" + b"".join(
    f"{METER},{DAY}T{time}+10:00,500\n".encode() for time in ("02:00", "02:30")
)


def set_unit(unit):
    operations.change_source(source=source(), unit=unit, columns={"kwh": "value"}, by=None)


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_file_read_again_in_the_right_unit_undoes_no_later_correction(is_closed):
    set_unit("kWh")
    wrong = signed_off(send(IN_WH))
    deliver(one_read(METER, DAY, "02:30", "3"))
    if is_closed:
        close(DAY)
    set_unit("Wh")

    again = done(corrections.read_again_in_place(delivery=wrong, by=user("analyst")))
    if is_closed:
        release(again)

    assert (kwh(), done(wrong).state) == (D("3.5"), "withdrawn")
    assert send(IN_WH).pk == again.pk
    assert not any(waiting_now(each)["parked"] for each in Delivery.objects.all())


def test_a_withdrawn_file_can_be_sent_again_and_keeps_its_place():
    set_unit("kWh")
    withdraw(send(IN_WH, reference="june"))
    deliver(one_read(METER, DAY, "02:30", "3"))
    set_unit("Wh")
    assert counts(send(IN_WH, reference="june")) == {"applied": 1, "outranked": 1}
    assert kwh() == D("3.5")


@pytest.mark.parametrize("earlier", [10, 0])
@pytest.mark.parametrize("is_read_again", [False, True])
def test_a_file_that_comes_again_does_not_undo_a_withdrawal_of_its_values(earlier, is_read_again):
    if earlier:
        send(nem12(earlier))
    wrong = send(plain(9))
    withdraw_day()

    if is_read_again:
        again = done(corrections.read_again_in_place(delivery=wrong, by=None))
    else:
        withdraw(wrong)
        again = send(plain(9))

    assert (counts(again), kwh()) == ({"outranked": 48}, 48 * earlier)
    send(nem12(9, updated="20260630030000"))
    assert kwh() == 48 * 9


def test_a_refused_file_does_not_use_up_its_reference():
    refused = send(b"nothing useful", reference="june")
    assert send(b"nothing useful", reference="june").pk == refused.pk
    right = send(csv_file(rows(METER, DAY)).read(), reference="june")
    assert (refused.state, right.state) == ("refused", "processed")
    for clash in (
        lambda: send(b"nothing useful", reference="june"),
        lambda: operations.read_again(delivery=refused, by=None),
    ):
        with pytest.raises(refusals.ReferenceReused):
            clash()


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


def test_the_pages_substitute_withdraw_and_list_what_was_outranked():
    send(nem12(1))
    analyst, hour = (
        browsing("analyst"),
        {"meter_point": METER, "start": 16, "end": 18, "reason": "Why"},
    )
    wrong = analyst.post("/reads/substitute/", hour | {"day": DAY, "kwh": "1 2 3"})
    assert "Give one figure or 2, not 3." in wrong.text

    entered = analyst.post("/reads/substitute/", hour | {"day": DAY, "kwh": "2 3.5"}).url
    assert kwh() == D("51.5")
    again = send(nem12(1), reference="again")
    assert f"/deliveries/{again.pk}/outranked/" in analyst.get(again.get_absolute_url()).text
    assert csv_rows(analyst.get(f"/deliveries/{again.pk}/outranked/?export=csv"))[1][:3] == [
        DAY,
        METER,
        "2",
    ]

    analyst.post(f"{entered}withdraw/", {"reason": "Mistyped"})
    assert (kwh(), "Mistyped" in analyst.get(entered).text) == (48, True)
    withdrawal = analyst.post("/reads/withdraw/", hour | {"first_day": DAY, "last_day": DAY}).url
    assert (kwh(), "Withdrawal of 2 half-hours" in analyst.get(withdrawal).text) == (46, True)


def test_the_api_substitutes_and_withdraws():
    first, analyst = send(nem12(1)), calling("analyst")
    about, read = (
        {"meter_point": METER, "reason": "Why"},
        {"interval_start": f"{DAY}T08:00+10:00", "kwh": "3"},
    )
    twice = analyst.post("/api/v1/substitutes/", about | {"reads": [read, read]})
    assert twice.json()["code"] == "bad_substitute"

    assert analyst.post("/api/v1/substitutes/", about | {"reads": [read]}).status_code == 202
    assert kwh() == 50
    analyst.post(f"/api/v1/deliveries/{first.pk}/withdraw/", {"reason": "Wrong file"})
    assert (kwh(), analyst.get(f"/api/v1/deliveries/{first.pk}/").json()["state"]) == (
        3,
        "withdrawn",
    )
    days = about | {"first_day": DAY, "last_day": DAY}
    analyst.post("/api/v1/withdrawals/", days)
    assert kwh() == 0
    assert analyst.post("/api/v1/withdrawals/", days).json()["code"] == "nothing_to_withdraw"


def as_1_0_0_read(monkeypatch, *contents):
    """That release knew no versions, and took substitutes for estimates."""
    real = files.stage_each

    def stage_each(delivery, pieces):
        real(delivery, ((batch, as_it_was_read(reads)) for batch, reads in pieces))

    def as_it_was_read(reads):
        quality = np.where(
            reads.quality > Quality.ACTUAL, Quality.ESTIMATED_BY_SOURCE, reads.quality
        )
        return MeterDays(reads.meter, reads.day, reads.energy, quality.astype(np.uint8))

    with monkeypatch.context() as patch:
        patch.setattr(files, "stage_each", stage_each)
        last = [send(content) for content in contents][-1]
    jobs.start("metering.check_stored_files", by=None, last=last.pk)
    jobs.drain()
    return len(outdated_deliveries())


@pytest.mark.parametrize(
    ("second", "listed", "stored", "right"),
    [
        ((2, "F14", "20260625030000"), 2, 48, 96),
        ((2, "A", "20260617030000"), 2, 96, 48),
        ((2, "F14", "20260617030000"), 2, 48, 48),
        ((2, "A", "20260625030000"), 0, 96, 96),
    ],
    ids=["dropped substitute", "older file won", "older substitute", "nothing to tell"],
)
def test_files_that_1_0_0_counted_differently_are_listed_and_can_be_read_again(
    monkeypatch, second, listed, stored, right
):
    assert (as_1_0_0_read(monkeypatch, nem12(1), nem12(*second)), kwh()) == (listed, stored)
    analyst = browsing("analyst")
    assert ("would now count differently" in analyst.get("/").text) == bool(listed)
    assert ("Read them all again" in analyst.get("/outdated-deliveries/").text) == bool(listed)

    analyst.post("/outdated-deliveries/reread/")

    assert (kwh(), len(outdated_deliveries())) == (right, 0)
