"""Who gets there first must not matter. Each race is run in both orders, where it has two."""

import pytest

from billing.metering.models import Delivery, Source
from billing.rating import queries
from billing.rating.models import Snapshot
from billing.rating.operations import closing
from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import Signature
from larkspur.runtime.children import wait_until
from replays.models import Manifest
from replays.operations import manifests
from tests.factories import at, user
from tests.rating.factories import (
    BAKERY,
    BAKERY_READS,
    D,
    bakery_rows,
    close,
    counts,
    deliver,
    figures,
    one_read,
    revisions,
    rows,
    send,
    signed_off,
    site_day,
)
from tests.replays.factories import (
    bakery_after_outage,
    differences,
    drafts,
    manifest,
    publish,
    settled,
    sign,
    write,
)
from tests.support.races import race, someone_waits_for_a_lock, uncommitted
from tests.tariffs.factories import day, exception, flex, site

pytestmark = pytest.mark.full(after=2)

# The bakery takes 135 half-hours of 0.5 kWh that day, and 8.5 + 13.1 + 11.1: 100.2 kWh.
JUNE_8 = Days(day("2026-06-08"), day("2026-06-08"))


@pytest.fixture
def open_bakery(committed):
    at("2026-06-09T01:00")
    flex()
    site(BAKERY, list(BAKERY_READS))
    deliver(bakery_rows(*BAKERY_READS))


@pytest.fixture
def half_signed(committed):
    user("billing_lead")  # Racers that both had to create this user would queue for that instead.
    late = bakery_after_outage()
    written = manifest("RESTATE", "2026-06-20T00:00Z", deliveries=[late])
    return sign(written, "analyst")


def test_an_assertion_made_while_a_close_commits_gets_its_draft(open_bakery):
    assert race(lambda: close("2026-06-08"), lambda: (exception(), jobs.drain())[1]) is None

    assert figures(BAKERY, "2026-06-08") == (2, D("100.2"), D("18.02"))
    assert [(draft.mode, draft.days) for draft in drafts()] == [("RESTATE", JUNE_8)]
    assert differences() == []


def test_a_close_that_waited_for_the_site_rates_under_the_assertion_made_meanwhile(open_bakery):
    assert race(lambda: (exception(), jobs.drain()), lambda: close("2026-06-08"))["closed"] == 1

    assert figures(BAKERY, "2026-06-08") == (3, D("100.2"), D("28.558"))
    assert (site_day(BAKERY, "2026-06-08").closed, drafts(), differences()) == (True, [], [])


def test_workers_that_close_before_an_assertion_commits_leave_it_a_draft(open_bakery, workers):
    with uncommitted(exception):
        closing.close_days(days=JUNE_8, by=None)
        workers.wait()
    workers.wait()

    assert site_day(BAKERY, "2026-06-08").peak_kw == D("18.02")
    assert publish_on(workers, Manifest.objects.get(state="draft")).state == "published"
    assert site_day(BAKERY, "2026-06-08").peak_kw == D("28.558")


def publish_on(workers, draft):
    manifests.preview_manifest(manifest=draft, by=None)
    workers.wait()
    for role in ("analyst", "billing_lead"):
        signed = sign(Manifest.objects.get(pk=draft.pk), role)
    workers.wait()
    return signed


def correction():
    """On time, since this source may now be a year late: one more kWh at 17:30."""
    Source.objects.update(allowed_lateness_hours=9000)
    return one_read("MP-88122", "2026-06-08", "17:30", "4.40")


def test_a_delivery_that_waits_for_a_publication_is_rated_on_top_of_it(half_signed, workers):
    read = correction()
    with uncommitted(lambda: sign(half_signed, "billing_lead")):
        delivery = send(read)
        assert wait_until(lambda: someone_waits_for_a_lock() or not delivery.job.steps.exists(), 60)
    workers.wait()

    assert counts(Delivery.objects.get(pk=delivery.pk)) == {"applied": 1}
    assert figures(BAKERY, "2026-06-08") == (4, D("101.2"), D("30.738"))
    assert [r.number for r in revisions(BAKERY, "2026-06-08")] == [1, 2, 3, 4]


