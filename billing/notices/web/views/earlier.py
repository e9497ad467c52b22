"""The pages of notices that an old system sent."""

from typing import Any

from django import forms
from django.db import transaction
from django.urls import reverse

from billing.notices import queries
from billing.notices.operations import earlier
from larkspur.core.roles import Role
from larkspur.core.web import filters, tables
from larkspur.core.web.actions import FormPage, ReasonPage
from larkspur.core.web.forms import ReasonField
from larkspur.core.web.lists import ListPage
from tariffs.formats.uploads import DATE_ORDERS, with_options

EARLIER = ("Notices from the old system", "earlier-notices")
ALL = queries.earlier_notices()


class EarlierFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site code")
    still_to_move = filters.YesNoFilter(label="Still to move")


class EarlierTable(tables.Table):
    site = tables.Column(linkify=True, order_by="site__code")
    customer = tables.TextColumn(linkify=True, orderable=False)
    plan = tables.Column("On plan", linkify=True, orderable=False)
    sent_on = tables.DayColumn("Sent")
    effective_on = tables.DayColumn("To move on")
    still_to_move = tables.Column("Change of plan")
    reference = tables.TextColumn()
    id = tables.Column(
        "Mistaken",
        orderable=False,
        exclude_from_export=True,
        linkify=lambda record: reverse("earlier-notice-remove", args=[record.pk]),
    )

    def render_still_to_move(self, value: bool) -> str:
        return "Still to enter" if value else "None to enter"

    def render_id(self) -> str:
        return "Remove"


class EarlierList(ListPage):
    title = EARLIER[0]
    intro = "For twelve months, these customers get no second notice about the same plan."
    parent = ("Notices", "notices")
    queryset = ALL
    table_class, filterset_class = EarlierTable, EarlierFilters
    actions = ["earlier-notices-load"]
    empty = "Load them before the first eligibility run, so that nobody is told twice."


class SheetForm(forms.Form):
    file = forms.FileField(
        help_text="CSV or xlsx, with site and sent_on, and optionally effective_on and reference."
    )
    date_order = forms.ChoiceField(
        choices=[("", "As the file shows"), *DATE_ORDERS], required=False
    )
    encoding = forms.CharField(required=False, max_length=40, help_text="If it is not UTF-8.")
    reason = ReasonField()


class LoadEarlier(FormPage):
    title = "Load the old system's notices"
    intro = "Nothing is sent, and no site changes plan."
    button = "Load these notices"
    roles = [Role.BILLING_OPS]
    parent = EARLIER
    form_class = SheetForm
    consequences_template = "notices/_earlier.html"
    done = "The notices are loaded."

    @transaction.atomic
    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        result = self.perform(data)
        transaction.set_rollback(True)
        return {"result": result}

    def perform(self, data: dict[str, Any]) -> earlier.LoadedNotices:
        return earlier.load_earlier_notices(**with_options(data), by=self.user)


class RemoveEarlier(ReasonPage):
    title = "Remove the old system's notice for site {object.site}"
    intro = "The next eligibility run may then give this customer a notice."
    button, danger = "Remove", True
    roles = [Role.BILLING_OPS]
    parent = EARLIER
    queryset = ALL
    done = "The notice is removed."

    def perform(self, data: dict[str, Any]) -> None:
        earlier.remove_earlier_notice(notice=self.object, **data, by=self.user)
