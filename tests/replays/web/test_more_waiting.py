"""A signer is told when a rebill will not be the last for its days."""

from larkspur.core import jobs
from tariffs import operations as tariffs
from tests.clients import browsing
from tests.factories import at
from tests.invoices.factories import bill
from tests.rating.factories import close, deliver, rows
from tests.rating.reading import words
from tests.replays.factories import drafts, previewed, publish
from tests.tariffs.factories import SETUP, day, flex, site


def test_a_late_meter_change_names_the_other_draft_and_the_new_meters_reads(db):
    at("2026-06-01T00:00")
    flex()
    site("A", first_day="2026-06-29")
    at("2026-07-04T06:00")
    deliver(rows("A-M", "2026-06-29"))
    close("2026-06-29", "2026-06-30")
    bill()
    change = {"first_day": day("2026-06-30"), **SETUP}

    def page(manifest):
        return words(browsing("analyst").get(manifest.get_absolute_url()))

    tariffs.relink(meter_point="A-M", site=None, **change)
    jobs.drain()
    [first] = map(previewed, drafts())
    assert "More is waiting" not in page(first)

    tariffs.add_meter_point(site="A", meter_point="A-NEW", direction="import", **change)
    reads = deliver(rows("A-NEW", "2026-06-30"))
    [second] = (each for each in drafts() if each.pk != first.pk)

    assert f"More is waiting for these site-days: manifest {second.pk}" in page(first)

    second = previewed(second)
    shown = page(second)
    assert f"More is waiting for these site-days: the parked reads of delivery {reads.pk}" in shown

    publish(second)
    first.refresh_from_db()
    assert first.state == "cancelled"  # So it was right not to name it.
