"""The demo's incident through the API, and what its reads come to by plain arithmetic."""

from collections import Counter
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from larkspur.console.demo.incident import BACKLOG
from larkspur.core import jobs
from tests.clients import calling, every_result

BAKERY = "SITE-4471"
JUNE = [date(2026, 6, day) for day in range(1, 31)]
OUTAGE = {"first_day": "2026-06-03", "last_day": "2026-06-28"}


class Office:
    """`settle` returns once no job is active."""

    def __init__(self, settle=jobs.drain):
        self.settle = settle

    def get(self, path):
        return calling("auditor").get(f"/api/v1/{path}").json()

    def all(self, path):
        return every_result(calling("auditor"), f"/api/v1/{path}")

    def send(self, role, path, method="post", /, **data):
        answer = getattr(calling(role), method)(f"/api/v1/{path}", data)
        assert answer.status_code < 300, answer.json()
        self.settle()
        return answer.json() if answer.content else None

    def wait_until(self, day):
        self.send("admin", "clock/", "put", now=f"{day}T09:00:00Z", run_schedule=True)

    def backlog(self):
        return next(d for d in self.all("deliveries/") if d["reference"] == BACKLOG)

    def drafts(self):
        return self.all("manifests/?state=draft")

    def preview(self, mode, horizon, **scope):
        scope = scope or {**OUTAGE, "deliveries": [self.backlog()["id"]]}
        made = self.send(
            "analyst", "manifests/", mode=mode, knowledge_horizon=horizon, reason="June", **scope
        )
        return self.get(f"manifests/{made['id']}/")

    def publish(self, manifest):
        path = f"manifests/{manifest['id']}/"
        quoted = {name: manifest[name] for name in ("digest", "boundaries")}
        for role in ["analyst"] + ["billing_lead"] * (manifest["mode"] == "RESTATE"):
            self.send(role, f"{path}signatures/", role=role, **quoted)
        assert self.get(path)["state"] == "published"

    def keep_the_meaning_of_june(self):
        [draft] = self.drafts()
        self.send("analyst", f"manifests/{draft['id']}/cancel/", reason="June stays as rated")
        manifest = self.preview("REPRODUCE", "as_rated")
        self.publish(manifest)
        return manifest

    def notices(self):
        return Counter((n["state"], n["effective_on"]) for n in self.all("notices/"))

    def plan(self, site, day):
        return self.get(f"sites/{site}/?day={day}")["plan"]

    def flex_day(self, site=BAKERY):
        [found] = self.all(f"site-days/?site={site}&first_day=2026-06-08&last_day=2026-06-08")
        return found


def june_totals(loads, *, flex_day):
    """Each site's June invoice on Flex, from its reads and the published prices alone."""
    multipliers = {"P": Decimal("1.06"), "C": Decimal("1.09")}
    prices = dict(zip("OSPC", map(Decimal, ["0.16", "0.23", "0.34", "0.58"]), strict=True))
    days = {day: loads.on(day) for day in JUNE}
    totals = {}
    for place, business in enumerate(loads.businesses):
        wh, peak_kw = Counter(), 0
        for day, reads in days.items():
            classes = "O" * 14 + "P" * 8 + "S" * 22 + "O" * 4 if day.weekday() < 5 else "O" * 48
            if flex_day and day.day == 8:
                classes = classes[:34] + "C" * 6 + classes[40:]
            used = reads[loads.owner == place].sum(axis=0).tolist()
            for rate_class, half_hour_wh in zip(classes, used, strict=True):
                wh[rate_class] += half_hour_wh
                peak_kw = max(peak_kw, multipliers.get(rate_class, 0) * half_hour_wh * 2)
        lines = [prices[c] * wh[c] / 1000 for c in wh]
        lines += [30 * Decimal("1.45"), peak_kw * Decimal("3.20") / 1000]
        subtotal = sum(map(_cents, lines))
        totals[business.site] = subtotal + _cents(subtotal / 10)
    return totals


def billed(documents):
    """What each site owes once credit notes are taken off."""
    totals = Counter()
    for document in documents:
        totals[document["site"]] += Decimal(document["total"])
    return dict(totals)


def _cents(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)
