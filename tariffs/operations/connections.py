"""A site's meter points and its market node."""

from datetime import date

from larkspur.core.halfhours import require_day
from larkspur.core.models import User
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role, require_role
from tariffs.codes import require_code
from tariffs.models import Assertion, Link, MeterPoint, Node, Placement, Site
from tariffs.operations.asserting import asserting
from tariffs.operations.rows import ensure, named


class BadDirection(Refusal):
    code = "bad_direction"
    message = "Meter point {meter_point} must measure 'import' or 'export', not {direction!r}."
    field = "direction"


class MeterPointExists(Refusal):
    code = "meter_point_exists"
    message = "Meter point {meter_point} is already known. Relink it to move it to another site."
    field = "meter_point"


class DirectionIsFixed(Refusal):
    code = "direction_is_fixed"
    message = "Meter point {meter_point} measures {direction}, and that can't change."
    field = "direction"


def check_meter_point(code: str, direction: str, *, known_as: str | None, linked: bool) -> None:
    """One whose links were all reverted may be added again, in the direction that it had."""
    require_code(code, "meter_point")
    if direction not in (MeterPoint.Direction.IMPORT, MeterPoint.Direction.EXPORT):
        raise BadDirection(meter_point=code, direction=direction)
    if linked:
        raise MeterPointExists(meter_point=code)
    if known_as not in (None, direction):
        raise DirectionIsFixed(meter_point=code, direction=known_as)


def add_meter_point(
    *, site: str, meter_point: str, direction: str, first_day: date, by: User | None, reason: str
) -> Assertion | None:
    require_role(by, Role.BILLING_OPS)
    require_day(first_day, "first_day")
    summary = f"added meter point {meter_point} to site {site} from {first_day}"
    with asserting(by, reason, summary) as change:
        known = MeterPoint.objects.filter(code=meter_point).first()
        known_as, linked = (known.direction, known.links.exists()) if known else (None, False)
        check_meter_point(meter_point, direction, known_as=known_as, linked=linked)
        ids = ensure(MeterPoint, [(meter_point, direction)], "direction")
        change.put(Link, [(ids[meter_point], first_day, named(Site, site).pk)])
    return change.assertion


def relink(
    *, meter_point: str, site: str | None, first_day: date, by: User | None, reason: str
) -> Assertion | None:
    """Without a site, the meter point is out of use from that day."""
    require_role(by, Role.BILLING_OPS)
    require_day(first_day, "first_day")
    if site is None:
        summary = f"took meter point {meter_point} out of use from {first_day}"
    else:
        summary = f"linked meter point {meter_point} to site {site} from {first_day}"
    with asserting(by, reason, summary) as change:
        meter_id = named(MeterPoint, meter_point).pk
        with change.editing(Link, [meter_id]) as links:
            links[meter_id].begin(first_day, (None if site is None else named(Site, site).pk,))
    return change.assertion


def set_node(
    *, site: str, node: str, first_day: date, by: User | None, reason: str
) -> Assertion | None:
    require_role(by, Role.BILLING_OPS)
    require_day(first_day, "first_day")
    with asserting(by, reason, f"placed site {site} at node {node} from {first_day}") as change:
        site_id = named(Site, site).pk
        node_id = ensure(Node, [(require_code(node, "node"),)])[node]
        with change.editing(Placement, [site_id]) as placements:
            placements[site_id].begin(first_day, (node_id,))
    return change.assertion
