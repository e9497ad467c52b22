"""Days sent to the market, through the product's own operations."""

from billing.market import operations
from billing.market.models import SiteDifference, Submission, UnreconciledLine
from larkspur.core import jobs
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.units import kwh
from tests.factories import at
from tests.rating.factories import close, deliver, rows, signed_off
from tests.replays.factories import manifest, publish
from tests.tariffs.factories import day, flex, site

JUNE_8 = "2026-06-08"


def start(first_day=JUNE_8, last_day=None, by=None):
    """Without running any job."""
    days = Days(day(first_day), day(last_day or first_day))
    return operations.start_submission_run(days=days, by=by)


def submit(*args, **details):
    job = start(*args, **details)
    jobs.drain()
    job.refresh_from_db()
    return job.result


def three_sites():
    """Monday 8 June, closed: at N1, A takes 24 kWh and B 48 less 12 exported; at N2, C takes 96."""
    at("2026-06-01T00:00")
    flex()
    site("A")
    site("B", exports=["B-X"])
    site("C", node="N2")
    at("2026-06-09T01:00")
    usage = {"A-M": "0.5", "B-M": "1", "B-X": "0.25", "C-M": "2"}
    deliver(*(rows(meter, JUNE_8, kwh=each) for meter, each in usage.items()))
    close(JUNE_8)


def restated_reads(*row_lists):
    """Late reads for 8 June, released by a signed RESTATE."""
    return publish(manifest("RESTATE", "as_rated", deliveries=[signed_off(deliver(*row_lists))]))


def submissions():
    """Node, revision and net kWh."""
    found = Submission.objects.order_by("day", "node__code", "revision")
    return [(each.node.code, each.revision, kwh(each.net_micro_kwh)) for each in found]


def lines():
    """Node, net kWh, and kWh from off-peak to critical peak."""
    found = UnreconciledLine.objects.order_by("snapshot", "day", "node__code")
    return [(e.node.code, kwh(e.net_micro_kwh), list(e.kwh_by_class.values())) for e in found]


def differing_sites():
    """Site, node, settled kWh and its difference."""
    return [
        (e.site.code, e.node.code, kwh(e.settled_micro_kwh), kwh(e.net_micro_kwh))
        for e in SiteDifference.objects.order_by("site__code", "node__code")
    ]
