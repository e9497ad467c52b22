import pytest

from replays.engine import checks
from replays.operations import replaying, verification
from tests.replays.factories import bakery_after_outage, corrupt, differences, manifest, publish

pytestmark = pytest.mark.full(after=3)

LAST = "(SELECT max(id) FROM {})"


@pytest.mark.parametrize(
    ("sql", "check"),
    [
        (
            "UPDATE rating_revision SET peak_pico_kw = 28082000000000 WHERE number = 3",
            verification.FIGURES,
        ),
        (
            "UPDATE rating_revision SET import_peak = import_peak + 1 WHERE number = 1",
            verification.FIGURES,
        ),
        (
            "UPDATE metering_read SET energy_micro_kwh[3] = 1 WHERE revision = 2",
            verification.FIGURES,
        ),
        ("UPDATE rating_revision SET decisions = decisions[:2] WHERE number = 3", checks.WHOLE),
        ("UPDATE rating_revision SET horizon_calendars = 5 WHERE number = 3", checks.CITES),
        (
            f"""UPDATE rating_decision SET calendar_version = (
                    SELECT max(history_id) FROM tariffs_historicalcalendarday)
                WHERE id = {LAST.format("rating_decision")}""",
            checks.UNMIXED,
        ),
        ("DELETE FROM rating_revision WHERE number = 2", verification.IN_SEQUENCE),
        ("DELETE FROM rating_revision WHERE number = 3", verification.LATEST_READS),
    ],
)
def test_verify_names_a_planted_corruption(db, sql, check):
    publish(manifest("REPRODUCE", "as_rated", deliveries=[bakery_after_outage()]))
    assert differences() == []

    corrupt(sql)

    assert [
        found for found in differences() if check in found and "SITE-4471 on 2026-06-08" in found
    ]


def test_a_preview_whose_stored_rows_are_wrong_is_refused(db, monkeypatch):
    late, write = bakery_after_outage(), replaying.store.write

    def write_wrongly(site_days, change_set):
        written = write(site_days, change_set)
        corrupt(
            "UPDATE rating_decision SET plan_version = 0 "
            f"WHERE id = {LAST.format('rating_decision')}"
        )
        return written

    monkeypatch.setattr(replaying.store, "write", write_wrongly)

    assert manifest("REPRODUCE", "as_rated", deliveries=[late]).state_code == "failed_verification"


def test_a_history_that_is_checked_in_parts_names_the_same_revision(db, monkeypatch):
    monkeypatch.setattr(verification, "METER_DAYS_AT_ONCE", 1)
    publish(manifest("REPRODUCE", "as_rated", deliveries=[bakery_after_outage()]))

    corrupt("UPDATE rating_revision SET import_peak = import_peak + 1 WHERE number = 2")

    fault = f"SITE-4471 on 2026-06-08, revision 2, fails the check that {verification.FIGURES}."
    assert differences() == [fault]
