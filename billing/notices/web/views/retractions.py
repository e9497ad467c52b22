from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from billing.notices import operations, queries, refusals
from billing.notices.models import Notice, Retraction
from billing.notices.operations.retractions import MAY_CANCEL
from billing.notices.web.filters import ErrorFilters, RetractionFilters
from billing.notices.web.forms import PostedRetractionForm, RetractionForm
from billing.notices.web.tables import ErrorTable, NoticeTable, RetractionTable
from billing.notices.web.views.notices import MOST_SHOWN, ChosenNoticesPage
from billing.rating.models import Snapshot
from larkspur.core import clock
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage, ReasonPage
from larkspur.core.web.downloads import download
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page
from larkspur.core.web.signing import SignPage

RETRACTIONS = ("Retractions", "retractions")


def _reach(retraction: Retraction) -> dict[str, Any]:
    moved = retraction.notices.filter(effective_on__lte=clock.today())
    return {"count": retraction.notices.count(), "moved": moved.count()}


class RetractionList(ListPage):
    title = "Retractions"
    intro = "A sent notice is taken back only when an analyst and a billing lead have signed."
    queryset = queries.retractions()
    table_class, filterset_class = RetractionTable, RetractionFilters
    empty = "To ask for one, tick the notices in the list of notices, and choose Retract."


class RetractionPage(Page):
    template_name = "notices/retraction.html"
    queryset = queries.retractions()
    parent = RETRACTIONS

    def facts(self) -> dict[str, Any]:
        notices = queries.notices().filter(retractions=self.object)
        snapshot = Snapshot.objects.filter(number=self.object.snapshot).first()
        return _reach(self.object) | {
            "shown": NoticeTable(notices[:MOST_SHOWN], orderable=False),
            "restatement": queries.restatement_of(self.object),
            "cause": snapshot and snapshot.change_set,
        }


class RequestRetraction(ChosenNoticesPage):
    title = "Retract"
    button = "Ask for signatures"
    done = "{result} awaits the signatures of an analyst and a billing lead."
    form_class = RetractionForm
    left_out_because = "not sent, or already being retracted"
    consequence_template = "notices/_retracting.html"

    def suitable(self, among: QuerySet[Notice]) -> QuerySet[Notice]:
        return queries.retractable(among)

    def perform(self, data: dict[str, Any]) -> Retraction:
        return operations.request_retraction(**data, by=self.user)


class Sign(SignPage):
    template_name = "notices/sign.html"
    roles = Retraction.SIGNERS
    queryset = queries.retractions()
    parent = RETRACTIONS

    def require_signable(self) -> None:
        if self.object.is_decided:
            raise refusals.RetractionDecided(state=self.object.state)

    def facts(self) -> dict[str, Any]:
        return super().facts() | _reach(self.object)

    def perform(self, data: dict[str, Any]) -> Retraction:
        return operations.sign_retraction(retraction=self.object, **data, by=self.user)


class Cancel(ReasonPage):
    title = "Cancel {object}"
    intro = "Its notices stand, and their sites move as they were told."
    button = "Cancel the retraction"
    danger = True
    roles = MAY_CANCEL
    queryset = queries.retractions()
    parent = RETRACTIONS

    def perform(self, data: dict[str, Any]) -> Retraction:
        return operations.cancel_retraction(retraction=self.object, **data, by=self.user)


class Register(ListPage):
    title = "Notice errors"
    intro = (
        "Every retracted notice. The export, for a regulator, adds figures, reasons and signers."
    )
    queryset = queries.errors()
    table_class, filterset_class = ErrorTable, ErrorFilters
    empty = "No notice has been retracted. Each one that is will be entered here."

    def enrich(self, records: list[Any]) -> None:
        signers = queries.signatures_of({error.retraction for error in records})
        for error in records:
            error.signers = signers[error.retraction_id]


class RetractionFile(Page):
    queryset = queries.errors()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        name, content, media_type = operations.print_retraction(error=self.object, by=self.user)
        return download(content, name, media_type)


class MarkRetractionPosted(FormPage):
    title = button = "Mark the retraction as posted"
    done = "The register shows when the customer was told."
    form_class = PostedRetractionForm
    roles = [Role.BILLING_OPS]
    queryset = queries.errors()
    parent = ("Notice errors", "notice-errors")

    def get_initial(self) -> dict[str, Any]:
        return {"posted_on": clock.today()}

    def perform(self, data: dict[str, Any]) -> Notice:
        return operations.mark_retraction_posted(error=self.object, **data, by=self.user).notice
