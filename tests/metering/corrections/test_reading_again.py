"""A file that is read or sent again keeps its place in the order of arrival."""

from decimal import Decimal as D

import numpy as np
import pytest

from billing.metering import operations, refusals
from billing.metering.engine.meterdays import MeterDays, Quality
from billing.metering.models import Delivery
from billing.metering.operations import corrections
from billing.metering.queries import outdated_deliveries, waiting_now
from billing.metering.store import files
from larkspur.core import jobs
from tests.clients import browsing
from tests.factories import user
from tests.metering.corrections.factories import (
    DAY,
    METER,
    done,
    kwh,
    nem12,
    plain,
    release,
    send,
    withdraw,
    withdraw_day,
)
from tests.rating.factories import (
    close,
    counts,
    csv_file,
    deliver,
    one_read,
    rows,
    signed_off,
    source,
)

pytestmark = pytest.mark.full(after=1)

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
