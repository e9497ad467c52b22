"""The incident, day by day, up to the morning on which someone has to decide."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time

import numpy as np

from billing.market.operations import mark_sent
from billing.market.queries import to_send
from billing.metering import operations as metering
from billing.metering.models import Delivery
from billing.rating.operations.closing import close_days
from larkspur.console.demo import files, households, people, tariff
from larkspur.console.demo.loads import Loads
from larkspur.console.demo.population import SITES, population
from larkspur.console.schedule.operations import move_clock, set_go_live
from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY, Days, Flags
from larkspur.core.roles import Role
from tariffs.models import Site

SOURCE, BACKLOG = "gridpost", "GP-BACKLOG-0629"
BAKERY_JOINED, OTHERS_JOINED, GO_LIVE = date(2026, 2, 1), date(2026, 5, 25), date(2026, 6, 1)
OUTAGE = Days(date(2026, 6, 3), date(2026, 6, 28))
CALENDAR_EDITED, SIGNED_OFF, DECISION = date(2026, 6, 19), date(2026, 7, 19), date(2026, 7, 20)
GOODWILL = date(2026, 7, 17)
MORNINGS = Days(GO_LIVE, DECISION)
READS_ARRIVE, OFFICE_OPENS = time(2, tzinfo=UTC), time(9, tzinfo=UTC)
HEADLINES = {
    GO_LIVE: "Larkspur goes live.",
    OUTAGE.first: "A concentrator of the metering agent, Gridpost, stops publishing.",
    date(2026, 6, 9): "8 June goes to the market, with its evening rated as shoulder.",
    CALENDAR_EDITED: "8 June becomes a flex day. Nothing changes, and a RESTATE is drafted.",
    OUTAGE.last + ONE_DAY: "Twenty-six days of reads arrive, and are parked.",
    date(2026, 7, 4): "June is invoiced, on estimates.",
    date(2026, 7, 16): "The market's window for June has closed.",
    SIGNED_OFF: "Gridpost signs off the recovered reads.",
    DECISION: "Reproduce June, or restate it? Eligibility is checked tomorrow.",
}


class Incident:
    """Needs an empty sandbox. `settle` returns once no job is active.

    With `homes`, the retailer also has a few households, which the incident never touches.
    """

    def __init__(
        self, settle: Callable[[], None], sites: int = SITES, *, homes: bool = False
    ) -> None:
        self.settle, self.homes = settle, homes
        self.loads = Loads(population(sites))
        self.events = {
            CALENDAR_EDITED: lambda: tariff.declare_flex_day(self.users[Role.TARIFF]),
            OUTAGE.last + ONE_DAY: lambda: self._deliver(OUTAGE, self.loads.late, BACKLOG),
            SIGNED_OFF: self._sign_off,
        }
        if homes:
            self.events[GOODWILL] = lambda: households.offer_goodwill(
                GOODWILL, self.users[Role.BILLING_OPS]
            )

    def play(self, until: date = DECISION) -> None:
        for today in Days(GO_LIVE, until):
            self.live_through(today)

    def live_through(self, today: date) -> None:
        """Yesterday's reads arrive, the schedule runs, and the office sends the market's files."""
        if today == GO_LIVE:
            self._set_up()
        else:
            clock.move(datetime.combine(today, READS_ARRIVE), by=None)
            yesterday = today - ONE_DAY
            reporting = ~self.loads.late | (yesterday not in OUTAGE)
            self._deliver(Days(yesterday, yesterday), reporting, f"GP-{yesterday}", self.homes)
        self.settle()
        move_clock(now=datetime.combine(today, OFFICE_OPENS), run_schedule=True, by=None)
        self.settle()
        if unsent := list(to_send().values_list("pk", flat=True)):
            mark_sent(submission_ids=unsent, by=self.users[Role.ANALYST])
        if today in self.events:
            self.events[today]()
            self.settle()

    def _set_up(self) -> None:
        """Some history comes over from the old system, which has billed and submitted it."""
        clock.move(datetime.combine(GO_LIVE, READS_ARRIVE), by=None)
        self.users = people.add_everyone()
        bakery, *others = self.loads.businesses
        tariff.describe_retailer(self.users[Role.ADMIN])
        tariff.publish_tariffs(self.users[Role.TARIFF])
        tariff.sign_up([bakery], BAKERY_JOINED, self.users[Role.BILLING_OPS])
        tariff.sign_up(others, OTHERS_JOINED, self.users[Role.BILLING_OPS])
        if self.homes:
            households.sign_up(GO_LIVE, self.users)
            households.give_concession(GO_LIVE, self.users[Role.BILLING_OPS])
        self.source = metering.add_source(code=SOURCE, by=self.users[Role.ANALYST])
        self.settle()
        alone, together = (
            Days(BAKERY_JOINED, OTHERS_JOINED - ONE_DAY),
            Days(OTHERS_JOINED, GO_LIVE - ONE_DAY),
        )
        self._deliver(alone, self.loads.owner == 0, "GP-HISTORY-1")
        self._deliver(together, np.ones_like(self.loads.late), "GP-HISTORY-2")
        self.settle()
        close_days(
            days=alone, sites=[Site.objects.get(code=bakery.site)], by=self.users[Role.ANALYST]
        )
        close_days(days=together, by=self.users[Role.ANALYST])
        set_go_live(go_live=GO_LIVE, by=self.users[Role.ADMIN])

    def _deliver(self, days: Days, meters: Flags, reference: str, homes: bool = False) -> None:
        metering.deliver(
            source=self.source,
            file=files.reads(self.loads, days, meters, homes=homes),
            file_name=f"{reference}.csv",
            reference=reference,
            by=self.users[Role.FEED],
        )

    def _sign_off(self) -> None:
        metering.sign_off(
            delivery=Delivery.objects.get(source=self.source, reference=BACKLOG),
            signed_by="Gridpost data quality",
            reference="DQ-2026-0719",
            by=self.users[Role.ANALYST],
        )
