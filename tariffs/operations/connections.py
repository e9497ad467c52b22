"""A site's meter points and its market node."""

import re
from collections.abc import Iterable, Mapping
from datetime import date

from larkspur.core.engine.halfhours import require_day
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine import remarks
from tariffs.engine.charges import GENERAL
from tariffs.engine.codes import require_code
from tariffs.models import (
    Assertion,
    DirectionCorrection,
    Link,
    MeterPoint,
    Node,
    Placement,
    PlanTerms,
    Register,
    Site,
)
from tariffs.operations.asserting import asserting, move_or_offer
from tariffs.refusals import (
    BadDirection,
    BadRegister,
    DirectionIsFixed,
    MeterPointExists,
    NeverLinked,
)
from tariffs.store.changes import Change
from tariffs.store.rows import ensure, lookup, named

SITE, REGISTER = 0, 1


def check_register(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}", name):
        raise BadRegister(text=name[:64])


def register_ids(names: Iterable[str]) -> dict[str, int | None]:
    """Return ids by name, creating any that are new. The general register has none."""
    others = {name for name in names if name != GENERAL}
    for name in others:
        check_register(name)
        if not PlanTerms.objects.filter(charges__contains=f'"{name}"').exists():
            remarks.note(f"No plan prices the register {name}, so it is billed as general.")
    return {GENERAL: None, **ensure(Register, [(name,) for name in sorted(others)])}


def check_meter_point(
    code: str, direction: str, *, known_as: str | None = None, linked: bool
) -> None:
    """Refuse a meter point that can't be added. One whose links were all reverted can be."""
    require_code(code, "meter_point")
    if direction not in (MeterPoint.Direction.IMPORT, MeterPoint.Direction.EXPORT):
        raise BadDirection(meter_point=code, direction=direction)
    if linked:
        raise MeterPointExists(meter_point=code)
    if known_as not in (None, direction):
        raise DirectionIsFixed(meter_point=code, direction=known_as)


def add_meter_point(
    *,
    site: str,
    meter_point: str,
    direction: str,
    first_day: date,
    register: str = GENERAL,
    by: User | None,
    reason: str,
) -> Assertion | None:
    require_role(by, Role.BILLING_OPS)
    require_day(first_day, "first_day")
    summary = f"added meter point {meter_point} to site {site} from {first_day}"
    with asserting(by, reason, summary) as change:
        linked = Link.objects.filter(meter_point__code=require_code(meter_point, "meter_point"))
        check_meter_point(meter_point, direction, linked=linked.exists())
        ids = ensure_meter_points(change, {meter_point: direction})
        link = (named(Site, site).pk, register_ids([register])[register])
        change.put(Link, [(ids[meter_point], first_day, *link)])
    return change.assertion


def correct_direction(
    *, meter_point: str, direction: str, by: User | None, reason: str
) -> Assertion | None:
    """Correct what a meter point measures, on all its days. Earlier horizons keep the old one."""
    require_role(by, Role.BILLING_OPS)
    check_meter_point(meter_point, direction, linked=False)
    summary = f"corrected the direction of meter point {meter_point} to {direction}"
    with asserting(by, reason, summary) as change:
        meter = named(MeterPoint, meter_point)
        if not meter.links.exists():
            raise NeverLinked(meter_point=meter)
        set_directions(change, {meter.pk: direction})
    return change.assertion


def ensure_meter_points(change: Change, directions: Mapping[str, str]) -> dict[str, int]:
    """Return ids by code for meter points about to be linked, which now have these directions."""
    known = lookup(MeterPoint, directions, "id")
    set_directions(change, {pk: directions[code] for code, (pk,) in known.items()})
    return ensure(MeterPoint, directions.items(), "direction")


def set_directions(change: Change, directions: Mapping[int, str]) -> None:
    """Give meter points these directions, and a new version to the links of those that change."""
    for was in MeterPoint.Direction.values:
        others = [pk for pk, direction in directions.items() if direction != was]
        wrong = MeterPoint.objects.filter(pk__in=others, direction=was)
        if ids := list(wrong.values_list("pk", flat=True)):
            DirectionCorrection.objects.bulk_create(
                DirectionCorrection(meter_point_id=pk, assertion_id=change.number, was=was)
                for pk in ids
            )
            wrong.update(direction=directions[ids[0]])
            change.rows_written += len(ids)
            change.save_again(Link, ids)


def relink(
    *,
    meter_point: str,
    site: str | None,
    first_day: date,
    register: str | None = None,
    moved_from: date | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Count a meter point towards another site from a day on, or take it out of use.

    Without a `register`, it keeps its own.
    """
    require_role(by, Role.BILLING_OPS)
    require_day(first_day, "first_day")
    if site is None:
        summary = f"took meter point {meter_point} out of use from {first_day}"
    else:
        summary = f"linked meter point {meter_point} to site {site} from {first_day}"
    with asserting(by, reason, summary) as change:
        meter_id = named(MeterPoint, meter_point).pk
        with change.editing(Link, [meter_id]) as links:
            link = {SITE: None if site is None else named(Site, site).pk}
            steps = links[meter_id]
            if register and site:
                link[REGISTER] = register_ids([register])[register]
                change.summary += f" on the register {register}"
            elif steps and first_day < min(steps):
                link[REGISTER] = steps[min(steps)][REGISTER]
            move_or_offer(change, steps, "link", link, day=first_day, moved_from=moved_from)
            steps.choose(first_day, link)
    return change.assertion


def set_node(
    *,
    site: str,
    node: str,
    first_day: date,
    moved_from: date | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    require_role(by, Role.BILLING_OPS)
    require_day(first_day, "first_day")
    with asserting(by, reason, f"placed site {site} at node {node} from {first_day}") as change:
        site_id = named(Site, site).pk
        node_id = ensure(Node, [(require_code(node, "node"),)])[node]
        with change.editing(Placement, [site_id]) as placements:
            steps, place = placements[site_id], {0: node_id}
            move_or_offer(
                change, steps, "change of node", place, day=first_day, moved_from=moved_from
            )
            steps.choose(first_day, place)
    return change.assertion