def test_a_publication_that_waits_for_a_delivery_goes_stale_and_loses_nothing(half_signed):
    read = correction()

    refusal = race(lambda: deliver(read), lambda: sign(half_signed, "billing_lead"))

    assert refusal.code == "manifest_stale"
    publish(settled(manifests.preview_manifest(manifest=half_signed, by=None)))
    assert figures(BAKERY, "2026-06-08") == (4, D("101.2"), D("30.738"))
    assert differences() == []


def test_two_last_signatures_publish_once(half_signed):
    other_lead = user("billing_lead", name="second-lead")

    refusal = race(
        lambda: sign(half_signed, "billing_lead"),
        lambda: sign(half_signed, "billing_lead", by=other_lead),
    )

    assert refusal.code == "not_awaiting_signatures"
    assert Signature.objects.count() == 2
    assert Snapshot.objects.filter(change_set__cause="manifest").count() == 1


def cancel(written):
    return manifests.cancel_manifest(manifest=written, reason="No", by=user("analyst"))


def test_a_cancellation_that_loses_to_the_last_signature_is_refused(half_signed):
    refusal = race(lambda: sign(half_signed, "billing_lead"), lambda: cancel(half_signed))

    assert (refusal.code, settled(half_signed).state) == ("already_decided", "published")
    assert site_day(BAKERY, "2026-06-08").peak_kw == D("28.558")


def test_a_last_signature_that_loses_to_a_cancellation_is_refused(half_signed):
    before = figures(BAKERY, "2026-06-08")

    refusal = race(lambda: cancel(half_signed), lambda: sign(half_signed, "billing_lead"))

    assert (refusal.code, settled(half_signed).state) == ("not_awaiting_signatures", "cancelled")
    assert figures(BAKERY, "2026-06-08") == before


def test_a_reader_sees_all_of_a_publication_or_none_and_an_old_snapshot_stays(workers):
    """Forty sites over a hundred days are two batches, which two workers commit one by one."""
    at("2026-06-01T00:00")
    flex()
    for number in range(40):
        site(f"S{number}")
    closing.close_days(days=Days(day("2026-02-01"), day("2026-05-11")), by=None)
    workers.wait()
    late = send(*(rows(f"S{n}-M", on) for n in range(40) for on in ("2026-02-01", "2026-05-11")))
    workers.wait()
    old = queries.latest_snapshot()

    def kwh(snapshot=None):
        found = queries.site_days(snapshot=queries.pin(snapshot)).filter(import_off_peak__gt=0)
        return sum(each.import_kwh for each in found)

    written = write(
        "REPRODUCE", "as_rated", "2026-02-01", "2026-05-11", deliveries=[signed_off(late)]
    )
    seen = set()
    assert wait_until(lambda: seen.add(kwh()) or not written.preview.job.steps.exists(), 60)
    with uncommitted(lambda: sign(Manifest.objects.get(pk=written.pk))):
        seen.add(kwh())

    assert (seen, kwh(), kwh(old)) == ({0}, 80 * 24, 0)
    assert queries.latest_snapshot() == old + 1


def test_workers_stopped_before_a_late_read_give_the_same_revision_after_a_restart(workers):
    at("2026-06-09T01:00")
    flex()
    site(BAKERY, list(BAKERY_READS))
    send(bakery_rows(*BAKERY_READS))
    workers.wait()
    closing.close_days(days=JUNE_8, by=None)
    workers.wait()

    workers.kill()
    at("2026-06-09T05:59:59")
    read = one_read("MP-88122", "2026-06-08", "08:00", "1.40")
    send(read, reference="late")
    workers.start()
    workers.wait()
    workers.restart()
    send(read, reference="late")
    replayed = send(read, reference="replayed")
    workers.wait()

    assert counts(Delivery.objects.get(pk=replayed.pk)) == {"duplicate": 1}
    assert figures(BAKERY, "2026-06-08") == (3, D("101.2"), D("20.14"))
