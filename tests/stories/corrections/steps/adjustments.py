"""Steps that enter, approve, undo and issue fees and credits."""

from decimal import Decimal

from tests.stories.corrections.calculator import Adjustment
from tests.stories.corrections.steps.story import WHY, Story, spoken

APPROVAL_LIMIT = 500


class Adjustments(Story):
    def adjust(self, site, day, amount, tax_rate, monthly):
        """A monthly one falls on a day of June, and on that of July."""
        if not (contract := self.entries.contract(site, day)) or not contract[1]:
            return
        days = (day, day.replace(month=7)) if monthly and day.month == 6 else (day,)
        when = " and ".join(map(spoken, days))
        self.tell(f"Adjust {contract[1]}'s account at {site} by {amount} on {when}")
        recurs = {"monthly": True, "last_day": days[-1]} if len(days) > 1 else {}
        sent = {"site": site, "day": day, "amount": amount, "tax_rate": tax_rate, **recurs, **WHY}
        made = self.office.send("billing_ops", "adjustments/", description="A fee", **sent)
        self._note(made, Adjustment(site, contract[1], days, Decimal(amount), Decimal(tax_rate)))

    def _note(self, made, adjustment):
        self.adjusted[self.steps[-1]] = made["id"], len(self.story)
        if abs(adjustment.amount) * len(adjustment.days) > APPROVAL_LIMIT:
            self.unapproved[made["id"]] = adjustment
        else:
            self.calculator.adjustments[made["id"]] = adjustment

    def approve(self):
        if self.unapproved:
            pk, adjustment = self.unapproved.popitem()
            self.tell(f"Approve the adjustment of {adjustment.amount}")
            self.office.send("billing_lead", f"adjustments/{pk}/approve/")
            self.calculator.adjustments[pk] = adjustment

    def undo(self, step):
        pk, line = self.adjusted.get(step, (None, None))
        if adjustment := self.calculator.adjustments.get(pk):
            del self.adjusted[step]
            self.tell(f"Undo {line}")
            made = self.office.send("billing_ops", f"adjustments/{pk}/undo/", **WHY)
            self._note(made, adjustment._replace(amount=-adjustment.amount))
            self.once_owed |= {(made["id"], day) for of, day in self.once_owed if of == pk}

    def issue_alone(self):
        """Issue what is listed as having no invoice to come. One invoice may take several."""
        while self.calculator.adjustments:
            if not (listed := self.office.get("adjustments/?left=true")["results"]):
                return
            self.tell(f"Issue {listed[0]['customer']}'s adjustments at {listed[0]['site']} alone")
            self.office.send("billing_ops", f"adjustments/{listed[0]['id']}/issue/")
