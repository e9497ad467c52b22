"""A small installation with two or more of everything, in which all that people type is hostile."""

from urllib.parse import quote

from django.core.files.uploadedfile import SimpleUploadedFile

from billing.metering.models import Delivery, Source
from billing.metering.streams import operations as streams
from billing.metering.streams.formats import Message
from larkspur.core import jobs
from larkspur.core.accounts.operations import keys
from larkspur.core.events.models import Endpoint
from tests.clients import calling
from tests.factories import at
from tests.stories.incident import Office

MARK = "x-evil"
MONDAY, TUESDAY = "2026-06-29", "2026-06-30"
CLASSES = ("OFF_PEAK", "SHOULDER", "PEAK", "CRITICAL_PEAK")


def code(name):
    """A formula, a way out of an attribute, a tag, format strings, and the end of an address."""
    return f"={name}\" {MARK}='' {MARK}=><{MARK}>{{0}}%s\\&é?#"


def text(name):
    return f"{code(name)} </textarea></script></para><{MARK}>\r\nBcc: {MARK}@example.com"


CALENDAR, PLAN, SOURCE, WHY = code("CAL"), code("FLEX"), code("SRC"), text("Why")
SERIES = code("SPOT")
SITES = [code(f"S{number}") for number in range(4)]
UNRATED = [code("U1"), code("U2")]


