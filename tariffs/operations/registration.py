"""Sites and meter points that are first met in a file of reads."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from larkspur.core.engine.halfhours import require_day
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine.codes import require_page_code
from tariffs.models import Assertion, Contract, Link, MeterPoint, Node, Placement, Plan, Site
from tariffs.operations.asserting import asserting
from tariffs.operations.connections import check_meter_point, ensure_meter_points
from tariffs.store.changes import Change, load_steps
from tariffs.store.rows import ensure, lookup, named

DEFAULT_NODE = "UNASSIGNED"


class _Seen(NamedTuple):
    code: str
    site: str
    direction: str
    first_day: date


def register_meters(
    *, meters: Iterable[tuple[str, str, str, date]], plan: str, by: User | None, reason: str
) -> Assertion | None:
    """Take (code, site's code, direction, first day) for each meter point of a file.

    Known ones stay with their site. If that site was registered too and has never had a customer,
    an earlier file moves its start back.
    """
    require_role(by, Role.ANALYST)
    latest_first = sorted(map(_Seen._make, meters), key=lambda seen: seen.first_day, reverse=True)
    seen = sorted({meter.code: meter for meter in latest_first}.values())
    with asserting(by, reason) as change:
        plan_id = named(Plan, plan, "register_plan").pk
        starts, links = _link(change, seen)
        sites = _supply(change, starts, plan_id)
        change.summary = (
            f"registered {counted(links, 'meter point')} and {counted(sites, 'site')} from a file"
        )
    return change.assertion


def _link(change: Change, seen: list[_Seen]) -> tuple[dict[int, date], int]:
    """Link the meter points. Return each of their sites' first day of reads, and how many."""
    known = lookup(MeterPoint, (meter.code for meter in seen), "id")
    stored = load_steps(Link, (pk for (pk,) in known.values()))
    homes = {code: stored[pk][min(stored[pk])][0] for code, (pk,) in known.items() if pk in stored}
    new = [meter for meter in seen if meter.code not in homes]
    for meter in new:
        require_page_code(meter.site, "site")
        check_meter_point(meter.code, meter.direction, linked=False)
    site_ids = ensure(Site, [(meter.site, True) for meter in new], "registered")
    meter_ids = ensure_meter_points(change, {meter.code: meter.direction for meter in new})
    rows = [(meter_ids[meter.code], meter.first_day, site_ids[meter.site]) for meter in new]
    movable = _movable(homes.values())
    for meter in seen:
        if homes.get(meter.code) in movable and meter.first_day < min(stored[known[meter.code][0]]):
            rows.append((known[meter.code][0], meter.first_day, homes[meter.code]))
    starts: dict[int, date] = {}
    for _, day, site in rows:
        starts[site] = min(require_day(day), starts.get(site, day))
    return starts, change.put(Link, rows)


def _supply(change: Change, starts: Mapping[int, date], plan_id: int) -> int:
    before = change.rows_written
    movable = _movable(starts)
    with change.editing(Contract, starts) as contracts:
        new = {site for site in starts if not contracts[site]}
        for site in new | movable:
            contracts[site].reach_back(starts[site])
        for site in new:
            contracts[site][starts[site]] = (plan_id, None)
    supplied = change.rows_written - before
    node_id = ensure(Node, [(DEFAULT_NODE,)])[DEFAULT_NODE] if new else None
    with change.editing(Placement, starts) as placements:
        for site in new | movable:
            placements[site].reach_back(starts[site])
            if not placements[site]:
                placements[site][starts[site]] = (node_id,)
    return supplied


def _movable(site_ids: Iterable[int]) -> set[int]:
    sites = Site.objects.filter(pk__in=list(site_ids), registered=True)
    occupied = Contract.objects.filter(site__in=sites, customer__isnull=False)
    return set(sites.values_list("pk", flat=True)) - set(occupied.values_list("site", flat=True))
