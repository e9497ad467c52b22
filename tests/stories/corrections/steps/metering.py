"""Steps that deliver, correct, withdraw and release reads."""

from datetime import date, datetime, time
from decimal import Decimal
from itertools import product

from tests.stories.corrections import reads, world
from tests.stories.corrections.entries import ONE_DAY
from tests.stories.corrections.steps.story import WHY, Story, spoken
from tests.stories.corrections.world import DAYS, SITES, USUAL_KWH


class Metering(Story):
    def wait(self, today):
        if today > self.today:
            self.tell(f"It is {spoken(today)}, and the reads since have come")
            self.office.set_clock(today)
            usual, self.today = world.usual_reads(self.today, today), today
            if usual:
                self._deliver(usual)

    def read_late(self, meter, day, values, quality=None, hour=None):
        """With a quality and the hour of its version the file is NEM12, and otherwise plain."""
        if day >= self.today:
            return
        what = f"{meter} {values[0]} kWh at noon on {spoken(day)}, and else {values[1]}"
        if quality is None:
            self.tell(f"A plain file gives {what}")
            self._deliver({(meter, day): values})
        else:
            self.tell(f"Version {hour} of a NEM12 {quality} gives {what}")
            version = datetime.combine(day + ONE_DAY, time(hour))
            file = reads.as_nem12(meter, day, values, quality, version)
            self._deliver({(meter, day): values}, file, quality=quality, version=version)
        self.delivered[self.steps[-1]] = self.last_delivery, len(self.story)

    def read_the_missing(self):
        values = self.calculator.reads.values
        if missing := [key for key in product(USUAL_KWH, DAYS) if None in values(*key)]:
            self.tell("The missing reads come")
            self._deliver({key: reads.flat(USUAL_KWH[key[0]]) for key in missing})

    def _deliver(self, values, file=None, **rank):
        file, reference = file or reads.as_csv(values), f"File {len(self.story)}"
        made = self.office.upload(
            "analyst", "deliveries/", file, source="agent", reference=reference
        )
        self.last_delivery = made["id"]
        self.calculator.reads.receive(made["id"], values, file=file, **rank)

    def substitute(self, meter, day, kwh):
        if day < self.today and self.entries.days(meter):
            self.tell(f"Substitute {kwh} kWh for each half-hour of {meter} on {spoken(day)}")
            rows = [{"interval_start": reads.start_of(day, n), "kwh": kwh} for n in range(48)]
            made = self.office.send("analyst", "substitutes/", meter_point=meter, reads=rows, **WHY)
            now = datetime.combine(self.today, time(19))
            self.calculator.reads.receive(made["id"], {(meter, day): reads.flat(kwh)}, version=now)
            self.delivered[self.steps[-1]] = made["id"], len(self.story)

    def withdraw(self, step):
        if step in self.delivered:
            delivery, line = self.delivered.pop(step)
            self.tell(f"Withdraw {line}")
            self.office.send("analyst", f"deliveries/{delivery}/withdraw/", **WHY)
            self.calculator.reads.withdraw(delivery)

    def withdraw_reads(self, meter, day):
        """People withdraw the values that they see, so none of the day's may still be waiting."""
        parked = {(r["meter_point"], r["day"]) for r in self.office.all("parked-reads/")}
        in_use = self.supplied(self.entries.on(meter, "site", day), day)
        given = None not in self.calculator.reads.values(meter, day)
        if in_use and given and (meter, str(day)) not in parked:
            self.tell(f"Withdraw the reads of {meter} on {spoken(day)}")
            scope = {"meter_point": meter, "first_day": day, "last_day": day}
            self.office.send("analyst", "withdrawals/", **scope, **WHY)
            self.calculator.reads.withdraw_values(meter, day)

    def accept_findings(self):
        """Accept each finding that holds a read. Until the first, no spike may have been billed."""
        if not self.accepted_a_finding:
            for document in self.office.all("invoices/"):
                largest = max(Decimal(line["quantity"] or 0) for line in document["lines"])
                assert largest < reads.SPIKE_KWH / 8, "A spike was billed, and nobody accepted it"
        holding = [
            f for f in self.office.all("read-findings/") if f["holds"] and f["state"] == "open"
        ]
        for finding in holding:
            self.tell(f"Accept the {finding['rule']} of {finding['meter_point']}")
            self.office.send("analyst", f"read-findings/{finding['id']}/accept/", **WHY)
            self.accepted_a_finding = True
        return bool(holding)

    def release(self, only=None):
        """Write a manifest for the parked reads, or for one delivery's, to sign like any draft."""
        parked = [read for read in self.office.all("parked-reads/") if self._can_leave(read)]
        if not parked:
            return False
        if only is not None:
            parked = [r for r in parked if r["delivery"] == parked[only % len(parked)]["delivery"]]
        which = "the" if only is None else f"delivery {parked[0]['delivery']}'s"
        self.tell(f"Write a manifest to release {which} parked reads")
        deliveries, days = {r["delivery"] for r in parked}, [read["day"] for read in parked]
        listed = self.office.all("parked-deliveries/")
        for delivery in sorted(deliveries - {d["delivery"] for d in listed if d["signed_off"]}):
            path = f"deliveries/{delivery}/sign-off/"
            self.office.send("analyst", path, signed_by="The agent", reference="Checked")
        scope = {"first_day": min(days), "last_day": max(days), "deliveries": sorted(deliveries)}
        how = {"mode": "RESTATE", "knowledge_horizon": "as_rated"}
        self.office.send("analyst", "manifests/", **how, **scope, **WHY)
        return True

    def _can_leave(self, read):
        """A read can't be released while no closed day counts its meter point."""
        day, stood = date.fromisoformat(read["day"]), self.calculator.stood
        return any(read["meter_point"] in stood[s, day].meters for s in SITES if (s, day) in stood)
