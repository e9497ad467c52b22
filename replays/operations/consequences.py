"""Asking invoices, the market and notices what a change would do, and storing their answers."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from decimal import Decimal

from django.db.models import Sum

from billing.invoices.queries import rebills
from billing.market.operations import revising
from billing.notices.queries import change_impact
from billing.rating.models import Boundary
from billing.rating.queries.changes import (
    Change,
    Crossing,
    Effect,
    Impact,
    InvoiceDifference,
    MarketDifference,
)
from larkspur.core.engine.units import kwh
from larkspur.core.store.rows import insert
from replays.models import Consequence, Preview

Kind = Consequence.Kind
READERS: dict[Boundary.Kind, Callable[[Change], Impact]] = {
    Boundary.Kind.INVOICE: rebills.impact,
    Boundary.Kind.MARKET: revising.impact,
    Boundary.Kind.NOTICE: change_impact.impact,
}


def record(preview: Preview, change: Change) -> list[str]:
    """Store the effects of a change, and return the boundaries that it crosses."""
    impacts = {boundary: impact(change) for boundary, impact in READERS.items()}
    if rows := [_row(preview, effect) for impact in impacts.values() for effect in impact.effects]:
        insert(Consequence, rows)
    return [boundary.value for boundary, impact in impacts.items() if impact.crossed]


def _row(preview: Preview, effect: Effect) -> Consequence:
    facts = dict(vars(effect))
    return Consequence(
        preview_id=preview.pk,
        kind=type(effect).__name__,
        site_id=facts.pop("site", None),
        node_id=facts.pop("node", None),
        difference=_difference(effect),
        facts=facts,
    )


def _difference(effect: Effect) -> Decimal:
    match effect:
        case InvoiceDifference():
            return effect.total_after - effect.total_before
        case MarketDifference():
            return kwh(sum(effect.net_micro_kwh_by_class))
        case Crossing():
            return effect.peak_after_kw - effect.peak_before_kw
    return Decimal(0)


def total_up(preview: Preview) -> None:
    """Fill in the preview's totals, once every batch has answered."""
    _merge_market_rows(preview)
    invoices = preview.consequences.filter(kind=Kind.INVOICE)
    preview.invoice_difference = invoices.aggregate(total=Sum("difference"))["total"] or Decimal(0)
    crossings = preview.consequences.filter(kind=Kind.CROSSING).order_by("site__code")
    codes = crossings.values_list("site__code", flat=True)
    preview.crossing_up = list(codes.filter(difference__gt=0))
    preview.crossing_down = list(codes.filter(difference__lt=0))


def _merge_market_rows(preview: Preview) -> None:
    rows = preview.consequences.filter(kind=Kind.MARKET)
    parts = defaultdict(list)
    for node, facts in rows.values_list("node", "facts"):
        parts[facts["day"], node].append(facts)
    merged = [
        MarketDifference(
            node=node,
            day=date.fromisoformat(day),
            settled=any(part["settled"] for part in same),
            sites=sum(part["sites"] for part in same),
            net_micro_kwh_by_class=tuple(
                map(sum, zip(*(part["net_micro_kwh_by_class"] for part in same), strict=True))
            ),
        )
        for (day, node), same in sorted(parts.items())
    ]
    rows.delete()
    Consequence.objects.bulk_create([_row(preview, effect) for effect in merged], 1000)
