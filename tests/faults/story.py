"""One site's June, from its first reads to a retracted notice, in acts that run no job.

Site A is supplied on 29 and 30 June. Its 12 kWh at 08:00 on the 29th is 25.44 kW, over the
threshold. The 30th is estimated, and its late reads are released after it is billed and settled.
"""

from contextlib import contextmanager

from django.db import transaction

from billing.invoices.models import Invoice
from billing.invoices.operations.actions import start_bill_run
from billing.market.models import SiteDifference, Submission, UnreconciledLine
from billing.metering.models import OUTCOMES, Delivery
from billing.notices import operations as notices
from billing.notices.models import Notice, NoticeError, Retraction
from billing.rating.models import Boundary, Revision
from billing.rating.operations.closing import close_days
from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from larkspur.core.models import Activity, Signature, Step
from larkspur.core.outbox.models import Mail
from replays.models import Manifest
from replays.operations.drafts import DRAFTING_JOBS
from tariffs.models import Contract
from tests.factories import at, user
from tests.market import factories as market
from tests.notices import factories as noticing
from tests.rating.factories import rows, send, signed_off, source
from tests.replays import factories as replays
from tests.tariffs.factories import day, flex, site

DAYS = Days(day("2026-06-29"), day("2026-06-30"))


def set_up():
    at("2026-06-01T00:00")
    flex("2026-06-28", "2026-07-02")
    site("A", first_day=DAYS.first)
    source()
    for role in ("analyst", "billing_lead", "billing_ops"):
        user(role)
    jobs.drain()


def delivery():
    at("2026-06-30T01:00")
    yield lambda: send(rows("A-M", DAYS.first, at={"08:00": "12"}), reference="on time")


def close():
    at("2026-07-01T07:00")
    yield lambda: close_days(days=DAYS, by=None)
    yield lambda: market.start(DAYS.first, DAYS.last)


def bill_run():
    at("2026-07-04T06:00")
    yield lambda: start_bill_run(month=DAYS.first, by=None)


def preview():
    at("2026-07-20T09:00")
    yield lambda: send(rows("A-M", DAYS.last, kwh="1"), reference="late")
    late = signed_off(Delivery.objects.get(reference="late"))
    yield lambda: replays.write("RESTATE", "as_rated", DAYS.last, deliveries=[late])


def publication():
    yield lambda: replays.sign(Manifest.objects.get(), "analyst")
    yield lambda: replays.sign(Manifest.objects.get(), "billing_lead")


def notice():
    at("2026-07-21T06:00")
    yield lambda: notices.start_eligibility_run(by=user("billing_ops"))


def retraction():
    at("2026-07-22T09:00")
    asked = {"notice_ids": [Notice.objects.get().pk], "reason": "The meter was faulty"}
    yield lambda: notices.request_retraction(**asked, by=user("billing_ops"))
    yield lambda: noticing.sign(Retraction.objects.get(), "analyst")
    yield lambda: noticing.sign(Retraction.objects.get(), "billing_lead")


ACTS = [delivery, close, bill_run, preview, publication, notice, retraction]


def play(*acts):
    for act in acts:
        for action in act():
            action()
            jobs.drain()


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def undisturbed(*acts):
    with undone():
        play(*acts)
        return figures()


def differences():
    """What `verify` names as things stand. It waits for drafting, and all else stays queued."""
    with undone():
        Step.objects.exclude(job__kind__in=DRAFTING_JOBS).update(state="done")
        return replays.differences()


def figures():
    """All that anyone was told, without the ids that a rolled-back transaction uses up."""
    return {
        "deliveries": _listed(Delivery, "reference", "state", *OUTCOMES),
        "site-days": _whole(Revision, "change_set__snapshot__number", but=["decisions"]),
        "boundaries": _listed(Boundary, "kind", "first_day", "last_day", "lifted"),
        "invoices": _whole(Invoice, "number", "replaces"),
        "submissions": _whole(Submission, "snapshot"),
        "unreconciled": _whole(UnreconciledLine, "snapshot"),
        "differing sites": _whole(SiteDifference),
        "manifests": _listed(Manifest, "state", "snapshot", "preview__invoice_difference"),
        "signatures": _listed(Signature, "role", "signed_at"),
        "notices": _whole(Notice),
        "retractions": _whole(Retraction, but=["digest"]),
        "errors": _whole(NoticeError, but=["rested_on"]),
        "contracts": _listed(Contract, "first_day", "plan__code"),
        "mail": _listed(Mail, "kind", "to_address", "state", "dated_at"),
        "activity": _listed(Activity, "at", "action"),
    }


def _listed(model, *names):
    return sorted(model.objects.values(*names), key=repr)


def _whole(model, *more, but=()):
    own = [f.name for f in model._meta.concrete_fields if not (f.is_relation or f.primary_key)]
    return _listed(model, *more, *(name for name in own if name not in but))
