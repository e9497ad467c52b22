"""The pages of the checks before issue, and of the invoices that they picked out."""

from functools import cached_property
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Abs
from django.urls import reverse

from billing.invoices.documents import wording
from billing.invoices.models import BillRun, Invoice
from billing.invoices.queries import lists
from billing.invoices.review import queries
from billing.invoices.review.engine import Rule
from billing.invoices.review.models import InvoiceCheck, InvoiceReview
from billing.invoices.review.operations import deciding
from billing.invoices.review.refusals import NotOnHold, OtherTotal
from larkspur.core.models import Job
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role
from larkspur.core.web import filters, markup, tables
from larkspur.core.web.actions import FormPage
from larkspur.core.web.forms import ReasonField
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Page

State = InvoiceReview.State
REVIEWS = ("Invoice reviews", "invoice-reviews")
EARLIER_SHOWN = 6
OUTLIERS_SHOWN = 10
_WORDS = {
    Rule.UNUSUAL: ("Far from the site's earlier bills", "More than this many times above or below"),
    Rule.LARGE: ("A large total", "More than this amount, owed or in credit"),
    Rule.ESTIMATED: ("Mostly estimated", "More than this percentage of half-hours"),
}
_TONES = {State.ON_HOLD: "bad", State.WARNED: "warning", State.RELEASED: "good"}


class ReviewFilters(filters.FilterSet):
    site = filters.CodeFilter("site__code", label="Site code")
    state = filters.ChoiceFilter(choices=State.choices)
    month = filters.MonthFilter(label="Month")
    run = filters.IntegerFilter("run_id", label="Bill run")
    rule = filters.ChoiceFilter(
        label="Check",
        choices=[(r.value, words[0]) for r, words in _WORDS.items()],
        method="of_rule",
    )

    def of_rule(self, found: QuerySet[Any], name: str, rule: str) -> QuerySet[Any]:
        return found.filter(objections__has_key=rule)


class ReviewTable(tables.Table):
    id = tables.Column("Review", linkify=True)
    state = tables.Column()
    site = tables.Column(
        linkify=True, order_by="site__code", attrs={"td": {"class": "text-nowrap"}}
    )
    customer = tables.TextColumn("Customer", accessor="customer__name")
    last_day = tables.DayColumn("Period ends")
    total = tables.MoneyColumn()
    found = tables.Column("What was found", orderable=False)

    def render_state(self, record: InvoiceReview) -> str:
        return markup.badge(record.state, _TONES.get(State(record.state)))

    def value_state(self, record: InvoiceReview) -> str:
        return record.state


class ReviewList(ListPage):
    title = "Invoice reviews"
    intro = "Invoices that a check picked out. One on hold is not issued until you release it."
    queryset = queries.reviews()
    table_class, filterset_class = ReviewTable, ReviewFilters
    actions = ["invoice-checks"]
    bulk_actions = ["reviews-release"]
    empty = "No invoice has been far from the usual, very large or mostly estimated."


class ReviewPage(Page):
    title = "Review {object.pk}"
    template_name = "review/review.html"
    parent = REVIEWS
    queryset = queries.reviews()

    def facts(self) -> dict[str, Any]:
        review = self.object
        earlier = lists.invoices().filter(
            Q(credited=False),
            site=review.site,
            kind=Invoice.Kind.INVOICE,
            adjustments_only=False,
            last_day__lt=review.first_day,
        )
        return {
            "tone": _TONES.get(State(review.state)),
            "lines": [(line, wording.in_brief(line)) for line in review.bill.lines],
            "earlier": earlier.order_by("-last_day")[:EARLIER_SHOWN],
        }


class ReleaseForm(forms.Form):
    total = forms.DecimalField(widget=forms.HiddenInput)
    reason = ReasonField()


class ReleaseInvoices(FormPage):
    title = button = "Release"
    intro = "Only these exact figures are released. An invoice that changes is checked again."
    template_name = "review/release.html"
    parent = REVIEWS
    roles = [Role.BILLING_OPS]
    form_class = ReleaseForm
    done = "Released, and being issued."

    @cached_property
    def chosen(self) -> list[InvoiceReview]:
        return list(queries.on_hold().filter(pk__in=selected_ids(self.request)))

    def facts(self) -> dict[str, Any]:
        return {"table": self.chosen and ReviewTable(self.chosen, orderable=False)}

    def get_initial(self) -> dict[str, Any]:
        return {"total": sum(review.total for review in self.chosen)}

    def get_success_url(self, result: Job) -> str:
        return f"{reverse('invoice-reviews')}?state={State.ON_HOLD}"

    def perform(self, data: dict[str, Any]) -> Job:
        try:
            return deciding.release(reviews=self.chosen, **data, by=self.user)
        except OtherTotal:
            raise NotOnHold from None


class ChecksForm(forms.Form):
    def __init__(self, *, suggest_holding: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for check in queries.checks():
            name, limit = _WORDS[Rule(check.rule)]
            self.fields[f"{check.rule}_mode"] = forms.ChoiceField(
                label=name,
                choices=InvoiceCheck.Mode.choices,
                initial=InvoiceCheck.Mode.HOLD if suggest_holding else check.mode,
            )
            self.fields[f"{check.rule}_limit"] = forms.DecimalField(
                label=limit, initial=check.limit, max_digits=15, decimal_places=2
            )


class SetChecks(FormPage):
    """With `?hold`, as from the steps to going live, the form opens with every check holding."""

    title = "Set the checks"
    intro = "A check that warns lets the invoice go, and lists it. One that holds stops it."
    parent = REVIEWS
    roles = [Role.BILLING_LEAD]
    form_class = ChecksForm
    done = "The checks are set."

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        return ChecksForm(suggest_holding="hold" in self.request.GET, **kwargs)

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> None:
        for rule in Rule:
            try:
                deciding.set_check(
                    rule=rule, mode=data[f"{rule}_mode"], limit=data[f"{rule}_limit"], by=self.user
                )
            except Refusal as refusal:
                refusal.errors = {f"{rule}_{name}": said for name, said in refusal.errors.items()}
                raise


def run_panel(run: BillRun) -> dict[str, Any]:
    """Return what a run's page shows of the run before it, and of its outliers."""
    before, found = queries.run_before(run), queries.reviews().filter(run=run)
    largest = list(found.order_by(Abs("total").desc(), "id")[:OUTLIERS_SHOWN])
    return {
        "run_before": before,
        "compared_runs": [run, before],
        "run_difference": before and run.total is not None and run.total - before.total,
        "outliers": largest and ReviewTable(largest, orderable=False),
        "outlier_count": found.count(),
    }
