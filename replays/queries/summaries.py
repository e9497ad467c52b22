"""What a finished preview found, gathered for those who decide on it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db.models import BigIntegerField, Count, DecimalField, Q, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from billing.invoices.books.queries import closed_months_in
from billing.invoices.cutover.queries import any_billed_elsewhere
from billing.invoices.models import BillRun, Invoice
from billing.invoices.queries.lists import active_holds
from billing.notices.models import EligibilityRun
from billing.rating.models import Boundary
from billing.rating.store import declines
from billing.rating.store.boundaries import STAKES
from larkspur.core import clock
from larkspur.core.engine import units
from larkspur.core.engine.duedates import add_months
from replays.engine import next_runs
from replays.models import Consequence, Manifest, Preview
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Assertion, MeterPoint

Kind = Consequence.Kind


@dataclass(frozen=True)
class BoundaryCost:
    name: str
    owner: str
    cost: str


@dataclass(frozen=True)
class AssertionEffect:
    """This is an assertion that a manifest brings in or undoes, with any earlier decline of it."""

    assertion: Assertion
    effect: str
    declined_in: Manifest | None


def crossed(name: str) -> BoundaryCost:
    stakes = STAKES[Boundary.Kind(name)]
    return BoundaryCost(name, stakes.owner, stakes.cost)


def consequences(manifest: Manifest, kind: Consequence.Kind) -> QuerySet[Consequence]:
    preview = manifest.finished_preview
    rows = Consequence.objects.filter(preview=preview.pk if preview else 0, kind=kind)
    return rows.select_related("site", "node").order_by("id")


def added_meter_points(manifest: Manifest) -> QuerySet[MeterPoint]:
    preview = manifest.finished_preview
    ids = preview.added_meter_points if preview else []
    return MeterPoint.objects.filter(id__in=ids).order_by("code")


def market_kwh_by_class(row: Consequence) -> dict[str, Decimal]:
    energy = row.facts["net_micro_kwh_by_class"]
    return {rate_class.name: units.kwh(energy[rate_class]) for rate_class in RateClass}


@dataclass(frozen=True)
class PreviewSummary:
    manifest: Manifest
    preview: Preview

    @classmethod
    def of(cls, manifest: Manifest) -> "PreviewSummary | None":
        return cls(manifest, preview) if (preview := manifest.finished_preview) else None

    @property
    def past_finality(self) -> bool:
        return bool(self.preview.boundaries)

    @property
    def boundaries(self) -> list[BoundaryCost]:
        return [crossed(name) for name in self.preview.boundaries]

    @property
    def import_difference_kwh(self) -> Decimal:
        return units.kwh(self.preview.import_difference_micro_kwh)

    @cached_property
    def totals(self) -> dict[str, Any]:
        invoices, market, notices = (Q(kind=k) for k in (Kind.INVOICE, Kind.MARKET, Kind.NOTICE))
        written_off = Cast(KT("facts__written_off"), DecimalField(max_digits=20, decimal_places=2))
        return Consequence.objects.filter(preview=self.preview).aggregate(
            invoices=Count("id", filter=invoices),
            first_invoices=Count("id", filter=invoices & Q(facts__number="")),
            written_off=Sum(written_off, filter=invoices, default=0),
            positions=Count("id", filter=market),
            unreconciled_lines=Count("id", filter=market & Q(facts__settled=True)),
            market_kwh=Sum("difference", filter=market, default=0),
            crossings=Count("id", filter=Q(kind=Kind.CROSSING)),
            notices=Count("id", filter=notices),
            retractions=Count("id", filter=notices & Q(facts__loses_ground=True)),
        )

    @cached_property
    def waiting_rebills(self) -> int:
        """Count the invoices that still stand after publication or, before it, are on hold."""
        rows = Consequence.objects.filter(preview=self.preview, kind=Kind.INVOICE)
        numbers = rows.exclude(facts__number="").values_list(
            Cast(KT("facts__number"), BigIntegerField())
        )
        standing = Invoice.objects.with_credited().filter(number__in=numbers, credited=False)
        if self.manifest.state != Manifest.State.PUBLISHED:
            standing = standing.filter(site__in=active_holds().values("site"))
        return standing.count()

    @cached_property
    def assertions(self) -> list[AssertionEffect]:
        """Return the assertions brought in or undone, with those once declined first."""
        effects = dict.fromkeys(self.preview.brought_in, "brought_in")
        effects |= dict.fromkeys(self.preview.undone, "undone")
        declined = self._declined_in()
        found = Assertion.objects.filter(number__in=effects).select_related("author")
        bearings = [AssertionEffect(a, effects[a.number], declined.get(a.number)) for a in found]
        return sorted(bearings, key=lambda b: (not b.declined_in, b.assertion.number))

    def _declined_in(self) -> dict[int, Manifest]:
        preview = self.preview
        if not preview.brought_in or not preview.change_set_id:
            return {}
        ids = declines.overruled_by(
            preview.change_set_id, preview.brought_in, snapshot=preview.base_snapshot
        )
        others = Manifest.objects.exclude(pk=self.manifest.pk).in_bulk(ids.values())
        return {number: others[pk] for number, pk in ids.items() if pk in others}

    @property
    def declined(self) -> list[AssertionEffect]:
        return [bearing for bearing in self.assertions if bearing.declined_in]

    @property
    def closed_months(self) -> list[date]:
        """Return the closed accounting months whose invoices an undecided manifest would alter."""
        rebills = self.totals["invoices"] and not self.manifest.is_decided
        return closed_months_in(self.manifest.days) if rebills else []

    @property
    def reaches_earlier_days(self) -> bool:
        """Say whether an undecided manifest may change days that another system billed."""
        return not self.manifest.is_decided and any_billed_elsewhere(self.manifest.days.first)

    @property
    def upcoming(self) -> list[next_runs.Due]:
        if not self.preview.changed_site_days or self.manifest.state == Manifest.State.CANCELLED:
            return []
        today = clock.today()
        runs = {
            "bill_run": BillRun.objects.filter(month=add_months(today.replace(day=1), -1)),
            "eligibility_run": EligibilityRun.objects.filter(run_day=today),
        }
        done = [name for name, made in runs.items() if made.filter(dry_run=False).exists()]
        return next_runs.upcoming(self.manifest.days, today, settings.TERMS, done)
