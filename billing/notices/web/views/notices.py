from datetime import date
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from billing.notices import operations, queries
from billing.notices.models import Notice, Printing
from billing.notices.web.filters import NoticeFilters
from billing.notices.web.forms import ChosenNoticesForm, PostedNoticesForm
from billing.notices.web.tables import NoticeTable
from larkspur.core import clock
from larkspur.core.engine.wording import counted
from larkspur.core.roles import Role
from larkspur.core.web.actions import FormPage, ReasonPage
from larkspur.core.web.downloads import download
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Page

NOTICES = ("Notices", "notices")
MOST_SHOWN = 50


class NoticeList(ListPage):
    template_name = "notices/list.html"
    title = "Notices"
    intro = (
        "Each tells a customer that their site is above its threshold, and moves to another plan."
    )
    queryset = queries.notices()
    table_class, filterset_class = NoticeTable, NoticeFilters
    bulk_actions = ["retraction-add", "notices-post"]
    empty = "Run eligibility. Each site above its threshold then gets a notice here."


class NoticePage(Page):
    template_name = "notices/notice.html"
    queryset = queries.notices()
    parent = NOTICES

    def facts(self) -> dict[str, Any]:
        return {
            "retractions": queries.retractions().filter(pk__in=self.object.retractions.all()),
            "error": queries.errors().filter(notice=self.object).first(),
            "printing": self.object.printings.filter(kind=Printing.Kind.NOTICE).last(),
            "may_retract": queries.retractable(Notice.objects.filter(pk=self.object.pk)).exists(),
        }


class NoticeFile(Page):
    queryset = queries.notices()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        name, content, media_type = operations.print_notice(notice=self.object, by=self.user)
        return download(content, name, media_type)


class ChosenNoticesPage(FormPage):
    """Acts on the ticked notices, or on all that the filters in `matching` find."""

    template_name = "notices/chosen.html"
    roles = [Role.BILLING_OPS]
    parent = NOTICES
    form_class: type[ChosenNoticesForm] = ChosenNoticesForm
    left_out_because = ""
    consequence_template = ""

    def suitable(self, among: QuerySet[Notice]) -> QuerySet[Notice]:
        raise NotImplementedError

    @cached_property
    def asked(self) -> QuerySet[Notice]:
        if "matching" not in self.request.GET:
            return queries.notices().filter(pk__in=selected_ids(self.request))
        matching = NoticeFilters(QueryDict(self.request.GET.get("matching")), queries.notices())
        if not matching.is_valid():
            raise BadRequest("The filters are not valid.")
        found: QuerySet[Notice] = matching.qs
        return found

    @cached_property
    def chosen_ids(self) -> list[int]:
        return list(self.suitable(self.asked).values_list("pk", flat=True))

    def get_initial(self) -> dict[str, Any]:
        return {"notice_ids": self.chosen_ids}

    def facts(self) -> dict[str, Any]:
        chosen = self.suitable(self.asked)
        return {
            "count": len(self.chosen_ids),
            "left_out": self.asked.count() - len(self.chosen_ids),
            "moved": chosen.filter(effective_on__lte=clock.today()).count(),
            "shown": NoticeTable(chosen[:MOST_SHOWN], orderable=False),
            "most_shown": MOST_SHOWN,
        }


class MarkPosted(ChosenNoticesPage):
    title = button = "Mark as posted"
    left_out_because = "no longer waiting to be sent, or with no postal address"
    consequence_template = "notices/_posting.html"
    form_class = PostedNoticesForm

    @cached_property
    def letter_dates(self) -> list[date]:
        """Return the days on which the letters were last printed: today for any that was not."""
        printed = queries.last_printings(self.suitable(self.asked), Printing.Kind.NOTICE)
        days = {printing.printed_on for printing in printed.values()}
        return sorted(days if len(printed) == len(self.chosen_ids) else days | {clock.today()})

    def get_initial(self) -> dict[str, Any]:
        shared = self.letter_dates[0] if len(self.letter_dates) == 1 else None
        return super().get_initial() | {"posted_on": shared}

    def facts(self) -> dict[str, Any]:
        moves = [(day, settings.TERMS.notice_takes_effect(day)) for day in self.letter_dates]
        return super().facts() | {"moves": moves}

    def suitable(self, among: QuerySet[Notice]) -> QuerySet[Notice]:
        return among.filter(state=Notice.State.PENDING).exclude(customer__address="")

    def perform(self, data: dict[str, Any]) -> None:
        notices = operations.mark_posted(**data, by=self.user)
        void = [notice for notice in notices if notice.state == Notice.State.VOID]
        for notice in void:
            messages.warning(self.request, f"Don't post {notice}: it is void. {notice.void_cause}")
        if posted := len(notices) - len(void):
            messages.success(self.request, f"Marked {counted(posted, 'notice')} as posted.")


class Withdraw(ReasonPage):
    title = "Withdraw {object}"
    intro = "It becomes void and is never sent. The next run looks at the site again."
    button = "Withdraw"
    danger = True
    roles = [Role.BILLING_OPS]
    queryset = queries.notices()
    parent = NOTICES

    def perform(self, data: dict[str, Any]) -> Notice:
        return operations.withdraw_notice(notice=self.object, **data, by=self.user)