class Story(Office):
    """`names` has what fills each blank in an address."""

    def play(self):
        self.names = {"calendar": CALENDAR, "plan": PLAN, "site": SITES[0], "source": SOURCE}
        self.names |= {"customer": f"{SITES[0]}C", "meter_point": f"{SITES[0]}A", "day": MONDAY}
        self.names["rule"] = "spike"
        self.set_up()
        self.rate_and_bill()
        self.restate_and_give_notice()
        self.audit_and_stream()
        self.leave_things_waiting()
        for name in ("Hook", "Other"):
            self.add_webhook(name)
        keys.encrypt_stored_secrets()
        self.compare_with_the_old_system()
        self.print_letters()
        ids = {name: [row["id"] for row in self.all(path)] for name, path in FIRST_OF.items()}
        assert [name for name in ids if not ids[name]] == []
        self.names |= {name: min(ids[name]) for name in ids}
        return {name: quote(str(value), safe="") for name, value in self.names.items()}

    def add_webhook(self, name):
        """It is stored directly and paused, so no address is looked up or called."""
        endpoint = Endpoint.objects.create(
            name=code(name),
            url="",
            types=["job.failed"],
            state="paused",
            secret="whsec_",
            last_event=0,
        )
        for _ in range(2):
            message = endpoint.messages.create(state="failed")
            message.attempts.create(at=message.queued_at, error=WHY, milliseconds=1)
        self.names["webhook"] = endpoint.pk

    def change(self, role, path, /, **data):
        return self.send(role, path, reason=WHY, **data)

    def upload(self, role, path, header, rows, /, **fields):
        lines = (",".join('"' + str(c).replace('"', '""') + '"' for c in row) for row in rows)
        file = SimpleUploadedFile(f"{code('F')}.csv", "\n".join([header, *lines]).encode())
        answer = calling(role).post(f"/api/v1/{path}", {"file": file, **fields}, "multipart")
        assert answer.status_code < 300, answer.json()
        jobs.drain()
        return answer.json()

    def deliver(self, rows, source=SOURCE, **fields):
        header = "meter_point_id,interval_start,kwh"
        return self.upload("feed", "deliveries/", header, rows, source=source, **fields)

    def set_up(self):
        at("2026-06-01T00:00")
        self.calendar = f"calendars/{quote(CALENDAR)}/"
        for calendar, first_day in ((CALENDAR, "2026-06-01"), (code("LATE"), "2026-08-01")):
            days = {"first_day": first_day, "last_day": "2026-08-31", "default_class": "SHOULDER"}
            self.change("tariff", f"calendars/{quote(calendar)}/patterns/", **days)
        for on in ("2026-08-03", "2026-08-04"):
            rows = [(on, index, "PEAK") for index in range(48)]
            header = "calendar_date,half_hour_index,rate_class"
            self.upload("tariff", f"{self.calendar}sheets/", header, rows, reason=WHY)
        self.add_prices()
        self.add_plan(code("LATE"), code("LATE"))
        self.add_plan(code("DEMAND"), CALENDAR)
        self.add_plan(PLAN, CALENDAR, threshold_kw="25", moves_to=code("DEMAND"))
        sites = [_site(site, number) for number, site in enumerate(SITES + UNRATED)]
        self.june = self.change("billing_ops", "sites/bulk/", sites=sites)["assertion"]
        for source in (SOURCE, code("OTHER")):
            self.send("analyst", "sources/", code=source)

    def add_prices(self):
        for series, on in ((SERIES, MONDAY), (SERIES, TUESDAY), (code("SPOT2"), MONDAY)):
            rows = [(start, "0.25") for _, start, _ in _reads("A", on, SITES[:1])]
            path = f"price-series/{quote(series)}/sheets/"
            self.upload("tariff", path, "interval_start,price", rows, reason=WHY)
        self.names["series"] = SERIES
        self.names["price_sheet"] = self.all(f"price-series/{quote(SERIES)}/sheets/")[0]["id"]

    def add_plan(self, plan, calendar, **terms):
        terms |= dict.fromkeys(["demand_price", "daily_charge", "export_price", "tax_rate"], "0.1")
        terms |= dict.fromkeys(["multipliers", "energy_prices"], dict.fromkeys(CLASSES, "1"))
        self.change("tariff", "plans/", code=plan, calendar=calendar, first_day=MONDAY, **terms)

    def rate_and_bill(self):
        at("2026-06-30T01:00")
        strays = [(code(n), f"{MONDAY}T00:00Z", kwh) for n, kwh in enumerate([1, 1, -1, -1])]
        made = self.deliver(_reads("A", MONDAY, SITES + UNRATED) + strays, reference=code("REF"))
        self.names |= {"delivery": made["id"], "job": made["job"]}
        guesses = [(f"{site}A", f"{MONDAY}T00:00Z", 3, "estimated") for site in SITES]
        header = "meter_point_id,interval_start,kwh,quality"
        outranked = self.upload("feed", "deliveries/", header, guesses, source=SOURCE)["id"]
        self.names["outranked_delivery"] = outranked
        Delivery.objects.update(counts_differently=True)  # As an upgrade marks them.
        at("2026-07-01T01:00")
        self.deliver(_reads("A", TUESDAY) + _reads("B", TUESDAY))
        for path in ("closes/", "submission-runs/"):
            self.send("analyst", path, first_day=MONDAY, last_day=TUESDAY)
        # These revise Tuesday's positions, and nobody sends the revisions.
        self.deliver([(f"{site}A", f"{TUESDAY}T01:00Z", 2) for site in SITES[:2]])
        at("2026-07-04T06:00")
        self.send("billing_lead", "invoice-checks/large/", "put", mode="warn", limit="1")
        for site in SITES[:2]:
            fee = {"day": TUESDAY, "amount": "5", "tax_rate": "0.1", "description": code("Fee")}
            self.change("billing_ops", "adjustments/", site=site, **fee)
            self.send("billing_ops", "statement-customers/", customer=f"{site}C")
        self.send("billing_ops", "bill-runs/", month="2026-06")

    def restate_and_give_notice(self):
        at("2026-07-20T09:00")
        evening = {"day": MONDAY, "start": "17:00", "end": "20:00", "rate_class": "CRITICAL_PEAK"}
        self.flex = self.change("tariff", f"{self.calendar}exceptions/", **evening)["assertion"]
        late = self.deliver(_reads("B", MONDAY))["id"]
        self.send("analyst", f"deliveries/{late}/sign-off/", signed_by=WHY, reference=WHY)
        self.change("analyst", f"manifests/{self.drafts()[0]['id']}/cancel/")
        made = self.restate("manifests/", self.flex, mode="RESTATE", deliveries=[late])
        self.publish(self.get(f"manifests/{made['id']}/"))
        self.names["assertion"] = self.flex
        self.names["invoice"] = self.all(f"invoices/?site={quote(SITES[0])}")[-1]["number"]
        at("2026-07-21T06:00")
        self.send("billing_ops", "eligibility-runs/")
        pending = [notice["id"] for notice in self.all("notices/?state=pending")]
        self.send("billing_ops", "notices/posted/", notices=pending)
        notices = sorted(notice["id"] for notice in self.all("notices/"))
        done = self.change("billing_ops", "retractions/", notices=notices[:2])
        for role in ("analyst", "billing_lead"):
            path = f"retractions/{done['id']}/signatures/"
            self.send(role, path, role=role, digest=done["digest"])
        waiting = self.change("billing_ops", "retractions/", notices=notices[2:])
        self.names["retraction"] = waiting["id"]

    def restate(self, path, horizon, **scope):
        scope |= {"first_day": MONDAY, "last_day": MONDAY, "knowledge_horizon": horizon}
        return self.change("analyst", path, meter_points=[f"{site}B" for site in SITES], **scope)

    def audit_and_stream(self):
        rows = [
            (meter, meter[:-1], start, kwh, rate_class)
            for suffix, rate_class in (("A", "SHOULDER"), ("B", "CRITICAL_PEAK"))
            for meter, start, kwh in _reads(suffix, MONDAY)
        ]
        header = "meter_point_id,site_id,interval_start,kwh,rate_class"
        horizons = {"original_horizon": self.june, "current_horizon": self.flex}
        for number in range(2):
            self.upload("analyst", "audits/", header, rows, plan=PLAN, **horizons)
            self.send("analyst", "verifications/")
            compared = {"plans": [code("DEMAND")], "first_day": MONDAY, "last_day": TUESDAY}
            self.send("tariff", "plan-comparisons/", **compared)
            good = b'{"meter_point_id": "M", "interval_start": "2026-07-20T00:00Z", "kwh": 1}'
            messages = [
                Message(number, offset, WHY.encode(), value)
                for offset, value in enumerate([good, WHY.encode()])
            ]
            streams.store(Source.objects.get(code=SOURCE), code("TOPIC"), messages)

    def authorise_late_reads(self):
        terms = {"source": code("OTHER"), "max_age_days": 7, "stands_in_for_sign_off": True}
        made = self.change("analyst", "standing-authorisations/", kind="late_reads", **terms)
        for role in ("analyst", "billing_lead"):
            path = f"standing-authorisations/{made['id']}/signatures/"
            self.send(role, path, role=role, digest=made["digest"])
        for site in SITES[:2]:
            self.deliver([(f"{site}B", "2026-07-21T01:00Z", 2)], source=code("OTHER"))

    def compare_with_the_old_system(self):
        told = [(site, MONDAY, code("Old")) for site in SITES[:2]]
        self.upload("billing_ops", "earlier-notices/", "site,sent_on,reference", told, reason=WHY)
        rows = [(site, MONDAY, TUESDAY, "99.00") for site in [*SITES[:2], code("GONE")]]
        for _ in range(2):
            self.upload("billing_ops", "parallel-runs/", "site,first_day,last_day,total", rows)
        run = min(row["id"] for row in self.all("parallel-runs/"))
        self.names["compared_bill"] = self.all(f"parallel-runs/{run}/bills/")[0]["id"]

    def print_letters(self):
        spoilt = self.send("billing_ops", "letter-batches/")
        self.send("billing_ops", f"letter-batches/{spoilt['id']}/cancel/")
        self.names["letters"] = self.send("billing_ops", "letter-batches/")["id"]

    def leave_things_waiting(self):
        for number, site in enumerate(SITES[:2]):
            parked = self.deliver([(f"{site}A", f"{TUESDAY}T00:00Z", 2)])
            self.names["parked_delivery"] = parked["id"]
            self.deliver([(f"{site}A", "2026-07-20T01:00Z", 50_000)])
            self.change("billing_ops", "invoice-holds/", site=site)
            self.send("admin", "tokens/", user="feed", name=WHY[:100])
            [position] = self.all(f"submissions/?day={MONDAY}&node={quote(code(f'N{number}'))}")
            self.send("analyst", f"submissions/{position['id']}/receipt/", reference=WHY)
        self.send("admin", "schedule/", "put", go_live="2026-07-21")
        self.wait_until("2026-07-22")
        self.send("billing_ops", "eligibility-runs/", dry_run=True)
        dry_run = self.send("billing_ops", "bill-runs/", month="2026-06", dry_run=True)
        compared = self.restate("manifests/comparisons/", self.june)
        self.names |= {"bill_run": dry_run["id"], "manifest": compared["restate"]["id"]}
        self.authorise_late_reads()
        self.change("analyst", "standing-authorisations/", kind="contracts", max_age_days=7)
        for month in ("2026-05", "2026-06"):
            self.send("billing_lead", "closed-months/", month=month)
        for account in ("revenue", "tax"):
            self.send("billing_lead", "account-codes/", account=account, code=code("GL"))
        self.names["valuation"] = self.send("analyst", "valuations/", day="2026-07-21")["id"]
        self.names["sheet"] = self.all(f"{self.calendar}sheets/")[0]["id"]


