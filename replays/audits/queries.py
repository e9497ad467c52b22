from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from replays.audits.models import SIDES, Audit, AuditedDay, AuditedNode, AuditedSite, Side
from replays.audits.refusals import NoResults

AUDITS = Audit.objects.select_related("plan", "job", "started_by", "original", "current").order_by(
    "-id"
)
DAYS = AuditedDay.objects.order_by("site", "day")
SITES = AuditedSite.objects.order_by("site")
NODES = AuditedNode.objects.order_by("node")
_ALWAYS_SHOWN = (Side.REGARDLESS, Side.THROUGH_THE_CHANGE, Side.HIDDEN, Side.BELOW)


def found(rows: QuerySet[Any], audit_id: int) -> QuerySet[Any]:
    """Return a finished audit's rows. Half a list would pass for a clean result, so it refuses."""
    audit = get_object_or_404(AUDITS, pk=audit_id)
    if audit.summary is None:
        raise NoResults(audit=audit)
    return rows.filter(audit=audit)


def sides(summary: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"side": side, "above": above, "sites": summary["sides"][side]}
        for above, side in SIDES.items()
        if summary["sides"][side] or side in _ALWAYS_SHOWN
    ]
