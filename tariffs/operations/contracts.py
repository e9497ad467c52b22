"""Changes of plan, moves and ends of supply."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from enum import Enum
from itertools import takewhile

from django.db.models import Min

from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY, require_day
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine.contracts import CUSTOMER, ENDED, PLAN
from tariffs.engine.new_sites import NewCustomer
from tariffs.engine.steps import Content, Steps, Values
from tariffs.models import Assertion, Contract, Customer, Link, Placement, Plan, Site
from tariffs.operations.asserting import asserting, move_or_offer
from tariffs.operations.customers import customer_id
from tariffs.refusals import BeforeSupply, NotSupplied, PlanNotInForce, SiteHasNoNode
from tariffs.store.changes import Change
from tariffs.store.rows import named


class Keep(Enum):
    """Stands for a value that was left out, where `None` would clear it."""

    CUSTOMER = "keep"
    BILLS_FROM = "keep bills_from"


def set_contract(
    *,
    site: str,
    plan: str,
    first_day: date,
    customer: NewCustomer | str | Keep | None = Keep.CUSTOMER,
    starts_supply: bool = False,
    moved_from: date | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Put a site on a plan until its next change of plan. This also resumes supply that had ended.

    A day before supply began needs `starts_supply`, or a whole contract with its customer.
    """
    require_role(by, Role.BILLING_OPS)
    require_day(first_day, "first_day")
    summary = f"put site {site} on plan {plan} from {first_day}"
    with asserting(by, reason, summary) as change, _contracts(change, site) as contracts:
        values: dict[int, int | None] = {PLAN: _plan_in_force(plan, first_day)}
        if not isinstance(customer, Keep):
            values[CUSTOMER] = None if customer is None else customer_id(change, customer)
        move_or_offer(change, contracts, "contract", values, day=first_day, moved_from=moved_from)
        began = min(contracts, default=first_day)
        if first_day < began:
            if not starts_supply and isinstance(customer, Keep):
                raise BeforeSupply(site=site, began=began)
            change.summary += f", so that its supply starts then and not on {began}"
            if starts_supply:
                _link_earlier(change, named(Site, site), began, first_day)
        if contracts.on(first_day) is None:
            values.setdefault(CUSTOMER, contracts.get(began, ENDED)[CUSTOMER])
        resumes = contracts.on(first_day) == contracts.before(first_day) == ENDED
        _enter(contracts, first_day, values, on_purpose=list(values) if resumes else [])
        _ensure_node(change, named(Site, site), first_day)
    return change.assertion


