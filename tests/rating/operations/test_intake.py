import io
from decimal import Decimal as D

import pytest

from billing.metering import operations, refusals
from billing.metering.models import Delivery, Read, WaitingRead
from billing.metering.store.files import content
from billing.rating import queries
from billing.rating.models import Boundary
from billing.rating.refusals import NoSuchSnapshot
from larkspur.core import jobs
from tariffs import operations as tariffs
from tariffs.models import Site
from tests.factories import at
from tests.rating.factories import (
    close,
    counts,
    csv_file,
    deliver,
    figures,
    one_read,
    revisions,
    rows,
    send,
    site_day,
    source,
)
from tests.tariffs.factories import SETUP, day, flex, site

pytestmark = pytest.mark.full(after=6)

MONDAY = "2026-06-08"


@pytest.fixture(autouse=True)
def shop(db):
    at("2026-06-09T01:00")
    flex()
    return site("SHOP", ["M1", "M2"], exports=["SUN"])


def test_a_day_is_rated_by_class_and_its_peak_sums_the_import_meter_points():
    delivery = deliver(
        rows("M1", MONDAY, at={"08:00": "4"}), rows("M2", MONDAY), rows("SUN", MONDAY, kwh="9")
    )

    found = site_day("SHOP", MONDAY)
    assert counts(delivery) == {"applied": 144}
    assert found.kwh_by_class == {
        "OFF_PEAK": 18,
        "SHOULDER": 22,
        "PEAK": D("11.5"),
        "CRITICAL_PEAK": 0,
    }
    assert (found.export_kwh, found.peak_kw) == (432, D("9.54"))
    assert found.peak_at.isoformat() == "2026-06-08T08:00:00+00:00"
    assert (found.number, found.closed, found.missing_intervals) == (1, False, 0)


def test_the_earliest_half_hour_wins_a_tie_and_a_day_without_peak_hours_has_none():
    deliver(rows("M1", "2026-06-07", MONDAY))

    assert f"{site_day('SHOP', MONDAY).peak_at:%H:%M}" == "07:00"
    assert (site_day("SHOP", "2026-06-07").peak_kw, site_day("SHOP", "2026-06-07").peak_at) == (
        0,
        None,
    )


def test_a_day_shows_as_incomplete_until_its_last_read_comes():
    deliver(rows("M1", MONDAY, at={"23:30": None}), rows("M2", MONDAY), rows("SUN", MONDAY))
    assert site_day("SHOP", MONDAY).missing_intervals == 1

    deliver(one_read("M1", MONDAY, "23:30", "1"))
    assert site_day("SHOP", MONDAY).missing_intervals == 0


def test_each_half_hour_is_counted_once_as_the_first_outcome_that_fits():
    deliver(one_read("M1", MONDAY, "08:00", "1"))

    delivery = deliver(
        rows("M1", MONDAY, kwh=None, at={"08:00": "1", "08:30": "2", "09:00": "-1"}),
        one_read("STRANGER", MONDAY, "08:00", "1"),
        one_read("M1", "2025-12-31", "08:00", "1"),
        one_read("M1", "2026-06-10", "08:00", "1"),
    )

    assert counts(delivery) == {"rejected": 2, "unmatched": 2, "duplicate": 1, "applied": 1}
    assert [r.line for r in delivery.rejections.order_by("line")] == [4, 7]


def test_the_same_delivery_again_is_the_first_one_and_its_file_is_kept():
    file = csv_file(rows("M1", MONDAY))
    first, again = (operations.deliver(source=source(), file=file, by=None) for _ in range(2))
    jobs.drain()

    assert first == again
    assert b"".join(content(first)) == file.getvalue()
    assert len(revisions("SHOP", MONDAY)) == 1


def test_a_reference_cannot_be_used_for_other_content():
    send(rows("M1", MONDAY), reference="A")
    with pytest.raises(refusals.ReferenceReused):
        send(rows("M2", MONDAY), reference="A")


def test_a_refused_file_changes_nothing_and_registers_nothing():
    delivery = deliver(rows("NEW", MONDAY), ["NEW,yesterday,1,actual"], register_plan="FLEX")

    assert (delivery.state, counts(delivery)) == ("refused", {})
    assert "50" in delivery.error
    assert (Read.objects.count(), WaitingRead.objects.count(), Site.objects.count()) == (0, 0, 1)


def test_an_actual_beats_a_later_estimate_and_replaces_an_earlier_one():
    deliver(one_read("M1", MONDAY, "08:00", "3", "estimated"))
    assert site_day("SHOP", MONDAY).estimated_intervals == 1

    deliver(one_read("M1", MONDAY, "08:00", "2"))
    weaker = deliver(one_read("M1", MONDAY, "08:00", "9", "estimated"))

    assert counts(weaker) == {"outranked": 1}
    assert figures("SHOP", MONDAY) == (2, 2, D("4.24"))
    assert site_day("SHOP", MONDAY).estimated_intervals == 0


@pytest.mark.parametrize("order", [(0, 1, 2), (0, 2, 1), (2, 1, 0), (1, 2, 0), (2, 0, 1)])
def test_the_later_arrival_wins_in_whatever_order_deliveries_are_processed(order):
    deliveries = [send(one_read("M1", MONDAY, "08:00", kwh)) for kwh in ("5", "7", "5")]
    for delivery in deliveries:
        delivery.job.steps.update(state="failed")

    for position in order:
        deliveries[position].job.steps.update(state="queued")
        jobs.drain()

    assert site_day("SHOP", MONDAY).import_kwh == 5