FIRST_OF = {
    "adjustment": "adjustments/",
    "audit": "audits/",
    "authorisation": "standing-authorisations/",
    "bad_message": "streams/bad-messages/",
    "comparison": "plan-comparisons/",
    "correction": "earlier-corrections/",
    "earlier_notice": "earlier-notices/",
    "eligibility_run": "eligibility-runs/",
    "hold": "invoice-holds/",
    "line": "unreconciled-lines/",
    "mail": "outbox/",
    "notice": "notices/",
    "notice_error": "notice-errors/",
    "parallel_run": "parallel-runs/",
    "parked_read": "parked-reads/",
    "read_finding": "read-findings/",
    "review": "invoice-reviews/",
    "statement": "statements/",
    "submission": "submissions/",
    "token": "tokens/",
    "user": "users/",
    "verification": "verifications/",
}


def _site(site, number):
    """Two customers share the sites. One has no email address, and so gets letters."""
    contact = {"email": None if number % 2 else "c0@example.com", "address": text("Road")}
    return {
        "code": site,
        "node": code(f"N{number % 2}"),
        "customer": {"code": f"{SITES[number % 2]}C", "name": text("Name"), **contact},
        "plan": PLAN if site in SITES else code("LATE"),
        "first_day": MONDAY,
        "address": text("Street"),
        "bills_from": TUESDAY if site in SITES[2:] else None,
        "meter_points": [{"code": site + suffix, "direction": "import"} for suffix in "AB"],
    }


def _reads(suffix, on, sites=SITES):
    """7 kWh on each of two meter points at 17:30 make 28 kW, once that evening counts."""
    return [
        (site + suffix, f"{on}T{index // 2:02}:{index % 2 * 30:02}Z", 7 if index == 35 else 1)
        for site in sites
        for index in range(48)
    ]
