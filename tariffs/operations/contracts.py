"""A contract's content is its plan and its customer; `ENDED` is the row that ends supply."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from enum import Enum

from django.db.models import Min

from larkspur.core import clock
from larkspur.core.halfhours import ONE_DAY, require_day
from larkspur.core.models import User
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role, require_role
from larkspur.core.wording import counted
from tariffs.models import Assertion, Contract, Placement, Plan, Site
from tariffs.newsites import NewCustomer
from tariffs.operations.asserting import Change, asserting
from tariffs.operations.customers import customer_id
from tariffs.operations.rows import named
from tariffs.steps import Content, Steps

ENDED = (None, None)


class Keep(Enum):
    CUSTOMER = "keep"


class NotSupplied(Refusal):
    code = "not_supplied"
    message = "Site {site} is not supplied on {day}."


class SiteHasNoNode(Refusal):
    code = "site_has_no_node"
    message = "Site {site} has no market node. Add it again as a new site."
    field = "site"


class PlanNotInForce(Refusal):
    code = "plan_not_in_force"
    message = "Plan {plan} has no terms on {day}. Choose a later day, or give it earlier terms."
    field = "plan"


def set_contract(
    *,
    site: str,
    plan: str,
    first_day: date,
    customer: NewCustomer | str | Keep | None = Keep.CUSTOMER,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Put a site on a plan until its next contract. This also resumes supply that had ended."""
    require_role(by, Role.BILLING_OPS)
    require_day(first_day, "first_day")
    summary = f"put site {site} on plan {plan} from {first_day}"
    with asserting(by, reason, summary) as change, _contracts(change, site) as contracts:
        plan_id = _plan_in_force(plan, first_day)
        if isinstance(customer, Keep):
            occupant = _nearest_customer(contracts, first_day)
        else:
            occupant = None if customer is None else customer_id(change, customer)
        _begin(contracts, first_day, plan_id, occupant)
        _ensure_node(change, named(Site, site), first_day)
    return change.assertion


def move_in(
    *,
    site: str,
    customer: NewCustomer | str,
    first_day: date,
    plan: str | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Whoever was there leaves the day before. Without a plan, the site keeps its own."""
    require_role(by, Role.BILLING_OPS)
    code = customer if isinstance(customer, str) else customer.code
    summary = f"moved customer {code} into site {site} on {first_day}"
    with asserting(by, reason, summary) as change, _contracts(change, site) as contracts:
        _require_supply(contracts, site, first_day, "first_day")
        newcomer = customer_id(change, customer)
        inherited = _plan_inherited(contracts, first_day, newcomer)
        plan_id = _plan_in_force(plan, first_day) if plan else inherited
        _begin(contracts, first_day, plan_id, newcomer)
    return change.assertion


def move_out(*, site: str, last_day: date, by: User | None, reason: str) -> Assertion | None:
    """The site stays supplied, with no customer."""
    require_role(by, Role.BILLING_OPS)
    summary = f"moved the customer out of site {site} after {last_day}"
    with asserting(by, reason, summary) as change, _contracts(change, site) as contracts:
        plan_id, leaver = _require_supply(contracts, site, last_day, "last_day")
        next_day = last_day + ONE_DAY
        following = contracts.on(next_day) or ENDED
        if leaver is not None and following[1] == leaver:
            _begin(contracts, next_day, plan_id, None)
    return change.assertion


def end_supply(*, site: str, last_day: date, by: User | None, reason: str) -> Assertion | None:
    """Later contracts of this spell of supply are removed, or they would resume it."""
    require_role(by, Role.BILLING_OPS)
    summary = f"ended the supply of site {site} after {last_day}"
    with asserting(by, reason, summary) as change, _contracts(change, site) as contracts:
        _require_supply(contracts, site, last_day, "last_day")
        for later in contracts.after(last_day):
            if contracts.pop(later) == ENDED:
                break
        contracts[last_day + ONE_DAY] = ENDED
    return change.assertion


def set_contracts(
    contracts: Iterable[tuple[int, int, date]], *, by: User | None, reason: str
) -> Assertion | None:
    """Move sites, by id, to plans. Each keeps its customer; one not supplied then is skipped."""
    require_role(by, Role.BILLING_OPS)
    moves = list(contracts)
    summary = f"changed the plan of {counted(len(moves), 'site')}"
    sites = [site for site, _, _ in moves]
    with asserting(by, reason, summary) as change, change.editing(Contract, sites) as steps:
        for site, plan, first_day in moves:
            held = steps[site].on(first_day) or ENDED
            if held != ENDED:
                steps[site].begin(first_day, (plan, held[1]))
    return change.assertion


def remove_contracts(
    contracts: Iterable[tuple[int, date]], *, by: User | None, reason: str
) -> Assertion | None:
    """Undo changes of plan. A move, or an end of supply, on the same day stands."""
    require_role(by, Role.BILLING_OPS, Role.ANALYST)
    keys = list(contracts)
    summary = f"undid the change of plan of {counted(len(keys), 'site')}"
    sites = [site for site, _ in keys]
    with asserting(by, reason, summary) as change, change.editing(Contract, sites) as steps:
        for site, first_day in keys:
            held, before = steps[site].get(first_day, ENDED), steps[site].before(first_day) or ENDED
            if ENDED not in (held, before):
                steps[site].begin(first_day, (before[0], held[1]))
    return change.assertion


@contextmanager
def _contracts(change: Change, site: str) -> Iterator[Steps]:
    site_id = named(Site, site).pk
    with change.editing(Contract, [site_id]) as steps:
        yield steps[site_id]


def _begin(contracts: Steps, first_day: date, plan_id: int | None, occupant: int | None) -> None:
    """A leaver's later contracts must not bring them back.

    Those that have begun pass to the new occupant, and those still to come are dropped.
    """
    leaver = (contracts.on(first_day) or ENDED)[1]
    contracts.begin(first_day, (plan_id, occupant))
    for later in contracts.after(first_day) if leaver != occupant else ():
        if contracts[later] == ENDED or contracts[later][1] != leaver:
            break
        passed_on = (contracts.pop(later)[0], occupant)
        if later <= clock.today() and passed_on != contracts.on(later):
            contracts[later] = passed_on


def _plan_inherited(contracts: Steps, day: date, newcomer: int) -> int | None:
    """A leaver's change of plan that would begin on the day of the move leaves with them too."""
    plan_id, leaver = contracts.on(day) or ENDED
    plan_before, occupant_before = contracts.before(day) or ENDED
    is_leavers = leaver == occupant_before and leaver not in (None, newcomer)
    return plan_before if is_leavers and day > clock.today() else plan_id


def _nearest_customer(contracts: Steps, day: date) -> int | None:
    supplied = Steps({first: row for first, row in contracts.items() if row != ENDED})
    supplied.reach_back(day)
    return (supplied.on(day) or ENDED)[1]


def _require_supply(contracts: Steps, site: str, day: date, field: str) -> Content:
    held = contracts.on(require_day(day, field)) or ENDED
    if held == ENDED:
        raise NotSupplied(site=site, day=day, field=field)
    return held


def _plan_in_force(code: str, day: date) -> int:
    plan = named(Plan, code)
    begins = plan.terms.aggregate(day=Min("first_day"))["day"]
    if begins is None or day < begins:
        raise PlanNotInForce(plan=plan, day=day)
    return plan.pk


def _ensure_node(change: Change, site: Site, first_day: date) -> None:
    with change.editing(Placement, [site.pk]) as placements:
        if not placements[site.pk]:
            raise SiteHasNoNode(site=site)
        placements[site.pk].reach_back(first_day)
