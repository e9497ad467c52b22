"""Every change to reference data. Each gives its assertion, or `None` if nothing changed."""

from tariffs.engine.new_sites import NewCustomer, NewMeterPoint, NewSite
from tariffs.engine.time_of_use import Band, Span
from tariffs.operations.asserting import asserting
from tariffs.operations.calendar_sheets import load_sheet
from tariffs.operations.calendars import declare_exception, declare_holidays, set_pattern
from tariffs.operations.connections import add_meter_point, correct_direction, relink, set_node
from tariffs.operations.contracts import (
    end_supply,
    move_in,
    move_out,
    remove_contracts,
    set_contract,
    set_contracts,
)
from tariffs.operations.customers import update_customer
from tariffs.operations.plan_imports import import_plan
from tariffs.operations.plans import raise_prices, set_plan
from tariffs.operations.price_series import load_prices
from tariffs.operations.registration import register_meters
from tariffs.operations.reverts import revert
from tariffs.operations.site_billing import set_billing_cycle, update_site
from tariffs.operations.sites import add_sites, load_sites
from tariffs.operations.starter import grow_starter_calendar, starter_plan

__all__ = [
    "Band",
    "NewCustomer",
    "NewMeterPoint",
    "NewSite",
    "Span",
    "add_meter_point",
    "add_sites",
    "asserting",
    "correct_direction",
    "declare_exception",
    "declare_holidays",
    "end_supply",
    "grow_starter_calendar",
    "import_plan",
    "load_prices",
    "load_sheet",
    "load_sites",
    "move_in",
    "move_out",
    "raise_prices",
    "register_meters",
    "relink",
    "remove_contracts",
    "revert",
    "set_billing_cycle",
    "set_contract",
    "set_contracts",
    "set_node",
    "set_pattern",
    "set_plan",
    "starter_plan",
    "update_customer",
    "update_site",
]
