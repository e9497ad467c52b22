import io
from collections import Counter
from datetime import UTC, date
from zoneinfo import ZoneInfo

import pytest

from larkspur.core.refusals import Refusal
from larkspur.core.tables import TableOptions
from tariffs import operations
from tariffs.engine.time_of_use import RateClass
from tariffs.formats.calendar_sheets import filled, read_sheet
from tariffs.models import CalendarDay, Sheet
from tariffs.operations.dry_runs import changed_days
from tests.tariffs.factories import CALENDAR, SETUP, exception, pattern

LONDON = ZoneInfo("Europe/London")
MONDAY = "O" * 14 + "P" * 8 + "S" * 22 + "O" * 4
FLEX_MONDAY = MONDAY[:34] + "C" * 6 + MONDAY[40:]
NAMES = {rate_class.initial: rate_class.name for rate_class in RateClass}


def sheet(days):
    rows = [f"{day},{i},{NAMES[c]}" for day, classes in days.items() for i, c in enumerate(classes)]
    return "\n".join(["calendar_date,half_hour_index,rate_class", *rows]).encode()


def load(content):
    return operations.load_sheet(calendar=CALENDAR, file=io.BytesIO(content), **SETUP)


def read(content, zone=UTC, stamps_in=None):
    days = read_sheet(io.BytesIO(content), TableOptions(stamps_in or zone), zone)
    return {str(day): filled(classes) for day, classes in days.items()}


def test_only_the_days_that_differ_become_an_assertion_and_the_file_is_kept(db):
    pattern("2026-06-08", "2026-06-09")
    content = sheet({"2026-06-08": FLEX_MONDAY, "2026-06-09": MONDAY, "2026-06-10": MONDAY})

    assertion = load(content)

    assert changed_days(assertion) == [date(2026, 6, 8), date(2026, 6, 10)]
    held = CalendarDay.objects.get(day="2026-06-08")
    assert (held.regular, held.exceptions) == (MONDAY, "." * 34 + "C" * 6 + "." * 8)
    assert bytes(assertion.sheet.content) == content
    assert load(content) is None
    assert Sheet.objects.count() == 2


def test_a_sheet_without_the_flex_day_withdraws_it(db):
    pattern("2026-06-08", "2026-06-08")
    exception()

    load(sheet({"2026-06-08": MONDAY}))

    assert CalendarDay.objects.get().exceptions == "." * 48


def test_a_sheet_saved_by_a_spreadsheet_reads_like_a_clean_one():
    rows = [f"{NAMES[c].replace('_', ' ').title()};15/06/2026;{i}" for i, c in enumerate(MONDAY)]
    lines = ["\ufeffCalendar 2026;;", "", "Rate class;Calendar date;Half hour index", *rows[::-1]]

    assert read("\r\n".join(lines).encode()) == {"2026-06-15": MONDAY}


def test_indexes_count_the_half_hours_that_a_clock_change_day_really_has():
    days = {"2026-03-29": "OOPP" + "O" * 42, "2026-10-25": "OOSSSSPP" + "O" * 42}

    assert read(sheet(days), LONDON) == {
        "2026-03-29": "OOOOPP" + "O" * 42,
        "2026-10-25": "OOSSPP" + "O" * 42,
    }


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (sheet({"2026-03-29": "O" * 48}), "Line 48.*46 half-hours, numbered from 0 to 45"),
        (sheet({"2026-10-25": "O" * 48}), "50 half-hours, and the sheet gives 48"),
        (sheet({"2026-10-25": "OOPPSS" + "O" * 44}), "gives 01:00 two classes"),
        (sheet({"2026-06-08": MONDAY}) + b"\n2026-06-08,0,PEAK", "Line 50.*another class"),
        (sheet({"2026-06-08": MONDAY}).replace(b",14,PEAK", b",14,PIQUE"), "Line 16.*'PIQUE'"),
        (sheet({}), "empty"),
        (b"calendar_date,rate_class\n2026-06-08,PEAK", "No column was found for half_hour_index"),
        (b"TariffDateTime,Tariff\n2013-01-01 00:10,Low", "not the start of a half-hour"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sheet_is_refused_with_its_cause(content, says):
    with pytest.raises(Refusal, match=says):
        read(content, LONDON)


def test_londons_real_calendar_is_read_in_its_own_words(shared_data):
    content = (shared_data / "london" / "tariffs_2013.csv").read_bytes()

    days = read(content)

    words = Counter(line.split(b",")[1].strip() for line in content.splitlines())
    expected = {"O": words[b"Low"], "S": words[b"Normal"], "C": words[b"High"]}
    assert (len(days), Counter("".join(days.values()))) == (365, expected)
    in_summer_time = read(content, LONDON, stamps_in=UTC)
    assert all(in_summer_time[d][2:] == days[d][:-2] for d in days if d.startswith("2013-07"))
