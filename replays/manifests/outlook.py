"""Which scheduled work will read some changed days next, and when. Pure."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import date

from larkspur.core.duedates import Terms, add_months, twelve_months_before
from larkspur.core.halfhours import ONE_DAY, Days


@dataclass(frozen=True)
class Due:
    job: str
    day: date
    days_away: int
    effect: str


def upcoming(days: Days, today: date, terms: Terms, done: Container[str] = ()) -> list[Due]:
    """Soonest first. What has already read these days is a boundary, and is not listed here.

    `done` names the runs that need not be expected again today.
    """
    found = []
    billed = terms.next_bill_run(today + ONE_DAY * ("bill_run" in done))
    if month := _first_month(days, since=add_months(billed, -1)):
        effect = f"Invoices {month:%B %Y}. After that, a change costs a credit note."
        found.append(("bill_run", terms.bill_run_for(month), effect))
    closes = today if today.day <= terms.market_window_day else add_months(today, 1)
    if month := _first_month(days, since=add_months(closes, -1)):
        effect = f"The last day to revise {month:%B %Y}. After that, a change stays unreconciled."
        found.append(("market_window", terms.market_window_last_day(month), effect))
    run = terms.next_eligibility_run(today + ONE_DAY * ("eligibility_run" in done))
    run = run if days.first < run else add_months(run, 1)
    if days.last >= twelve_months_before(run).first:
        effect = "Reads these peaks, and gives a notice to each site above its threshold."
        found.append(("eligibility_run", run, effect))
    due = [Due(job, day, (day - today).days, effect) for job, day, effect in found]
    return sorted(due, key=lambda each: each.day)


def _first_month(days: Days, since: date) -> date | None:
    """The first month of these days that is not before the month of `since`."""
    month = max(days.first, since).replace(day=1)
    return month if month <= days.last else None
