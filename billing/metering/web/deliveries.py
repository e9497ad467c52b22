from collections import Counter
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.forms.models import model_to_dict
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from billing.metering import operations, queries
from billing.metering.formats import UnreadableFile
from billing.metering.models import Delivery, Source
from billing.metering.validation.queries import open_on_days_of
from billing.metering.validation.web.lists import ReadFindingTable
from billing.metering.web.downloads import kept_file
from billing.metering.web.filters import DeliveryFilters, RejectionFilters
from billing.metering.web.forms import RegisterForm, SettingsForm, SignOffForm, UploadForm
from billing.metering.web.tables import DeliveryTable, RejectionTable, UnmatchedTable
from larkspur.core.models import Job
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link, Page
from tariffs.models import Site

_DELIVERIES = ("Deliveries", "deliveries")
_ROWS_SHOWN = 10
_MEANINGS = {
    "applied": "Stored",
    "parked": "For days that were closed",
    "duplicate": "Already stored",
    "outranked": "A better read is stored, or this value was withdrawn",
    "unmatched": "No site on that day",
    "rejected": "Not usable",
}


class DeliveryList(ListPage):
    title = "Deliveries"
    intro = "Every file and batch, kept as it arrived. Counts are half-hours."
    queryset = queries.deliveries_as_they_stand()
    table_class, filterset_class = DeliveryTable, DeliveryFilters
    actions = ["delivery-add", "reads-substitute", "reads-withdraw"]
    empty = "Upload a file of reads: NEM12, CSV, xlsx or JSON."


class Upload(FormPage):
    title = "Upload reads"
    intro = "The format is told by the content. The same file again changes nothing."
    roles = [Role.ANALYST]
    parent = _DELIVERIES
    form_class = UploadForm
    button = "Upload"

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> Delivery:
        if not isinstance(data["source"], Source):
            data["source"] = operations.add_source(code=data["source"], by=self.user)
        latest = Delivery.objects.order_by("id").last()
        delivery = operations.deliver(**data, file_name=data["file"].name, by=self.user)
        if latest and delivery.pk <= latest.pk:
            messages.info(self.request, "This file was delivered before, so nothing has changed.")
        return delivery


class DeliveryPage(Page):
    template_name = "metering/delivery.html"
    title = "Delivery {object.pk}"
    parent = _DELIVERIES
    queryset = queries.deliveries()

    def facts(self) -> dict[str, Any]:
        delivery = self.object
        spans = delivery.spans.select_related("partition").order_by("partition__number")
        if delivery.state == Delivery.State.REFUSED:
            return {"spans": spans, "setting": UnreadableFile.setting_for(delivery.error_code)}
        queries.describe_parked([delivery])
        site_ids = queries.site_ids(delivery)
        rejections = list(delivery.rejections.order_by("id")[:_ROWS_SHOWN])
        unmatched = list(queries.unmatched(delivery)[:_ROWS_SHOWN])
        findings = open_on_days_of(delivery)
        return {
            "spans": spans,
            "finding_count": findings.count(),
            "findings": ReadFindingTable(
                list(findings[:_ROWS_SHOWN]), orderable=False, exclude=["state", "site"]
            ),
            "has_negatives": delivery.format == "table"
            and delivery.rejections.filter(cause="negative").exists(),
            "counts": self._counts(),
            "now": queries.waiting_now(delivery),
            "rejections": RejectionTable(rejections, orderable=False),
            "unmatched": UnmatchedTable(unmatched, orderable=False),
            "taking_up": Job.objects.active().filter(kind="rating.take_up").last(),
            "site_count": len(site_ids),
            "sites": Site.objects.filter(pk__in=site_ids[:_ROWS_SHOWN]).order_by("code"),
        }

    def _counts(self) -> list[tuple[str, int, str]]:
        """Return the counts, which during intake are those of the finished batches."""
        counts = Counter(self.object.counts)
        if self.object.state == Delivery.State.RECEIVED and self.object.job:
            for batch in self.object.job.batch_results():
                counts.update(batch or {})
        return [(outcome, counts[outcome], meaning) for outcome, meaning in _MEANINGS.items()]


class KeptFile(Page):
    queryset = Delivery.objects.all()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return kept_file(self.object)


class _PartOfDelivery(ListPage):
    def get_object(self) -> Delivery:
        return get_object_or_404(Delivery, **self.kwargs)

    def get_breadcrumbs(self) -> list[Link]:
        delivery = (f"Delivery {self.object.pk}", self.object.get_absolute_url())
        return [("Deliveries", reverse("deliveries")), delivery]


class RejectedList(_PartOfDelivery):
    title = "Rejected in {object}"
    intro = "The first 10,000 are listed. To correct them, deliver those half-hours again."
    table_class, filterset_class = RejectionTable, RejectionFilters
    empty = "Nothing in this delivery was rejected."

    def get_queryset(self) -> Any:
        return self.object.rejections.order_by("id")


class UnmatchedList(_PartOfDelivery):
    title = "Unmatched in {object}"
    intro = "These reads are kept, and taken up once their meter point has a site on their day."
    table_class = UnmatchedTable
    empty = "Every read in this delivery has found its site."

    def get_queryset(self) -> Any:
        return queries.unmatched(self.object)


class _DeliveryForm(FormPage):
    roles = [Role.ANALYST]
    parent = _DELIVERIES
    queryset = queries.deliveries()


class ReadAgain(_DeliveryForm):
    """Asks only for what would settle the refusal."""

    template_name = "metering/read_again.html"
    title = "Read {object} again"
    form_class = SettingsForm
    button = "Save and read again"

    @cached_property
    def setting(self) -> str:
        return UnreadableFile.setting_for(self.object.error_code)

    @cached_property
    def first_rows(self) -> list[list[str]]:
        return queries.first_rows_if_any(self.object)

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        initial = model_to_dict(self.object.source)
        only = [self.setting] if self.setting not in ("", "columns") else None
        return SettingsForm(only=only, initial=initial, **kwargs)

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> Delivery:
        operations.change_source(source=self.object.source, by=self.user, **data)
        return operations.read_again(delivery=self.object, by=self.user)


class RegisterSites(_DeliveryForm):
    title = "Register the sites of {object}"
    intro = (
        "Unknown sites are supplied from the day of their first read, and their reads are rated. "
        "They have no customer, and aren't billed until they have one."
    )
    form_class = RegisterForm
    button = "Register"
    done = "The sites are registered, and their reads are being taken up."

    def perform(self, data: dict[str, Any]) -> None:
        operations.register_sites(delivery=self.object, plan=data["register_plan"], by=self.user)


class RecordSignOff(_DeliveryForm):
    title = "Record the sign-off of {object}"
    intro = "The metering agent's word that the data is sound. Once recorded, it can't be changed."
    form_class = SignOffForm
    button = "Record the sign-off"
    done = "The sign-off is recorded."

    def perform(self, data: dict[str, Any]) -> None:
        operations.sign_off(delivery=self.object, by=self.user, **data)
