"""The list of manifests, the page of one, and two side by side."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models.functions import Abs

from larkspur.core.models import Installation
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page
from larkspur.core.web.tables import Table
from replays import queries, refusals
from replays.models import Consequence, Manifest
from replays.queries import differences, summaries, undoing
from replays.queries.summaries import PreviewSummary
from replays.web import tables
from replays.web.filters import ManifestFilters

Kind = Consequence.Kind
ROWS_SHOWN = 5
CODES_SHOWN = 12


@dataclass(frozen=True)
class Section:
    """A section shows the largest consequences of one kind, and links to the list of all."""

    title: str
    url_name: str
    total: str
    table_class: type[Table]


SECTIONS = {
    Kind.CROSSING: Section(
        "Sites that cross their threshold", "manifest-crossings", "crossings", tables.CrossingTable
    ),
    Kind.NOTICE: Section("Notices affected", "manifest-notices", "notices", tables.NoticeTable),
    Kind.INVOICE: Section("Money by invoice", "manifest-invoices", "invoices", tables.InvoiceTable),
    Kind.MARKET: Section(
        "Market differences", "manifest-positions", "positions", tables.PositionTable
    ),
}


class OfManifest(Page):
    parent = ("Manifests", "manifests")

    def get_object(self) -> Manifest:
        return queries.manifest(self.kwargs["pk"])


class ManifestList(ListPage):
    title = "Manifests"
    intro = "Every decision to reproduce or restate closed days, made or waiting."
    table_class, filterset_class = tables.ManifestTable, ManifestFilters
    actions = ["manifest-add"]
    bulk_actions = ["manifests-preview", "manifests-sign"]
    empty = (
        "Write one to release parked reads. When a calendar, plan or contract changes for days "
        "that are closed, Larkspur drafts one here."
    )

    def get_queryset(self) -> Any:
        return queries.manifests()


class ManifestPage(OfManifest):
    title = "Manifest {object.pk}"
    template_name = "replays/manifest.html"

    def facts(self) -> dict[str, Any]:
        manifest, outcome = self.object, PreviewSummary.of(self.object)
        return {
            "outcome": outcome,
            "may_sign": manifest.signable.roles_open_to(self.user),
            "others": queries.undecided_beside(manifest)[:ROWS_SHOWN],
            "undo": undoing.undo_of(manifest),
            "covered_sites": partial(queries.sites_covered, manifest),
            **(self._results(outcome) if outcome else {}),
        }

    def _results(self, outcome: PreviewSummary) -> dict[str, Any]:
        site_days = differences.largest_changes(self.object, ROWS_SHOWN)
        return {
            "sections": [
                (section, count, self._largest(kind))
                for kind, section in SECTIONS.items()
                if (count := outcome.totals[section.total])
            ],
            "site_days": site_days and tables.DifferenceTable(site_days, orderable=False),
            "added": summaries.added_meter_points(self.object)[:CODES_SHOWN],
            "is_live": Installation.objects.exclude(go_live=None).exists(),
        }

    def _largest(self, kind: Consequence.Kind) -> Table:
        rows = summaries.consequences(self.object, kind)
        first = "-facts__loses_ground" if kind == Kind.NOTICE else Abs("difference").desc()
        ranked = rows.order_by(first, "id")  # Only those shown are joined to their sites.
        largest = list(ranked.filter(id__in=list(ranked.values_list("id", flat=True)[:ROWS_SHOWN])))
        return SECTIONS[kind].table_class(largest, orderable=False)


class ComparisonPage(OfManifest):
    title = "Reproduce or restate?"
    template_name = "replays/comparison.html"

    def facts(self) -> dict[str, Any]:
        if not self.object.alternative_id:
            raise refusals.NoAlternative
        pair = [self.object, queries.manifest(self.object.alternative_id)]
        return {
            "sides": [
                (each, PreviewSummary.of(each)) for each in sorted(pair, key=lambda m: m.mode)
            ],
            "is_open": not any(each.is_decided for each in pair),
            "others": queries.undecided_beside(self.object)[:ROWS_SHOWN],
        }
