from datetime import date, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from billing.invoices.engine.periods import Cycle, SitePeriods

MONTHS = [date(year, month, 1) for year in (2026, 2027) for month in range(1, 13)]
DAY = st.dates(date(2026, 1, 1), date(2027, 6, 30))
CYCLES = st.lists(
    st.builds(Cycle, DAY, st.integers(1, 3), DAY), max_size=4, unique_by=lambda c: c.first_day
).map(sorted)


def periods(site, months=MONTHS):
    return {month: days for month in months if (days := site.ending_in(month))}


def written(site, months):
    return [f"{days.first:%d%b}-{days.last:%d%b}" for days in periods(site, months).values()]


def test_a_cycle_from_the_31st_comes_back_to_it_after_short_months():
    site = SitePeriods([Cycle(date(2025, 1, 1), 1, date(2025, 1, 31))])

    assert written(site, MONTHS[1:5]) == [
        "31Jan-27Feb",
        "28Feb-30Mar",
        "31Mar-29Apr",
        "30Apr-30May",
    ]


def test_a_change_to_quarters_ends_the_running_month_on_the_day_before():
    site = SitePeriods([Cycle(date(2026, 2, 15), 3, date(2026, 2, 15))])

    assert written(site, MONTHS[:8]) == ["01Jan-31Jan", "01Feb-14Feb", "15Feb-14May", "15May-14Aug"]


@settings(max_examples=100, derandomize=True)
@given(CYCLES, CYCLES, st.sets(st.sampled_from(MONTHS), max_size=5))
def test_every_day_is_in_one_period_whatever_changes_after_some_are_invoiced(first, then, billed):
    invoiced = periods(SitePeriods(first), sorted(billed))
    site = SitePeriods(then, invoiced)

    found = periods(site)

    days = [day for period in found.values() for day in period]
    assert days == [days[0] + timedelta(n) for n in range(len(days))]
    assert found.items() >= invoiced.items()
    assert all(site.month_of(day) == m for m, p in found.items() for day in (p.first, p.last))
