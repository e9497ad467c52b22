from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from billing.invoices.documents import charges, emails, pages, pdf, wording
from billing.invoices.engine.bills import Charge, Line
from billing.invoices.models import Invoice, WaitingInvoice
from billing.invoices.operations import actions, posting
from billing.invoices.queries import explanation, lists
from billing.invoices.queries.explanation import DayBehind
from billing.invoices.queries.statements import emails_carrying
from billing.invoices.web.filters import InvoiceFilters
from billing.invoices.web.tables import InvoiceTable
from larkspur.core.documents.models import Retailer
from larkspur.core.outbox.models import Mail
from larkspur.core.roles import Role
from larkspur.core.web import formats
from larkspur.core.web.actions import ActionPage
from larkspur.core.web.charts import Chart, Mark, Series
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link, Page

INVOICES = ("Invoices", "invoices")


class InvoiceList(ListPage):
    template_name = "invoices/list.html"
    title = "Invoices"
    intro = "An issued invoice never changes. One that turns out wrong is credited and replaced."
    queryset = lists.invoices()
    table_class, filterset_class = InvoiceTable, InvoiceFilters
    actions = ["bill-run-add", "final-bill"]
    bulk_actions = ["invoices-post"]
    empty = "Close the days of a month that has ended, and then run its bills."


class InvoicePage(Page):
    template_name = "invoices/invoice.html"
    queryset = lists.invoices()
    parent = INVOICES

    def facts(self) -> dict[str, Any]:
        bill, tax_name = self.object.bill, Retailer.current().tax_name
        return {
            "tax_name": tax_name,
            "tax_label": charges.tax(bill, tax_name),
            "reference": pages.reference(self.object),
            "waiting_correction": self._waiting_correction(),
            "periods": [(days, lines[0][1].plan, lines) for days, lines in bill.by_price_period],
            "write_offs": bill.without_adjustments().lines[len(bill.charges) :],
            "changed": explanation.what_changed(self.object),
            "successors": lists.successors(self.object),
            "posted_on": posting.posted_on(self.object),
            "is_to_post": posting.to_post().filter(number=self.object.number).exists(),
            "mails": [*emails_carrying(self.object), *emails.of(self.object)],
        }

    def _waiting_correction(self) -> WaitingInvoice | None:
        """Whatever waits for the same account and period will replace an invoice that stands."""
        invoice = self.object
        if invoice.is_credit_note or invoice.credited or invoice.adjustments_only:
            return None
        same = {"site": invoice.site_id, "customer": invoice.customer_id, "month": invoice.month}
        return WaitingInvoice.objects.filter(**same).first()


class LinePage(Page):
    template_name = "invoices/line.html"
    parent = INVOICES

    def get_object(self) -> Invoice:
        return get_object_or_404(lists.invoices(), number=self.kwargs["number"])

    @cached_property
    def charged(self) -> tuple[Invoice, Line]:
        return explanation.line_of(self.object, self.kwargs["position"])

    def get_title(self) -> str:
        line = self.charged[1]
        return f"{line.description}, {wording.period(line.days)}"

    def get_breadcrumbs(self) -> list[Link]:
        invoice = self.charged[0]
        return [*super().get_breadcrumbs(), (str(invoice), invoice.get_absolute_url())]

    def facts(self) -> dict[str, Any]:
        invoice, line = self.charged
        explained = explanation.LineExplanation(invoice, line)
        days = explained.days()
        return {
            "invoice": invoice,
            "line": line,
            "explained": explained,
            "position": self.kwargs["position"],
            "days": days,
            "has_calendar": any(day.calendar for day in days),
            "peak_at": wording.peak_at(line),
            "peak": next((day for day in days if day.sets_demand), None),
            "drawn": _chart(line, days) if explained.has_half_hours else None,
            **explanation.terms_behind(line, days[0]),
        }


class HalfHoursPage(LinePage):
    template_name = "invoices/half_hours.html"

    def get_title(self) -> str:
        return f"{self.charged[1].description}, {formats.day(self.kwargs['day'])}"

    def get_breadcrumbs(self) -> list[Link]:
        line_page = reverse("invoice-line", args=[self.object.number, self.kwargs["position"]])
        return [*super().get_breadcrumbs(), (self.charged[1].description, line_page)]

    def facts(self) -> dict[str, Any]:
        explained, day = explanation.LineExplanation(*self.charged), self.kwargs["day"]
        return {
            "line": explained.line,
            "half_hours": explained.half_hours(day),
            "billed_day": next(each for each in explained.days() if each.day == day),
        }


def _chart(line: Line, days: list[DayBehind]) -> Chart:
    name = "Highest demand" if line.kind == Charge.DEMAND else line.description
    return Chart(
        title=f"{name} by day",
        unit=line.unit,
        labels=[formats.day(day.day) for day in days],
        series=[Series(name, [day.quantity for day in days])],
        marks=[Mark(at, "Billed") for at, day in enumerate(days) if day.sets_demand],
        links=[day.revision.get_absolute_url() for day in days],
        x_title="Day",
    )


class InvoiceFile(Page):
    queryset = lists.invoices()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return pdf.as_download(self.object)


class SendAgain(ActionPage):
    title = "Send {object} again"
    intro = (
        "It goes, as it was issued, to the customer's present email address. "
        "If it has been credited since, the email says so."
    )
    button = "Send again"
    done = "Queued for {result.to_address}."
    roles = [Role.BILLING_OPS]
    queryset = lists.invoices()
    parent = INVOICES

    def perform(self, data: dict[str, Any]) -> Mail:
        return actions.send_again(document=self.object, by=self.user)

    def get_success_url(self, result: Mail) -> str:
        return self.get_back_url()
