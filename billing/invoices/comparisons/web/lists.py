"""The filters and tables of comparisons."""

from typing import Any

from billing.invoices.comparisons.engine import BANDS
from larkspur.core.web import filters, tables


class SiteFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    plan = filters.CodeFilter("plan", label="Priced on")
    cheapest_plan = filters.CodeFilter("cheapest_plan", label="Cheapest plan")
    band = filters.ChoiceFilter(label="Would pay", choices=list(BANDS.items()))
    unpriced = filters.YesNoFilter("total", "isnull", label="Could not be priced")


class ComparisonTable(tables.Table):
    id = tables.Column("Comparison", linkify=True)
    plans = tables.TextColumn("Plans", orderable=False)
    first_day = tables.DayColumn("From")
    last_day = tables.DayColumn("To")
    state = tables.StateColumn("State", accessor="job__state")
    started_by = tables.UserColumn("started_by", "Started by")
    started_at = tables.InstantColumn("Started")

    def render_plans(self, value: Any) -> str:
        return ", ".join(value)


class SiteTable(tables.Table):
    site = tables.Column("Site", linkify=True, order_by="site__code")
    current_plan = tables.Column("Its plan")
    plan = tables.Column("Priced on")
    days = tables.NumberColumn("Days")
    current_total = tables.MoneyColumn("Paid")
    total = tables.MoneyColumn("Would pay")
    change = tables.MoneyColumn("Change", signed=True)
    cheapest_plan = tables.Column("Cheapest plan")
    unpriced_days = tables.NumberColumn("Days not priced")
