"""How a day moved from one of the market's runs to the next."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Sum
from django.http import Http404

from billing.market import queries
from billing.market.queries.runs import runs_of
from billing.market.web import charts
from billing.market.web.views import MARKET, EntryPage


class RunsPage(EntryPage):
    template_name = "market/runs.html"
    intro = (
        "Each run takes the position as it stands at its cut-off. A change after one run goes "
        "into the next, and a change after the last stays unreconciled."
    )
    parent = MARKET
    queryset = queries.DAYS

    @property
    def node(self) -> str:
        return self.request.GET.get("node", "").replace("\0", "")

    def get_title(self) -> str:
        return f"From run to run at {self.node}" if self.node else "From run to run"

    def facts(self) -> dict[str, Any]:
        runs = runs_of(self.object, self.node)
        lines = queries.LINES.filter(day=self.object.day)
        if self.node:
            lines = lines.filter(node__code__iexact=self.node)
        later = dict(lines.values_list("node__code").annotate(Sum("net_micro_kwh")))
        if self.node and not (runs[0].positions or later):
            raise Http404
        by_node: Sequence[Any] = list(zip(*(run.positions for run in runs), strict=True))
        return {
            "node": self.node,
            "runs": runs,
            "drawn": charts.runs(self.object.day, runs),
            "nodes": [(row[0].node, row, later.get(row[0].node)) for row in by_node],
            "unreconciled": sum(later.values()) if later else None,
            "now": (runs[-1].net_micro_kwh or 0) + sum(later.values()),
        }
