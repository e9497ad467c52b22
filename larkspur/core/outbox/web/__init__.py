from typing import Any

from django.http import FileResponse, HttpRequest

from larkspur.core import clock
from larkspur.core.models import Job
from larkspur.core.outbox import documents, operations, queries
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.operations import sending
from larkspur.core.web import filters, markup, tables
from larkspur.core.web.actions import ActionPage
from larkspur.core.web.downloads import download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page

MAILS = Mail.objects.order_by("-id")
OUTBOX = ("Outbox", "outbox")


def eml_download(mail: Mail) -> FileResponse:
    return download(documents.as_eml(mail), f"mail-{mail.pk}.eml", "message/rfc822")


class MailFilters(filters.FilterSet):
    q = filters.SearchFilter("to_address", "subject")
    state = filters.ChoiceFilter(choices=Mail.State.choices)


class MailTable(tables.Table):
    id = tables.Column("Email")
    subject = tables.Column(linkify=True, orderable=False)
    to_address = tables.Column("To")
    state = tables.StateColumn()
    dated_at = tables.InstantColumn("Dated", order_by="id")
    cause = tables.TextColumn(orderable=False)

    def render_state(self, record: Mail) -> str:
        return markup.badge(record.get_state_display())

    def value_state(self, record: Mail) -> str:
        return record.state


class Outbox(ListPage):
    template_name = "outbox/list.html"
    title = "Outbox"
    intro = "Every email that Larkspur has written. It is sent once the mail server has taken it."
    queryset = MAILS
    table_class, filterset_class = MailTable, MailFilters
    empty = "Run bills or eligibility, and the emails to customers will show here."

    def facts(self) -> dict[str, Any]:
        return {
            "outage": queries.outage(),
            "has_refused": queries.refused_mail().exists(),
            "delayed": queries.delayed_mail().count(),
            "waiting": queries.waiting_mail().count(),
            "has_no_server": not sending.can_send(),
            "is_sandbox": clock.is_sandbox(),
        }


class MailPage(Page):
    template_name = "outbox/mail.html"
    title = "{object.subject}"
    queryset = MAILS
    parent = OUTBOX

    def facts(self) -> dict[str, Any]:
        return {"outage": queries.outage() if self.object.state == Mail.State.QUEUED else None}


class MailFile(Page):
    queryset = MAILS

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return eml_download(self.object)


class RetryMail(ActionPage):
    title = button = "Try again"
    intro = "Refused or waiting email is checked once more, and offered to the mail server."
    done = "Queued again."
    roles = operations.MAY_RETRY
    queryset = MAILS
    parent = OUTBOX

    def perform(self, data: dict[str, Any]) -> Job:
        return operations.retry(self.object, by=self.user)

    def get_success_url(self, result: Job) -> str:
        return self.get_back_url()
