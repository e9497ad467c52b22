"""Adding sites, all or nothing."""

from collections.abc import Sequence
from datetime import date
from typing import IO

from django.db.models import Min

from larkspur.core.engine.halfhours import require_day
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import TableOptions
from tariffs.engine.codes import require_code, require_page_code
from tariffs.engine.new_sites import NewMeterPoint, NewSite, SiteErrors
from tariffs.formats.site_sheets import read_sites
from tariffs.models import (
    Assertion,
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
from tariffs.refusals import ListedTwice, PlanNotInForce, SiteExists, UnknownCode
from tariffs.store.changes import Change
from tariffs.store.rows import HAS_CONTRACT, HAS_LINK, ensure, lookup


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
    }
    for position, site in enumerate(sites):
        path = f"sites.{position}"
        for field, check in checks.items():
            with faults.at(site.where or f"{path}.{field}"):
                check(site)
        for meter in site.meter_points:
            with faults.at(meter.where or f"{path}.meter_points"):
                known.meter_point(meter)


class _Known:
    """What is stored under these sites' codes, and what the list has named so far."""

    def __init__(self, sites: Sequence[NewSite]) -> None:
        meters = (meter.code for site in sites for meter in site.meter_points)
        customers = (site.customer.code for site in sites if site.customer)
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

    def plan(self, site: NewSite) -> None:
        if site.plan not in self.plans:
            raise UnknownCode(what="plan", text=site.plan)
        if require_day(site.first_day) < (self.plans[site.plan] or date.max):
            raise PlanNotInForce(plan=site.plan, day=site.first_day)

    def customer(self, site: NewSite) -> None:
        if new := site.customer:
            check_customer(new, self.customers.get(new.code))
            self.customers.setdefault(new.code, (new.name, new.email, new.address))

    def meter_point(self, meter: NewMeterPoint) -> None:
        linked = self.meters.get(meter.code) == (True,)
        check_meter_point(meter.code, meter.direction, linked=linked)
        check_register(meter.register)
        self._once("Meter point", meter.code)

    def _once(self, what: str, code: str) -> None:
        if (what, code) in self.listed:
            raise ListedTwice(what=what, text=code)
        self.listed.add((what, code))


def _write(change: Change, sites: Sequence[NewSite]) -> None:
    site_ids = ensure(Site, [(site.code,) for site in sites])
    node_ids = ensure(Node, [(site.node,) for site in sites])
    meters = {meter.code: meter.direction for site in sites for meter in site.meter_points}
    meter_ids = ensure_meter_points(change, meters)
    customer_ids = ensure_customers(change, [site.customer for site in sites if site.customer])
    plan_ids = dict(Plan.objects.values_list("code", "id"))
    registers = register_ids(meter.register for site in sites for meter in site.meter_points)
    contracts, placements, links = [], [], []
    for site in sites:
        site_id, day = site_ids[site.code], site.first_day
        customer = customer_ids[site.customer.code] if site.customer else None
        contracts.append((site_id, day, plan_ids[site.plan], customer))
        placements.append((site_id, day, node_ids[site.node]))
        links += [
            (meter_ids[meter.code], day, site_id, registers[meter.register])
            for meter in site.meter_points
        ]
    change.put(Contract, contracts)
    change.put(Placement, placements)
    change.put(Link, links)
