"""The retailer's people at the API. They enter news, and otherwise do only what Larkspur asks."""

from collections import Counter

from replays.models import Manifest
from tests.stories.office import Office
from tests.stories.ordinary_year import world
from tests.stories.ordinary_year.world import CUT_OVER, FIRST_DAY, ONE_DAY

WHY = {"reason": "An ordinary year"}
SIGNERS = ("analyst", "billing_lead")
CLASSES = ("OFF_PEAK", "SHOULDER", "PEAK", "CRITICAL_PEAK")
DECIDED = ("published", "cancelled")
MOST_ROUNDS = 60
_CHANNELS = {
    world.GENERAL: {"direction": "import"},
    world.CONTROLLED: {"direction": "import", "register": "controlled_1"},
    world.EXPORT: {"direction": "export"},
}


def customer(code):
    """Few have an email address, since drawing every PDF would take most of the test's time."""
    email = {"email": f"{code.lower()}@example.com"} if code in ("C3", "C7") else {}
    return {"code": code, "name": f"Customer {code}", "address": "1 High Street", **email}


class Staff(Office):
    """`acts` counts each request that a person makes, under what it is for.

    What the schedule or a feed would do goes through `send`, and is not counted.
    """

    def __init__(self, truth):
        super().__init__()
        self.truth, self.acts = truth, Counter()

    def act(self, what, role, path, method="post", /, **data):
        self.acts[what] += 1
        return self.send(role, path, method, **data)

    def listed(self, path, **query):
        terms = "".join(f"&{name}={value}" for name, value in query.items())
        return self.get(f"{path}?page_size=500{terms}")["results"]

    def set_up(self):
        self.act("set-up", "analyst", "sources/", code="agent")
        for code, charges in world.PLANS.items():
            terms = self._old_form(charges) if code == "CLASSIC" else {"charges": charges}
            self.act("set-up", "tariff", "plans/", code=code, first_day=FIRST_DAY, **terms, **WHY)
        sites = [self._new_site(site) for site in self.truth.sites]
        self.act("set-up", "billing_ops", "sites/bulk/", sites=sites, **WHY)
        self.act("set-up", "admin", "schedule/", "put", go_live=CUT_OVER, bills_from=CUT_OVER)
        for rule in ("unusual", "large", "estimated"):
            self.act("set-up", "billing_lead", f"invoice-checks/{rule}/", "put", mode="hold")
        self._authorise(kind="contracts")
        self._authorise(kind="late_reads", source="agent", stands_in_for_sign_off=True)

    def _old_form(self, charges):
        peak, off_peak, daily, demand = charges
        bands = [{**peak["when"]["windows"][0], "rate_class": "PEAK"}]
        days = {"first_day": FIRST_DAY, "last_day": "2027-06-30", "default_class": "OFF_PEAK"}
        self.act("set-up", "tariff", "calendars/EVENINGS/patterns/", bands=bands, **days, **WHY)
        return {
            "calendar": "EVENINGS",
            "multipliers": dict.fromkeys(CLASSES, "1") | {"PEAK": demand["multiplier"]},
            "energy_prices": dict.fromkeys(CLASSES, off_peak["price"]) | {"PEAK": peak["price"]},
            "demand_price": demand["price"],
            "daily_charge": daily["price"],
            "export_price": "0",
            "tax_rate": "0.1",
        }

    def _new_site(self, site):
        months, starts_on = site.cycle
        cycle = {"billing_cycle": {"months": months, "starts_on": starts_on}}
        return {
            "code": site.code,
            "node": "NSW",
            "plan": site.plan,
            "first_day": FIRST_DAY,
            "customer": customer(site.occupants[0][1]),
            "meter_points": [{"code": f"{site.code}-{c}", **_CHANNELS[c]} for c in site.wh],
            **({} if site.cycle == (1, FIRST_DAY) else cycle),
        }

    def _authorise(self, **terms):
        path = "standing-authorisations/"
        made = self.act("set-up", "analyst", path, max_age_days=60, **terms, **WHY)
        for role in SIGNERS:
            quoted = {"role": role, "digest": made["digest"]}
            self.act("set-up", role, f"{path}{made['id']}/signatures/", **quoted)

    def enter(self, event):
        """Key in a move or a change of meter, which has already happened."""
        site = event.site

        def entered(path, **data):
            self.act(f"entering a {event.kind}", "billing_ops", path, **data, **WHY)

        if event.kind == "move":
            for first_day, who in site.occupants[1:]:
                if who:
                    arrival = {"customer": customer(who), "first_day": first_day}
                    entered(f"sites/{site.code}/move-in/", **arrival)
                else:
                    entered(f"sites/{site.code}/move-out/", last_day=first_day - ONE_DAY)
        elif event.kind == "meter change":
            new, old = (f"{site.code}-{suffix}" for suffix in (world.NEW_METER, world.GENERAL))
            since = {"first_day": event.day}
            entered(
                f"sites/{site.code}/meter-points/", meter_point=new, direction="import", **since
            )
            entered("links/", meter_point=old, site=None, **since)

    def do_what_is_asked(self):
        chores = (self._decide_a_manifest, self._close_findings, self._release_reads, self._review)
        for _ in range(MOST_ROUNDS):
            if not any(chore() for chore in chores):
                return
        raise AssertionError(f"There is no end to the work: {self.get('home/')['needs']}")

    def _decide_a_manifest(self):
        if not (oldest := Manifest.objects.exclude(state__in=DECIDED).order_by("id").first()):
            return False
        path = f"manifests/{oldest.pk}/"
        if oldest.state != "awaiting_signatures":
            self.act("previewing a manifest", "analyst", f"{path}preview/")
        manifest = self.get(path)
        assert manifest["state"] != "refused", manifest["refusal"]
        quoted = {name: manifest[name] for name in ("digest", "boundaries")}
        for role in SIGNERS:
            if manifest["state"] == "awaiting_signatures":
                signing = f"{path}signatures/"
                manifest = self.act("signing a manifest", role, signing, role=role, **quoted)
        return True

    def _close_findings(self):
        """A false spike gets the value that the agent then gives. All else is true as it stands."""
        found = [f for f in self.listed("read-findings/", state="open") if not f["correction"]]
        for finding in found:
            chosen = {"findings": [finding["id"]], **WHY}
            if finding["rule"] == "gross_spike":
                [spike] = [
                    each
                    for each in self.truth.of_kind("false spike")
                    if (each.site.code, str(each.day)) == (finding["site"], finding["first_day"])
                ]
                kwh = f"{spike.site.wh[world.GENERAL][spike.evening] / 1000:.3f}"
                path = "read-findings/substitute/"
                self.act("replacing a false spike", "analyst", path, kwh=kwh, **chosen)
            else:
                what = f"accepting a finding: {finding['rule']}"
                self.act(what, "analyst", "read-findings/accept/", **chosen)
        return bool(found)

    def _release_reads(self):
        if not (parked := self.listed("parked-reads/")):
            return False
        deliveries = self.listed("parked-deliveries/")
        for each in (each for each in deliveries if not each["signed_off"]):
            path = f"deliveries/{each['delivery']}/sign-off/"
            self.act("recording a sign-off", "analyst", path, signed_by="Agent", reference="DQ")
        if not self.listed("parked-reads/"):
            return True
        days = [read["day"] for read in parked]
        scope = {"first_day": min(days), "last_day": max(days)}
        how = {"mode": "RESTATE", "knowledge_horizon": "as_rated", **scope, **WHY}
        ids = [each["delivery"] for each in deliveries]
        self.act("writing a manifest", "analyst", "manifests/", deliveries=ids, **how)
        return True

    def _review(self):
        held = self.listed("invoice-reviews/", state="on_hold")
        for each in held[:1]:
            path = f"invoice-reviews/{each['id']}/release/"
            self.act("releasing an invoice", "billing_ops", path, total=each["total"], **WHY)
        return bool(held)

    def post_invoices(self):
        if unposted := [each["number"] for each in self.listed("invoices/", by_post="true")]:
            self.act("posting invoices", "billing_ops", "invoices/posted/", numbers=unposted)
