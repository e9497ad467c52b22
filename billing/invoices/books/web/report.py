"""The report of revenue, and closing an accounting month."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.urls import reverse

from billing.invoices.books import operations, queries
from billing.invoices.books.models import DayTotal
from billing.invoices.books.queries import journal, report
from billing.invoices.books.queries.report import MonthReport
from billing.invoices.books.web.filters import BILLED
from larkspur.core import clock
from larkspur.core.engine.duedates import add_months
from larkspur.core.engine.units import plain
from larkspur.core.models import Installation
from larkspur.core.web.actions import FormPage
from larkspur.core.web.charts import Chart, Series
from larkspur.core.web.formats import words
from larkspur.core.web.forms import MonthField
from larkspur.core.web.pages import Page

BOOKS = ("Revenue", "revenue")
_MOST_SERIES = 5


class _ChosenMonth(forms.Form):
    month = MonthField()


class Report(Page):
    title = "Revenue"
    intro = "What was billed and earned in each accounting month, before tax."
    template_name = "books/report.html"

    def facts(self) -> dict[str, Any]:
        chosen = _ChosenMonth(self.request.GET)
        if self.request.GET.get("month") and not chosen.is_valid():
            raise BadRequest("Write the month as 2026-06.")
        months = report.months(chosen.cleaned_data["month"] if chosen.is_valid() else None)
        if not months:
            return {}
        figures = [figure for month in months for figure in month.figures]
        names = journal.charge_names()
        charges = [
            each | {"name": names.get((each["plan"], each["charge"]))}
            for each in report.added_up(figures, "plan", "account", "charge")
        ]
        is_full = len(months) == report.MONTHS_REPORTED
        return {
            "months": months,
            "today": clock.today(),
            "earlier": add_months(months[0].month, -1) if is_full else None,
            "period": f"first_day={months[0].days.first}&last_day={months[-1].days.last}",
            "plans": [
                plan | {"charges": _largest([c for c in charges if c["plan"] == plan["plan"]])}
                for plan in _largest(report.added_up(figures, "plan"))
            ],
            "has_corrections": any(month.restated_months for month in months),
            "charts": _charts(months),
        }


def _largest(figures: list[report.Figure]) -> list[report.Figure]:
    return sorted(figures, key=lambda figure: -abs(figure["amount"]))


def _charts(months: Sequence[MonthReport]) -> list[Chart]:
    currency = Installation.objects.get().currency
    days = (f"first_day={month.days.first}&last_day={month.days.last}" for month in months)
    links = [f"{reverse('journal')}?{each}&account={BILLED}" for each in days]

    def chart(title: str, unit: str, series: Sequence[Series]) -> Chart:
        labels = [f"{month.month:%b %Y}" for month in months]
        return Chart(title, unit, labels, series, links=links, x_title="Month")

    standing = [
        Series("First invoices", [month.billed - month.restated for month in months]),
        Series("Restated", [month.restated for month in months]),
        Series("Revenue", [month.revenue for month in months], kind="line"),
        Series("Unbilled", [month.unbilled for month in months], kind="line"),
        Series("Written off", [month.written_off or None for month in months], "line", "bad"),
    ]
    return [
        chart(
            "Revenue, billed and unbilled",
            currency,
            [each for each in standing if any(each.values)],
        ),
        chart("Billed by plan", currency, _stacked(months, "plan", "amount")),
        chart("Billed by charge", currency, _stacked(months, "charge", "amount")),
        chart("Energy billed by plan", "kWh", _stacked(months, "plan", "energy_kwh")),
    ]


def _stacked(months: Sequence[MonthReport], by: str, name: str) -> list[Series]:
    """Return a series for each of the largest plans or charges, and one for all the rest."""
    totals = report.added_up((f for month in months for f in month.figures if f[by]), by)
    largest = [total[by] for total in _largest(totals)[:_MOST_SERIES]]
    own = {label: [month.sum_of(name, **{by: label}) for month in months] for label in largest}
    rest = [
        month.sum_of(name) - sum(values[place] for values in own.values())
        for place, month in enumerate(months)
    ]
    layers = [(words(key) if by == "charge" else key, values) for key, values in own.items()]
    layers += [("Other", rest)] if any(rest) else []
    return [Series(label, [plain(value) for value in values]) for label, values in layers]


class CloseMonth(FormPage):
    title = "Close an accounting month"
    parent = BOOKS
    roles = operations.MAY_KEEP_BOOKS
    form_class = _ChosenMonth
    button = "Close this month"
    done = "{result} is closed."
    consequences_template = "books/_close.html"

    def get_initial(self) -> dict[str, Any]:
        last: date = add_months(clock.today().replace(day=1), -1)
        return {"month": queries.first_open_month() or last} | super().get_initial()

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        operations.require_closable(month := data["month"])
        [closing] = report.of_months([month])
        first_open = queries.first_open_month()
        posted = journal.DAY_TOTALS.filter(day__range=(first_open or date.min, closing.days.last))
        uncoded = posted.filter(code="").order_by("account").values_list("account", flat=True)
        return {
            "report": closing,
            "takes_earlier": not first_open and DayTotal.objects.filter(day__lt=month).exists(),
            "uncoded": list(uncoded.distinct()),
        }

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.close_month(**data, by=self.user)

    def get_success_url(self, result: Any) -> str:
        return str(result.valuation.get_absolute_url())
