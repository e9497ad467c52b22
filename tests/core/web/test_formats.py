from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.template import Context, Template

from larkspur.core import clock
from larkspur.core.engine.halfhours import Days
from tariffs import operations as tariffs
from tests.clients import browsing
from tests.factories import at, instant
from tests.rating.factories import close
from tests.rating.reading import words
from tests.tariffs.factories import SETUP, flex, site


def shown(expression, value):
    text = Template("{{ value|" + expression + " }}").render(Context({"value": value}))
    return text.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("expression", "value", "text"),
    [
        ("number", Decimal("1234567.000001"), "1,234,567.000001"),
        ("change:'kWh'", Decimal("1029.2"), "+1,029.2 kWh"),
        ("kw:2", Decimal("28.5"), "28.50 kW"),
        ("weekday", date(2026, 6, 8), "Mon 8 Jun 2026"),
        ("with_written_days", "2026-06-08 to 2026-12-01.", "8 Jun 2026 to 1 Dec 2026."),
        (
            "with_written_days",
            "such as 2026-06-08, “2026-06-08”",
            "such as 2026-06-08, “2026-06-08”",
        ),
        ("with_written_days", "2026-06-08.csv 2026-13-01", "2026-06-08.csv 2026-13-01"),
        ("kwh", Decimal("1E+3"), "1,000 kWh"),
        ("kwh", 0, "0 kWh"),
        ("money", Decimal("-0.00"), "0.00 AUD"),
        ("kw", None, "—"),
        ("pico_kw", 28_558_000_000_000, "28.558 kW"),
        ("money", Decimal("-1200.5"), "-1,200.50 AUD"),
        ("money", Decimal("0.123400"), "0.1234 AUD"),
        ("money", None, "—"),
        ("days", Days(date(2026, 6, 8), date(2026, 6, 8)), "8 Jun 2026"),
        ("days", Days(date(2026, 6, 3), date(2026, 7, 1)), "3 Jun 2026 to 1 Jul 2026"),
        ("words", "CRITICAL_PEAK", "Critical peak"),
    ],
)
def test_figures_and_days_read_as_people_write_them(expression, value, text):
    assert shown(expression, value) == text


@pytest.mark.parametrize(
    ("expression", "value", "text", "exact"),
    [
        ("kwh", Decimal("1234567.000001"), "1,234,567.000 kWh", "1,234,567.000001 kWh"),
        ("change:'kWh'", Decimal("1029.224261"), "+1,029.224 kWh", "+1,029.224261 kWh"),
        ("kw:2", Decimal("28.545"), "28.55 kW", "28.545 kW"),
        ("kw:2", Decimal("-0.004"), "0.00 kW", "-0.004 kW"),
        ("micro_kwh", 1, "0.000 kWh", "0.000001 kWh"),
    ],
)
def test_a_rounded_figure_carries_its_exact_value(expression, value, text, exact):
    assert shown(expression, value).endswith(f'data-exact="{exact}">{text}</span>')


def test_the_repeated_hour_is_told_apart_by_its_zone(monkeypatch):
    monkeypatch.setattr(clock, "zone", lambda: ZoneInfo("Australia/Sydney"))

    assert shown("instant", instant("2026-04-04T15:30")) == "5 Apr 2026, 02:30 AEDT"
    assert shown("instant", instant("2026-04-04T16:30")) == "5 Apr 2026, 02:30 AEST"


def test_a_badge_has_words_as_well_as_a_colour():
    assert "Awaiting signatures</span>" in shown("badge", "awaiting_signatures")
    assert shown("badge", "<i>") == '<span class="badge tone-neutral">&lt;i&gt;</span>'


@pytest.mark.parametrize("path", ["/assertions/", "/activity/", "/jobs/"])
def test_lists_write_the_days_in_their_sentences_and_export_them_as_stored(db, path):
    at("2026-07-04T06:00")
    flex()
    site("A", first_day="2026-06-29")
    tariffs.end_supply(site="A", last_day=date(2026, 6, 30), **SETUP)
    close("2026-06-29", "2026-06-30")
    auditor = browsing("auditor")

    page = words(auditor.get(path))
    assert "30 Jun 2026" in page
    assert "2026-06-30" not in page
    assert b"2026-06-30" in b"".join(auditor.get(f"{path}?export=csv").streaming_content)
