"""The steps of a history. Each tells the story, then Larkspur, then the calculator.

A step that no longer makes sense, because a shorter history left out another, does nothing.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

from tests.stories.corrections import world
from tests.stories.corrections.entries import ONE_DAY
from tests.stories.corrections.world import SITES, TODAYS, Refused

WHY = {"reason": "An ordinary correction"}
SIGNERS = ("analyst", "billing_lead")
DECIDED = ("published", "cancelled")


@dataclass(eq=False)
class Step:
    """`action` names a method of `History`."""

    action: str
    details: dict = field(default_factory=dict)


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


def spoken(day):
    return f"{day.day} {day:%B}"


def days_of(record):
    return date.fromisoformat(record["first_day"]), date.fromisoformat(record["last_day"])


class History:
    def __init__(self, start):
        self.office, self.calculator = start.office, start.calculator()
        self.entries = self.calculator.entries
        self.today = TODAYS[0]
        self.steps, self.story = [], []
        self.entered = {}  # By step.
        self.previewed = {}  # The entries as they stood, by manifest.
        self.months_run, self.signed_off = set(), set()

    def play(self, step):
        self.steps.append(step)
        getattr(self, step.action)(**step.details)

    def tell(self, sentence):
        self.story.append(sentence)

    def supplied(self, site, day):
        return bool(self.entries.on(site, "plan", day))

    def known(self, site):
        return bool(self.entries.days(site, "plan"))

    # Reference data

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

    def revert(self, step):
        if entry := self.entered.get(step):
            path = f"assertions/{entry.assertion}/revert/"
            with (
                self.unless("assertion_overtaken", "assertion_still_needed"),
                self.entering(f"Revert {entry.line}", entry.role, path),
            ):
                self.entries.revert(entry.before, entry.after)

    @contextmanager
    def unless(self, *codes):
        try:
            yield
        except Refused as refusal:
            if refusal.code not in codes:
                raise
            self.story[-1] += f" (refused: {refusal.code})"

    # Time, reads and closes

    def wait(self, today):
        if today > self.today:
            self.tell(f"It is {spoken(today)}, and the reads since have come")
            self.office.set_clock(today)
            reads, self.today = world.usual_reads(self.today, today), today
            self._deliver(reads)

    def read_late(self, meter, day, kwh):
        if day < self.today:
            self.tell(f"A late file gives {meter} {kwh} kWh each half-hour of {spoken(day)}")
            self._deliver({(meter, day): kwh})

    def read_the_missing(self):
        if missing := sorted(world.MISSING - self.calculator.kwh.keys()):
            self.tell("The missing reads come")
            self._deliver({(meter, day): world.USUAL_KWH[meter] for meter, day in missing})

    def _deliver(self, reads):
        self.office.deliver(reads, reference=f"File {len(self.story)}")
        self.calculator.kwh |= reads

    def release(self):
        """Write a manifest for all parked reads, which is then signed like any draft."""
        parked = [read for read in self.office.all("parked-reads/") if self._can_leave(read)]
        if not parked:
            return False
        self.tell("Write a manifest to release the parked reads")
        deliveries, days = {r["delivery"] for r in parked}, [read["day"] for read in parked]
        for delivery in sorted(deliveries - self.signed_off):
            path = f"deliveries/{delivery}/sign-off/"
            self.office.send("analyst", path, signed_by="The agent", reference="Checked")
        self.signed_off |= deliveries
        scope = {"first_day": min(days), "last_day": max(days), "deliveries": sorted(deliveries)}
        how = {"mode": "RESTATE", "knowledge_horizon": "as_rated"}
        self.office.send("analyst", "manifests/", **how, **scope, **WHY)
        return True

    def _can_leave(self, read):
        """A read can't be released while no closed day counts its meter point."""
        day, stood = date.fromisoformat(read["day"]), self.calculator.stood
        return any(read["meter_point"] in stood[s, day].meters for s in SITES if (s, day) in stood)

    def close(self, first_day, last_day, site=None):
        last_day = min(last_day, self.today - ONE_DAY)
        if first_day <= last_day and (site is None or self.known(site)):
            self.tell(f"Close {spoken(first_day)} to {spoken(last_day)} at {site or 'every site'}")
            only = {"sites": [site]} if site else {}
            self.office.send("analyst", "closes/", first_day=first_day, last_day=last_day, **only)
            self.calculator.close([site] if site else SITES, first_day, last_day)

    # Bills

    def run_bills(self, month):
        if world.MONTHS[month][1] < self.today:
            self.tell(f"Run the bills of {month}")
            with self._billing_only_whoever_was_there():
                self.office.send("billing_ops", "bill-runs/", month=month)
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

    # Manifests

    def undecided(self):
        return [m for m in reversed(self.office.all("manifests/")) if m["state"] not in DECIDED]

    def cause_of(self, manifest):
        """Return the step that a manifest was drafted for, if there is one."""
        causes = (e.step for e in self.entered.values() if e.assertion == manifest["drafted_for"])
        return next(causes, None)

    def decide(self, cause, how):
        for manifest in self.undecided():
            if self.cause_of(manifest) is cause:
                getattr(self, how)(manifest)
                break

    def preview(self, manifest):
        if manifest["state"] == "awaiting_signatures":
            return manifest
        self.tell(f"Preview {self._name(manifest)}")
        path = f"manifests/{manifest['id']}/"
        self.office.send("analyst", f"{path}preview/")
        self.previewed[manifest["id"]] = self.entries.copy()
        manifest = self.office.get(path)
        assert manifest["state"] != "refused", f"The preview was refused: {manifest['refusal']}"
        return manifest

    def sign(self, manifest):
        """Give the next signature, after a preview if one is needed."""
        manifest = self.preview(manifest)
        if manifest["state"] in DECIDED:
            return manifest
        role = SIGNERS[len(manifest["signatures"])]
        self.tell(f"The {role.replace('_', ' ')} signs {self._name(manifest)}")
        path = f"manifests/{manifest['id']}/"
        quoted = {name: manifest[name] for name in ("digest", "boundaries")}
        with self.unless("manifest_stale"):
            signed = self.office.send(role, f"{path}signatures/", role=role, **quoted)
            if signed["state"] == "published" and signed["horizon"]:
                changed = self.office.all(f"{path}differences/")
                site_days = [(each["site"], date.fromisoformat(each["day"])) for each in changed]
                entry = self.entered[self.cause_of(signed)]
                self.calculator.sign(entry, site_days, self.previewed[signed["id"]])
            return signed
        return self.office.get(path)

    def publish(self, manifest):
        name, first_line = self._name(manifest), len(self.story)
        for _ in range(2 * len(SIGNERS)):
            if manifest["state"] not in DECIDED:
                manifest = self.sign(manifest)
        assert manifest["state"] in DECIDED, f"Signing leaves {name} {manifest['state']}"
        self.story[first_line:] = [f"Preview and sign {name}: it is {manifest['state']}"]

    def decline(self, manifest):
        self.tell(f"Decline {self._name(manifest)}")
        self.office.send("analyst", f"manifests/{manifest['id']}/cancel/", reason="Let it stay")
        if manifest["horizon"]:
            self.calculator.decline(self.entered[self.cause_of(manifest)], *days_of(manifest))

    def _name(self, manifest):
        if not manifest["horizon"]:
            return "the release"
        cause = self.cause_of(manifest)
        first_day, last_day = map(spoken, days_of(manifest))
        what = f"{' and '.join(manifest['subjects'])}, {first_day} to {last_day}"
        return f"the draft{f' for {self.entered[cause].line}' if cause else ''} ({what})"


NO_FINAL_BILL = ("nobody_has_left", "already_billed")


def billed_days(document):
    """Return the days that an invoice charges for, or that a credit note gives back."""
    daily = [line for line in document["lines"] if line["kind"] == "daily"]
    return [day for line in daily for day in world.between(*days_of(line))]
