from datetime import date

import pytest

from larkspur.core.engine.duedates import Terms
from larkspur.core.engine.halfhours import Days
from replays.engine.next_runs import upcoming

JUNE = "2026-06-03 to 2026-06-28"


@pytest.mark.parametrize(
    ("days", "today", "expected"),
    [
        (JUNE, "2026-06-29", "bill_run 07-04, market_window 07-15, eligibility_run 07-21"),
        (JUNE, "2026-07-04", "bill_run 07-04, market_window 07-15, eligibility_run 07-21"),
        (JUNE, "2026-07-15", "market_window 07-15, eligibility_run 07-21"),
        (JUNE, "2026-07-16", "eligibility_run 07-21"),
        (JUNE, "2027-06-21", "eligibility_run 06-21"),
        (JUNE, "2027-06-22", ""),
        (
            "2026-07-01 to 2026-07-01",
            "2026-07-02",
            "eligibility_run 07-21, bill_run 08-04, market_window 08-15",
        ),
        (
            "2026-05-31 to 2026-06-01",
            "2026-06-10",
            "market_window 06-15, eligibility_run 06-21, bill_run 07-04",
        ),
    ],
)
def test_what_reads_changed_days_next(days, today, expected):
    found = upcoming(Days.parse(days), date.fromisoformat(today), Terms())

    assert ", ".join(f"{due.job} {due.day:%m-%d}" for due in found) == expected


def test_a_run_that_was_made_today_is_next_due_in_a_month():
    june, today = Days(date(2026, 6, 8), date(2026, 6, 8)), date(2026, 7, 21)

    assert [due.day for due in upcoming(june, today, Terms())] == [today]
    found = upcoming(june, today, Terms(), done=["eligibility_run"])
    assert [due.day for due in found] == [date(2026, 8, 21)]
