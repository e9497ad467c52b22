"""The filters and the table of findings. The filters serve the page, its CSV and the API."""

from billing.metering.validation.models import RULE_CHOICES, ReadFinding
from larkspur.core.web import filters, markup, tables


class ReadFindingFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site")
    meter_point = filters.CodeFilter("meter_point__code", label="Meter point")
    state = filters.ChoiceFilter(choices=ReadFinding.State.choices, label="State")
    rule = filters.ChoiceFilter(choices=RULE_CHOICES, label="Rule")
    holds = filters.YesNoFilter(label="Holds")
    delivery = filters.IntegerFilter("delivery_id", label="Delivery")


class ReadFindingTable(tables.Table):
    id = tables.Column("Finding", linkify=True)
    rule_label = tables.Column(
        "Rule", linkify=lambda record: record.get_absolute_url(), order_by="rule"
    )
    state = tables.StateColumn()
    holds = tables.Column("Effect")
    site = tables.Column(linkify=True, order_by="site__code")
    meter_point = tables.Column("Meter point", "meter_point__code")
    first_day = tables.DayColumn("From")
    last_day = tables.DayColumn("To")
    detail = tables.TextColumn("What was found", orderable=False)

    def render_holds(self, record: ReadFinding) -> str:
        if not record.is_open:
            return self.default
        return markup.badge("holds", "bad") if record.holds else markup.badge("warns", "warning")
