"""Adding sites, all or nothing."""

from collections.abc import Sequence
from datetime import date
from typing import IO

from django.db.models import Min

from larkspur.core.engine.halfhours import require_day
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import TableOptions
from tariffs.engine.codes import require_code, require_page_code
from tariffs.engine.new_sites import NewContract, NewCustomer, NewMeterPoint, NewSite, SiteErrors
from tariffs.formats.site_sheets import read_sites
from tariffs.models import (
    Assertion,
    BillingCycle,
    Contract,
    Customer,
    Link,
    MeterPoint,
    Node,
    Placement,
    Plan,
    Site,
)
from tariffs.operations.asserting import asserting
from tariffs.operations.connections import (
    check_meter_point,
    check_register,
    ensure_meter_points,
    register_ids,
)
from tariffs.operations.customers import DETAILS, check_customer, ensure_customers
from tariffs.operations.site_billing import checked_address
from tariffs.refusals import ListedTwice, PlanNotInForce, SiteExists, UnknownCode
from tariffs.store.changes import Change
from tariffs.store.rows import HAS_CONTRACT, HAS_LINK, ensure, lookup, update_by_code


def add_sites(*, sites: Sequence[NewSite], by: User | None, reason: str) -> Assertion | None:
    require_role(by, Role.BILLING_OPS)
    return _add(sites, SiteErrors(), by, reason)


def load_sites(
    *, file: IO[bytes], options: TableOptions | None = None, by: User | None, reason: str
) -> Assertion | None:
    """Add the sites of a sheet that has a row for each meter point."""
    require_role(by, Role.BILLING_OPS)
    faults = SiteErrors()
    return _add(read_sites(file, options or TableOptions(), faults), faults, by, reason)


def _add(
    sites: Sequence[NewSite], faults: SiteErrors, by: User | None, reason: str
) -> Assertion | None:
    what = f"site {sites[0].code}" if len(sites) == 1 else counted(len(sites), "site")
    meters = counted(sum(len(site.meter_points) for site in sites), "meter point")
    with asserting(by, reason, f"added {what} with {meters}") as change:
        _check(sites, faults)
        faults.refuse()
        _write(change, sites)
    return change.assertion


def _check(sites: Sequence[NewSite], faults: SiteErrors) -> None:
    known = _Known(sites)
    checks = {
        "code": known.site,
        "node": known.node,
        "plan": known.plan,
        "customer": known.customer,
        "address": known.address,
        "billing_cycle": known.billing,
    }
    for position, site in enumerate(sites):
        path = f"sites.{position}"
        for field, check in checks.items():
            try:  # `faults.at` would take longer than the check.
                check(site)
            except Refusal as refusal:
                faults.add(site.where or f"{path}.{field}", refusal)
        for contract in site.other_contracts:
            with faults.at(contract.where or f"{path}.earlier_contracts"):
                known.other_contract(site, contract)
        for meter in site.meter_points:
            try:
                known.meter_point(meter)
            except Refusal as refusal:
                faults.add(meter.where or f"{path}.meter_points", refusal)


class _Known:
    """What is stored under these sites' codes, and what the list has named so far."""

    def __init__(self, sites: Sequence[NewSite]) -> None:
        meters = (meter.code for site in sites for meter in site.meter_points)
        customers = (customer.code for customer in _customers(sites))
        self.sites = lookup(Site, (site.code for site in sites), HAS_CONTRACT)
        self.meters = lookup(MeterPoint, meters, HAS_LINK)
        self.customers = lookup(Customer, customers, *DETAILS)
        self.plans = dict(Plan.objects.values_list("code").annotate(Min("terms__first_day")))
        self.listed: set[tuple[str, str]] = set()

    def site(self, site: NewSite) -> None:
        self._once("Site", require_page_code(site.code))
        if self.sites.get(site.code) == (True,):
            raise SiteExists(site=site.code)

    def node(self, site: NewSite) -> None:
        require_code(site.node)

    def plan(self, site: NewSite | NewContract) -> None:
        if site.plan not in self.plans:
            raise UnknownCode(what="plan", text=site.plan)
        if require_day(site.first_day) < (self.plans[site.plan] or date.max):
            raise PlanNotInForce(plan=site.plan, day=site.first_day)

    def customer(self, site: NewSite | NewContract) -> None:
        if new := site.customer:
            check_customer(new, self.customers.get(new.code))
            self.customers.setdefault(new.code, (new.name, new.email, new.address))

    def address(self, site: NewSite) -> None:
        checked_address(site.address)

    def billing(self, site: NewSite) -> None:
        require_day(site.bills_from or site.first_day, "bills_from")
        if site.billing_cycle:
            site.billing_cycle.anchor(site.first_day)

    def other_contract(self, site: NewSite, contract: NewContract) -> None:
        if sum(each.first_day == contract.first_day for each in site.contracts) > 1:
            raise ListedTwice(what="The contract from", text=contract.first_day)
        self.plan(contract)
        self.customer(contract)

    def meter_point(self, meter: NewMeterPoint) -> None:
        linked = self.meters.get(meter.code) == (True,)
        check_meter_point(meter.code, meter.direction, linked=linked)
        check_register(meter.register)
        self._once("Meter point", meter.code)

    def _once(self, what: str, code: str) -> None:
        if (what, code) in self.listed:
            raise ListedTwice(what=what, text=code)
        self.listed.add((what, code))


def _customers(sites: Sequence[NewSite]) -> list[NewCustomer]:
    mentions = (
        customer
        for site in sites
        for customer in (site.customer, *(other.customer for other in site.other_contracts))
    )
    return [customer for customer in mentions if customer]


def _write(change: Change, sites: Sequence[NewSite]) -> None:
    details = [(site.code, checked_address(site.address), site.bills_from) for site in sites]
    site_ids = ensure(Site, details, "address", "bills_from")
    update_by_code(Site, details, "address", "bills_from")  # A reverted site may be added again.
    node_ids = ensure(Node, [(site.node,) for site in sites])
    meters = {meter.code: meter.direction for site in sites for meter in site.meter_points}
    meter_ids = ensure_meter_points(change, meters)
    customer_ids = ensure_customers(change, _customers(sites))
    plan_ids = dict(Plan.objects.values_list("code", "id"))
    registers = register_ids(meter.register for site in sites for meter in site.meter_points)
    contracts, placements, links, cycles = [], [], [], []
    for site in sites:
        site_id, in_order = site_ids[site.code], site.contracts
        day = in_order[0].first_day
        for each in in_order:
            customer = customer_ids[each.customer.code] if each.customer else None
            contracts.append((site_id, each.first_day, plan_ids[each.plan], customer))
        if cycle := site.billing_cycle:
            cycles.append((site_id, day, cycle.months, cycle.anchor(site.first_day)))
        placements.append((site_id, day, node_ids[site.node]))
        links += [
            (meter_ids[meter.code], day, site_id, registers[meter.register])
            for meter in site.meter_points
        ]
    change.add(Contract, contracts)
    change.put(Placement, placements)
    change.add(Link, links)
    change.put(BillingCycle, cycles)