def move_in(
    *,
    site: str,
    customer: NewCustomer | str,
    first_day: date,
    plan: str | None = None,
    moved_from: date | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Move a customer in, and whoever was there out. Without a plan, the site keeps its own."""
    require_role(by, Role.BILLING_OPS)
    with asserting(by, reason) as change, _contracts(change, site) as contracts:
        _require_supply(contracts, site, first_day, "first_day")
        newcomer = Customer.objects.get(pk=customer_id(change, customer))
        change.summary = f"moved {newcomer.name} ({newcomer.code}) into site {site} on {first_day}"
        values = {CUSTOMER: newcomer.pk}
        move_or_offer(
            change, contracts, "move-in", values, day=first_day, moved_from=moved_from, along=[PLAN]
        )
        if plan:
            values[PLAN] = _plan_in_force(plan, first_day)
        elif first_day > clock.today() and _changes_leavers_plan(contracts, first_day, values):
            contracts.withdraw([(first_day, PLAN)])
        _enter(contracts, first_day, values, on_purpose=[PLAN] if plan else [])
    return change.assertion


def move_out(
    *, site: str, last_day: date, moved_from: date | None = None, by: User | None, reason: str
) -> Assertion | None:
    """Move the customer out. The site stays supplied, with no customer."""
    require_role(by, Role.BILLING_OPS)
    summary = f"moved the customer out of site {site} after {last_day}"
    with asserting(by, reason, summary) as change, _contracts(change, site) as contracts:
        _, leaver = _require_supply(contracts, site, last_day, "last_day")
        vacant, next_day = {CUSTOMER: None}, last_day + ONE_DAY
        move_or_offer(
            change,
            contracts,
            "move-out",
            vacant,
            day=last_day,
            moved_from=moved_from,
            by_last_day=True,
        )
        if leaver is not None and (contracts.on(next_day) or ENDED)[CUSTOMER] == leaver:
            contracts.withdraw([(next_day, PLAN)])
            _enter(contracts, next_day, vacant)
    return change.assertion


def end_supply(
    *, site: str, last_day: date, moved_from: date | None = None, by: User | None, reason: str
) -> Assertion | None:
    """End supply. Later contracts of this spell of supply are removed, or they would resume it."""
    require_role(by, Role.BILLING_OPS)
    require_day(last_day, "last_day")
    summary = f"ended the supply of site {site} after {last_day}"
    with asserting(by, reason, summary) as change, _contracts(change, site) as contracts:
        ended, next_day = {PLAN: None}, last_day + ONE_DAY
        move_or_offer(
            change,
            contracts,
            "end of supply",
            ended,
            day=last_day,
            moved_from=moved_from,
            by_last_day=True,
        )
        _require_supply(contracts, site, last_day, "last_day")
        if contracts.get(next_day) != ENDED:
            for later in contracts.after(last_day):
                if contracts.pop(later) == ENDED:
                    break
            contracts[next_day], contracts.chosen[next_day] = ENDED, frozenset(ended)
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
            contract = steps[site].on(first_day) or ENDED
            if contract != ENDED:
                steps[site].begin(first_day, (plan, contract[1]))
    return change.assertion


def remove_contracts(
    contracts: Iterable[tuple[int, date]], *, by: User | None, reason: str
) -> Assertion | None:
    """Undo changes of plan, also for later customers who only inherited them.

    A move, or an end of supply, on the same day stands.
    """
    require_role(by, Role.BILLING_OPS, Role.ANALYST)
    keys = list(contracts)
    summary = f"undid the change of plan of {counted(len(keys), 'site')}"
    sites = [site for site, _ in keys]
    with asserting(by, reason, summary) as change, change.editing(Contract, sites) as steps:
        for site, first_day in keys:
            contract, before = (
                steps[site].get(first_day, ENDED),
                steps[site].before(first_day) or ENDED,
            )
            if ENDED not in (contract, before):
                steps[site].withdraw([(first_day, PLAN)])
    return change.assertion


@contextmanager
def _contracts(change: Change, site: str) -> Iterator[Steps]:
    site_id = named(Site, site).pk
    with change.editing(Contract, [site_id]) as steps:
        yield steps[site_id]


def _enter(contracts: Steps, day: date, values: Values, on_purpose: Collection[int] = ()) -> None:
    """Set the plan, the customer or both. A leaver's coming changes of plan leave with them."""
    leaver = (contracts.on(day) or ENDED)[CUSTOMER]
    occupant = values.get(CUSTOMER, leaver)
    dropped: list[tuple[date, int]] = []
    if occupant != leaver:
        stay = _rest_of_stay(contracts, day)
        dropped += [(later, PLAN) for later in stay if later > clock.today()]
        following = contracts.after(max([day, *stay]))[:1]
        # Nobody moves in twice: if theirs was the next move, it is brought forward.
        dropped += [
            (later, CUSTOMER) for later in following if contracts[later][CUSTOMER] == occupant
        ]
    contracts.choose(day, values, named=on_purpose)
    if dropped:
        contracts.withdraw(dropped)


def _rest_of_stay(contracts: Steps, day: date) -> list[date]:
    """Return the first days of the later contracts before the next move or end of supply."""
    choices = contracts.choices()
    return list(
        takewhile(
            lambda later: contracts[later] != ENDED and (later, CUSTOMER) not in choices,
            contracts.after(day),
        )
    )


def _changes_leavers_plan(contracts: Steps, day: date, newcomer: Values) -> bool:
    """Say whether any change of plan on the day of a move was made for the customer who leaves."""
    leaver = (contracts.on(day) or ENDED)[CUSTOMER]
    was_there = leaver == (contracts.before(day) or ENDED)[CUSTOMER]
    return was_there and leaver not in (None, newcomer[CUSTOMER])


def _link_earlier(change: Change, site: Site, began: date, first_day: date) -> None:
    """Start earlier the meter points whose first link began with the site's supply."""
    meters = list(site.links.filter(first_day=began).values_list("meter_point", flat=True))
    with change.editing(Link, meters) as links:
        for meter in meters:
            if min(links[meter]) == began:
                links[meter].reach_back(first_day)


def _require_supply(contracts: Steps, site: str, day: date, field: str) -> Content:
    contract = contracts.on(require_day(day, field)) or ENDED
    if contract == ENDED:
        raise NotSupplied(site=site, day=day, field=field)
    return contract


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