def test_unmatched_reads_are_taken_up_when_their_meter_point_appears():
    delivery = deliver(rows("NEW", "2026-06-07", MONDAY))
    site("KIOSK", ["NEW"], first_day=MONDAY)
    jobs.drain()

    assert figures("KIOSK", MONDAY) == (1, 24, D("1.06"))
    assert site_day("KIOSK", "2026-06-07") is None
    delivery.refresh_from_db()
    assert counts(delivery) == {"unmatched": 96}
    assert WaitingRead.objects.get(state=WaitingRead.State.UNMATCHED).day == day("2026-06-07")


def test_sites_can_be_registered_with_the_delivery_or_after_it():
    assert counts(deliver(rows("A", MONDAY), register_plan="FLEX")) == {"applied": 48}

    operations.register_sites(delivery=deliver(rows("B", MONDAY)), plan="FLEX", by=None)
    jobs.drain()

    assert site_day("A", MONDAY).import_kwh == site_day("B", MONDAY).import_kwh == 24


def test_sites_are_registered_as_the_file_was_read_whatever_its_source_is_set_to_since():
    file = io.BytesIO(b"meter,site,start,kwh\nK1,KIOSK,2026-06-08 00:30,2")
    delivery = operations.deliver(source=source(), file=file, by=None)
    jobs.drain()
    operations.change_source(source=source(), columns={"kwh": "Usage"}, by=None)
    delivery = Delivery.objects.get(pk=delivery.pk)

    operations.register_sites(delivery=delivery, plan="FLEX", by=None)
    jobs.drain()

    assert site_day("KIOSK", MONDAY).import_kwh == 2


def test_registering_earlier_reads_moves_a_registered_sites_start_back():
    deliver(rows("A", MONDAY), register_plan="FLEX")
    earlier = deliver(rows("A", "2026-06-07"))
    assert counts(earlier) == {"unmatched": 48}

    operations.register_sites(delivery=earlier, plan="FLEX", by=None)
    jobs.drain()

    assert site_day("A", "2026-06-07").import_kwh == 24


def test_reads_on_time_just_before_the_cutoff_at_it_and_repeated():
    deliver(rows("M1", MONDAY), rows("M2", MONDAY), rows("SUN", MONDAY))
    close(MONDAY)
    at("2026-06-09T05:59:59")
    before_cutoff = deliver(one_read("M1", MONDAY, "08:00", "2"))
    at("2026-06-09T06:00")
    at_cutoff = deliver(one_read("M1", MONDAY, "08:00", "3"))
    repeated = deliver(one_read("M1", MONDAY, "08:00", "2"))

    assert [counts(d) for d in (before_cutoff, at_cutoff, repeated)] == [
        {"applied": 1}, {"parked": 1}, {"duplicate": 1},
    ]  # fmt: skip
    assert [
        (r.number, r.import_kwh, r.closed, r.change_set.cause) for r in revisions("SHOP", MONDAY)
    ] == [
        (1, 48, False, "delivery"),
        (2, 48, True, "close"),
        (3, D("49.5"), True, "delivery"),
    ]


def test_a_late_read_for_an_open_day_is_applied():
    at("2026-07-01T00:00")
    assert counts(deliver(rows("M1", MONDAY))) == {"applied": 48}


def test_an_on_time_read_is_parked_behind_a_boundary(shop):
    close(MONDAY)
    Boundary.objects.create(kind="INVOICE", site=shop, first_day=MONDAY, last_day=MONDAY)

    assert counts(deliver(one_read("M1", MONDAY, "08:00", "2"))) == {"parked": 1}
    assert WaitingRead.objects.get().why == WaitingRead.Why.BOUNDARY


def test_an_on_time_read_is_parked_if_the_day_closed_without_its_meter_point():
    close(MONDAY)
    tariffs.add_meter_point(
        site="SHOP", meter_point="M3", direction="import", first_day=day(MONDAY), **SETUP
    )

    assert counts(deliver(one_read("M3", MONDAY, "08:00", "2"))) == {"parked": 1}
    assert WaitingRead.objects.get().why == WaitingRead.Why.NOT_ON_RECORD


def test_parked_reads_are_rejected_with_a_reason():
    close(MONDAY)
    at("2026-06-20T00:00")
    delivery = deliver(rows("M1", MONDAY))

    assert operations.reject_parked(delivery=delivery, reason="Faulty meter", by=None) == 48
    with pytest.raises(refusals.NothingParked):
        operations.reject_parked(delivery=delivery, reason="Again", by=None)


def test_an_old_snapshot_keeps_its_answer():
    deliver(one_read("M1", MONDAY, "08:00", "1"))
    pinned = queries.latest_snapshot()
    deliver(one_read("M1", MONDAY, "08:00", "2"))

    assert site_day("SHOP", MONDAY, pinned).import_kwh == 1
    assert site_day("SHOP", MONDAY).import_kwh == 2
    with pytest.raises(NoSuchSnapshot):
        queries.pin(pinned + 2)


def test_a_file_that_gives_no_directions_is_totalled_by_those_of_its_meter_points():
    delivery = deliver(rows("M1", MONDAY, kwh="1"), rows("SUN", MONDAY, kwh="9"))
    assert delivery.kwh == {"import": 48, "export": 432}
