"""The pages on which billing ops print letters and mark them as posted."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest

from larkspur.core.documents import PDF
from larkspur.core.outbox import refusals
from larkspur.core.outbox.models import LetterBatch
from larkspur.core.outbox.operations import letters
from larkspur.core.roles import Role
from larkspur.core.web import tables
from larkspur.core.web.actions import ActionPage, FormPage
from larkspur.core.web.downloads import download
from larkspur.core.web.forms import DayField
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page

LETTERS = ("Letters", "letters")


def pdf_download(batch: LetterBatch) -> FileResponse:
    if batch.state != LetterBatch.State.PRINTED:
        raise refusals.BatchClosed(state=batch.state)
    return download(bytes(batch.pdf), f"letters-{batch.pk}.pdf", PDF)


class BatchTable(tables.Table):
    id = tables.Column("Batch", linkify=True)
    state = tables.StateColumn()
    count = tables.NumberColumn("Letters", orderable=False)
    printed_on = tables.DayColumn("Printed")
    printed_by = tables.UserColumn("printed_by")
    posted_on = tables.DayColumn("Posted")


class PostingForm(forms.Form):
    posted_on = DayField(label="Day of posting")


class BatchList(ListPage):
    template_name = "outbox/letters.html"
    title = "Letters"
    intro = "What can't be emailed goes by post. Print a batch, post it, and mark it as posted."
    queryset = letters.BATCHES
    table_class = BatchTable
    empty = "Each batch that you print is listed here."

    def facts(self) -> dict[str, Any]:
        kinds = [(k, k.to_print().count(), k.unaddressed().count()) for k in letters.in_order()]
        to_print = sum(count for _, count, _ in kinds)
        return {"kinds": kinds, "next_batch": min(to_print, letters.MOST_IN_A_BATCH)}


class BatchPage(Page):
    template_name = "outbox/batch.html"
    queryset = letters.BATCHES
    parent = LETTERS


class BatchFile(Page):
    queryset = letters.BATCHES

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return pdf_download(self.object)


class PrintBatch(ActionPage):
    title = button = "Print the next batch"
    intro = "Notices are dated today, so post them today."
    roles = [Role.BILLING_OPS]
    parent = LETTERS

    def perform(self, data: dict[str, Any]) -> LetterBatch:
        return letters.print_batch(by=self.user)


class PostBatch(FormPage):
    title = button = "Mark as posted"
    intro = "If a batch with notices did not go on the day of printing, cancel it and print again."
    done = "{object} is marked as posted."
    roles = [Role.BILLING_OPS]
    queryset = letters.BATCHES
    parent = LETTERS
    form_class = PostingForm

    def get_initial(self) -> dict[str, Any]:
        return {"posted_on": self.object.printed_on}

    def perform(self, data: dict[str, Any]) -> LetterBatch:
        batch, warnings = letters.post_batch(batch=self.object, **data, by=self.user)
        for warning in warnings:
            messages.warning(self.request, warning)
        return batch


class CancelBatch(ActionPage):
    title = "Cancel {object}"
    intro = "Throw away what you printed. Its letters go in the next batch."
    button = "Cancel the batch"
    danger = True
    roles = [Role.BILLING_OPS]
    queryset = letters.BATCHES
    parent = LETTERS

    def perform(self, data: dict[str, Any]) -> LetterBatch:
        return letters.cancel_batch(batch=self.object, by=self.user)
