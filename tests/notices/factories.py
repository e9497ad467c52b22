"""Sites above their threshold, and notices made through the product's own operations."""

from billing.notices import operations
from billing.notices.models import Notice, Retraction
from larkspur.core import jobs
from tariffs import queries
from tariffs.models import Site
from tariffs.operations import NewCustomer
from tariffs.queries import horizons
from tests.factories import at, user
from tests.rating.factories import BAKERY, close, deliver, rows
from tests.replays.factories import bakery_after_outage, manifest, publish
from tests.tariffs.factories import day, flex, site

BY_POST = NewCustomer("C-POST", "Corner Laundry", "", "1 Suds Lane")


def sites_with_peaks(*, customers=None, on="2026-06-08", **kwh_at_eight):
    """Each site draws so much at 08:00, a PEAK half-hour: 12 kWh is 12 × 1.06 × 2 = 25.44 kW."""
    at("2026-06-01T00:00")
    flex()
    for code in kwh_at_eight:
        site(code, customer=(customers or {}).get(code, ...))
    at("2026-06-20T01:00")
    deliver(*(rows(f"{code}-M", on, at={"08:00": kwh}) for code, kwh in kwh_at_eight.items()))
    close(on)
    at("2026-07-21T06:00")


def run(**details):
    started = operations.start_eligibility_run(by=user("billing_ops"), **details)
    jobs.drain()
    return started


def outcomes(run):
    return {f.site.code: (f.outcome, *f.holds) for f in run.findings.all()}


def notice(code):
    jobs.drain()
    return Notice.objects.filter(site__code=code).latest("id")


def plan_on(code, on):
    return queries.site_on(Site.objects.get(code=code), day(on), horizons.latest()).plan.code


def request(*codes, reason="The meter was faulty"):
    ids = [notice(code).pk for code in codes]
    return operations.request_retraction(notice_ids=ids, reason=reason, by=user("billing_ops"))


def sign(retraction, role):
    return operations.sign_retraction(
        retraction=retraction, role=role, digest=retraction.digest, by=user(role), via="token"
    )


def complete(retraction):
    for role in ("analyst", "billing_lead"):
        sign(retraction, role)
    jobs.drain()
    return Retraction.objects.get(pk=retraction.pk)


def bakery_restated_and_noticed():
    """Gives the horizon of June, before the flex day was declared."""
    late = bakery_after_outage()
    june = horizons.latest() - 1
    at("2026-07-20T09:00")
    publish(manifest("RESTATE", str(horizons.latest()), deliveries=[late]))
    at("2026-07-21T06:00")
    run()
    return str(june)


def restate_bakery(horizon):
    return manifest("RESTATE", str(horizon), sites=[BAKERY])
