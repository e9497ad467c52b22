"""Steps that close days and bill them."""

from contextlib import contextmanager

from tests.stories.corrections import world
from tests.stories.corrections.entries import ONE_DAY
from tests.stories.corrections.steps.story import Story, days_of, spoken
from tests.stories.corrections.world import SITES

NO_FINAL_BILL = ("nobody_has_left", "already_billed", "nothing_to_bill")


class Billing(Story):
    def close(self, first_day, last_day, site=None):
        last_day = min(last_day, self.today - ONE_DAY)
        if first_day <= last_day and (site is None or self.known(site)):
            self.tell(f"Close {spoken(first_day)} to {spoken(last_day)} at {site or 'every site'}")
            only = {"sites": [site]} if site else {}
            self.office.send("analyst", "closes/", first_day=first_day, last_day=last_day, **only)
            self.calculator.close([site] if site else SITES, first_day, last_day)

    def run_bills(self, month, sites=()):
        if month < f"{self.today:%Y-%m}" and all(map(self.known, sites)):
            self.tell(f"Run the bills of {month} at {' and '.join(sites) or 'every site'}")
            only = {"sites": sites} if sites else {}
            with self._billing_only_whoever_was_there():
                self.office.send("billing_ops", "bill-runs/", month=month, **only)
            if not sites:
                self.months_run.add(month)

    def final_bill(self, site):
        if self.known(site):
            self.tell(f"Issue a final bill at {site}")
            with self._billing_only_whoever_was_there(), self.unless(*NO_FINAL_BILL):
                self.office.send("billing_ops", "final-bills/", site=site)

    def close_and_bill(self):
        """Take the action that Home offers for unbilled days."""
        if not (unbilled := self.office.all("unbilled-days/")):
            return
        self.tell("Close and bill the unbilled days")
        for each in unbilled:
            self.calculator.close([each["site"]], *days_of(each))
        with self._billing_only_whoever_was_there():
            self.office.send("billing_ops", "unbilled-days/bill/")

    def retry_waiting(self):
        self.tell("Try the waiting invoices again")
        with self._billing_only_whoever_was_there():
            self.office.send("billing_ops", "waiting-invoices/retry/")

    @contextmanager
    def _billing_only_whoever_was_there(self):
        """An invoice waits while an undecided manifest would change who is billed for its days."""
        earlier = self.office.all("invoices/")
        yield
        billed = {(d["site"], d["customer"], day) for d in earlier for day in billed_days(d)}
        for document in self.office.all("invoices/")[len(earlier) :]:
            site, name = document["site"], document["customer"]
            for day in billed_days(document):
                owed = self.calculator.owed_terms(site, day)
                assert owed.customer == name or (site, name, day) in billed, (
                    f"{name} was billed for {spoken(day)} at {site}, and was not the customer then"
                )


def billed_days(document):
    """Return the days that an invoice charges for, or that a credit note gives back."""
    daily = [line for line in document["lines"] if line["kind"] == "daily"]
    return [day for line in daily for day in world.between(*days_of(line))]
