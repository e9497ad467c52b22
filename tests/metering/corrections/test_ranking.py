"""Which of several reads of a half-hour counts, in whatever order they come or are released."""

from itertools import permutations

import pytest

from replays import refusals as manifest_refusals
from replays.operations import manifests
from tests.metering.corrections.factories import (
    DAY,
    kwh,
    nem12,
    parked_of,
    plain,
    release,
    send,
    withdraw,
)
from tests.rating.factories import close, counts, signed_off
from tests.replays.factories import manifest, publish, settled, sign

pytestmark = pytest.mark.full(after=1)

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
