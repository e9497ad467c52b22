"""Everything that has happened to a site, from every layer, in one order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Min, Sum
from django.urls import reverse

from billing.invoices.web import panels
from billing.metering.models import WaitingRead
from billing.notices.web import panels as web_panels
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.wording import counted
from larkspur.core.models import Activity
from larkspur.core.models.records import subject_key
from larkspur.core.models.users import name_of
from larkspur.core.web import formats
from replays.models import Manifest
from tariffs.models import Customer, Site
from tariffs.web import panels as tariffs_web_panels

MOST_OF_A_KIND = 200
_ONCE_PARKED = {
    WaitingRead.State.PARKED: "still parked",
    WaitingRead.State.RELEASED: "since released",
    WaitingRead.State.REJECTED: "since rejected",
    WaitingRead.State.SUPERSEDED: "since superseded by another delivery",
}


@dataclass(frozen=True)
class Happening:
    at: datetime
    title: str
    url: str
    icon: str
    tone: str = "neutral"
    details: Sequence[str] = ()


def of_site(site: Site, manifests: Sequence[Manifest]) -> list[Happening]:
    """Return the site's events, newest first.

    At one instant, as in a sandbox, an effect stands above its cause.
    """
    effects_first = [
        *_invoices(site),
        *_assertions(site),
        *(
            Happening(e.at, e.text, e.url, "bell", "warning")
            for e in web_panels.site_timeline(site)
        ),
        *map(_manifest, manifests),
        *_acts(site),
        *_parked_reads(site),
    ]
    return sorted(effects_first, key=lambda each: each.at, reverse=True)


def _invoices(site: Site) -> Iterator[Happening]:
    for each in panels.site_timeline(site, MOST_OF_A_KIND):
        title = f"{each} for {each.month:%B %Y}: {formats.money(each.total)}"
        details = ["It rests on estimates."] if each.estimated_intervals else []
        url = each.get_absolute_url()
        yield Happening(each.issued_at, title, url, "file-invoice", "good", details)


def _assertions(site: Site) -> Iterator[Happening]:
    for entry in tariffs_web_panels.site_timeline(site, MOST_OF_A_KIND):
        made = entry.assertion
        title = f"{name_of(made.author)} {made.summary}"
        details = [f"“{made.reason}”", *entry.sentences]
        yield Happening(
            made.asserted_at, title, made.get_absolute_url(), "history", details=details
        )


def _manifest(manifest: Manifest) -> Happening:
    if manifest.snapshot:
        at, verb = manifest.snapshot.published_at, "published"
    else:
        at, verb = manifest.created_at, "written" if manifest.author else "drafted"
    title = f"Manifest {manifest.pk} was {verb}: {manifest.mode} {formats.days(manifest.days)}"
    return Happening(at, title, manifest.get_absolute_url(), "signature", "info", [manifest.reason])


def _acts(site: Site) -> Iterator[Happening]:
    """Return holds and final bills, and changes to its customers' details."""
    subjects = map(subject_key, [site, *Customer.objects.filter(contracts__site=site)])
    entries = Activity.objects.filter(subject__in=subjects).select_related("actor")
    for entry in entries.order_by("-id")[:MOST_OF_A_KIND]:
        url = "" if entry.url == site.get_absolute_url() else entry.url
        yield Happening(entry.at, str(entry), url, "user")


def _parked_reads(site: Site) -> Iterator[Happening]:
    waited = WaitingRead.objects.filter(site=site, state__in=_ONCE_PARKED)
    groups = waited.values_list("delivery", "delivery__arrived_at", "state").order_by("-delivery")
    totals = groups.annotate(total=Sum("half_hours"), first=Min("day"), last=Max("day"))
    for pk, at, state, half_hours, first, last in totals[:MOST_OF_A_KIND]:
        title = f"Reads for {formats.days(Days(first, last))} were parked"
        details = [f"{counted(half_hours, 'half-hour')} of delivery {pk}, {_ONCE_PARKED[state]}."]
        yield Happening(at, title, reverse("delivery", args=[pk]), "hourglass", "warning", details)
