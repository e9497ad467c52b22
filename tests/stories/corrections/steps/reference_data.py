"""Steps that enter or revert prices, contracts and links."""

from contextlib import contextmanager
from dataclasses import dataclass

from tests.stories.corrections import world
from tests.stories.corrections.entries import ONE_DAY
from tests.stories.corrections.steps.story import WHY, Step, Story, spoken
from tests.stories.corrections.world import SITES


@dataclass(eq=False)
class Entry:
    step: Step
    assertion: int
    line: int
    role: str
    before: object
    after: object

    @property
    def of_prices(self):
        return self.role == "tariff"


class ReferenceData(Story):
    @contextmanager
    def entering(self, sentence, role, path, **data):
        self.tell(sentence)
        before = self.entries.copy()
        number = self.office.send(role, path, **data, **WHY)["assertion"]
        yield
        if number:
            step, line = self.steps[-1], len(self.story)
            self.entered[step] = Entry(step, number, line, role, before, self.entries.copy())

    def set_price(self, plan, day, figure, value, carry_forward):
        prices = dict(zip(("energy", "daily"), self.entries.prices(plan, day), strict=True))
        prices[figure] = value
        sentence = f"Set plan {plan}'s {figure} price to {value} from {spoken(day)}"
        sentence += ", carried forward" * carry_forward
        terms = world.plan_terms(plan, day, **prices)
        with self.entering(sentence, "tariff", "plans/", **terms, carry_forward=carry_forward):
            self.entries.set_prices(plan, day, carry_forward, **prices)

    def change_plan(self, site, day, plan):
        """After an end of supply this resumes it, and before its start this starts it earlier."""
        if not self.known(site):
            return
        earlier = day < self.entries.days(site, "plan")[0]
        verb = "Start" if earlier else "Put" if self.supplied(site, day) else "Resume"
        sentence = f"{verb} {site} on plan {plan} from {spoken(day)}"
        data = {"site": site, "plan": plan, "first_day": day, "starts_supply": earlier}
        with self.entering(sentence, "billing_ops", "contracts/", **data):
            if earlier:
                self.entries.start_earlier(site, day, plan)
            else:
                self.entries.choose(site, day, plan=plan)

    def move_in(self, site, day, name):
        if self.supplied(site, day):
            sentence = f"Move {name} into {site} on {spoken(day)}"
            data = {"customer": world.customer(name), "first_day": day}
            with self.entering(sentence, "billing_ops", f"sites/{site}/move-in/", **data):
                self.entries.move(site, day, name, self.today)

    def move_out(self, site, day):
        last_day = day - ONE_DAY
        if self.supplied(site, last_day):
            leaver = self.entries.on(site, "customer", last_day)
            sentence = f"Move {leaver or 'nobody'} out of {site} after {spoken(last_day)}"
            path = f"sites/{site}/move-out/"
            with self.entering(sentence, "billing_ops", path, last_day=last_day):
                if self.supplied(site, day) and self.entries.on(site, "customer", day) == leaver:
                    self.entries.move(site, day, None, self.today)

    def end_supply(self, site, day):
        last_day = day - ONE_DAY
        if self.supplied(site, last_day):
            sentence = f"End the supply of {site} after {spoken(last_day)}"
            path = f"sites/{site}/end-supply/"
            with self.entering(sentence, "billing_ops", path, last_day=last_day):
                self.entries.end_supply(site, last_day)

    def relink(self, meter, day, site):
        if self.entries.days(meter) and (site is None or self.known(site)):
            sentence = f"Link {meter} to {site or 'no site'} from {spoken(day)}"
            data = {"meter_point": meter, "site": site, "first_day": day}
            with self.entering(sentence, "billing_ops", "links/", **data):
                self.entries.choose(meter, day, site=site)

    def add_site(self, site, day, plan, name):
        if not any(self.entries.days(thing) for thing in (site, *SITES[site])):
            sentence = f"Add site {site} for {name}, on plan {plan} from {spoken(day)}"
            sites = [world.new_site(site, day, plan, name)]
            with self.entering(sentence, "billing_ops", "sites/bulk/", sites=sites):
                self.entries.add_site(site, day, plan, name, SITES[site])

    def change_cycle(self, site, day, months, starts_on):
        if self.known(site):
            sentence = f"Bill {site} from {spoken(day)} by {months} months of {spoken(starts_on)}"
            is_invoiced = any(each["site"] == site for each in self.office.all("invoices/"))
            data = {"first_day": day, "months": months, "starts_on": starts_on}
            with self.entering(sentence, "billing_ops", f"sites/{site}/billing-cycle/", **data):
                self.calculator.periods.change(site, (day, months, starts_on), is_invoiced)
                self.cycle_of[self.steps[-1]] = site

    def revert(self, step):
        if entry := self.entered.get(step):
            path = f"assertions/{entry.assertion}/revert/"
            with (
                self.unless("assertion_overtaken", "assertion_still_needed"),
                self.entering(f"Revert {entry.line}", entry.role, path),
            ):
                self.entries.revert(entry.before, entry.after)
                if step in self.cycle_of:
                    self.calculator.periods.irregular.add(self.cycle_of[step])
