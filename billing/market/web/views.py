"""The market's pages, and its panel on a site's page."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from billing.market import documents, operations, queries
from billing.market.web import charts, filters, tables
from billing.market.web.forms import ReceiptForm, SentForm, SubmissionRunForm
from billing.rating.queries import latest_snapshot
from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY, Days
from larkspur.core.roles import Role
from larkspur.core.web import formats
from larkspur.core.web.actions import FormPage
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Link, Page
from tariffs.models import Site

MOST_DIFFERENCES_SHOWN = 10


def site_panel(site: Site) -> dict[str, Any]:
    """Return the context of `market/_site.html`."""
    differences = queries.DIFFERING_SITES.filter(site=site).order_by("-day")
    return {"market_differences": list(differences[:MOST_DIFFERENCES_SHOWN])}


MARKET = ("Market", "market")
MOST_SHOWN = 50


class MarketList(ListPage):
    template_name = "market/list.html"


class DayList(MarketList):
    template_name = "market/days.html"
    title = "Market"
    intro = "A change to a submitted day becomes a revision, until the day's window closes."
    queryset = queries.DAYS
    table_class, filterset_class = tables.DayTable, filters.DayFilters
    actions = ["market-submit"]
    empty = "Close a day, then submit it. Once it has a go-live day, the schedule does both."

    def enrich(self, records: list[Any]) -> None:
        queries.add_counts(records)
        queries.add_states(records)

    def facts(self) -> dict[str, Any]:
        return {"unsubmitted": queries.days_to_submit()}


class DayPage(Page):
    template_name = "market/day.html"
    parent = MARKET
    queryset = queries.DAYS

    def get_title(self) -> str:
        return formats.day(self.object.day)

    def facts(self) -> dict[str, Any]:
        day, plain = self.object.day, {"orderable": False, "exclude": ["day"]}
        submissions = queries.SUBMISSIONS.filter(day=day).order_by("node__code", "-revision")
        lines = queries.LINES.filter(day=day).order_by("node__code", "snapshot")
        return {
            "submissions": tables.SubmissionTable(list(submissions), **plain),
            "lines": tables.LineTable(list(lines), **plain),
            "omitted": queries.omissions(latest_snapshot()).filter(day=day).count(),
            "to_send": queries.to_send().filter(day=day).count(),
            "to_send_filter": f"to_send=true&day={day}",
            "never_sent": queries.never_sent().filter(day=day).count(),
        }


class DayFile(Page):
    queryset = queries.DAYS

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return documents.of_day(self.object.day)


class SubmitDays(FormPage):
    title = "Submit days"
    intro = "Closed site-days go to the market. Days that were submitted before are left alone."
    roles = [Role.ANALYST]
    parent = MARKET
    form_class = SubmissionRunForm
    consequences_template = "market/_run.html"
    button = "Submit to the market"

    def get_initial(self) -> dict[str, Any]:
        due = queries.days_to_submit() or [clock.today() - ONE_DAY]
        return {"first_day": due[0], "last_day": due[-1]} | super().get_initial()

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        days = Days.checked(data["first_day"], data["last_day"])
        operations.require_over(days)
        due, today = queries.unsubmitted_days(days), clock.today()
        late = [day for day in due if settings.TERMS.market_window_last_day(day) < today]
        return {"due": due, "late": late, "left": len(days) - len(due)}

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.start_submission_run(
            days=Days.checked(data["first_day"], data["last_day"]), by=self.user
        )


class SubmissionList(MarketList):
    template_name = "market/submissions.html"
    title = "Submissions"
    intro = "Each is a node's whole position for a day, and replaces the revision before it."
    queryset = queries.SUBMISSIONS.order_by("-day", "node__code", "-revision")
    table_class, filterset_class = tables.SubmissionTable, filters.SubmissionFilters
    actions, bulk_actions = ["market-submit"], ["submissions-sent", "receipt-add"]
    empty = DayList.empty


class EntryPage(Page):
    def get_breadcrumbs(self) -> Sequence[Link]:
        day = self.object.day
        return [*super().get_breadcrumbs(), (formats.day(day), tables.day_url(day))]


class SubmissionPage(EntryPage):
    template_name = "market/submission.html"
    title = "{object.node}, revision {object.revision}"
    parent = MARKET
    queryset = queries.SUBMISSIONS

    def facts(self) -> dict[str, Any]:
        same = queries.SUBMISSIONS.filter(day=self.object.day, node=self.object.node)
        revisions = list(same.order_by("-revision"))
        return {
            "drawn": charts.half_hours(self.object, "Net energy"),
            "last": revisions[0],
            "revisions": tables.SubmissionTable(revisions, orderable=False, exclude=["day"]),
            "omitted": queries.omitted_from(self.object).count(),
        }


class SubmissionFile(Page):
    queryset = queries.SUBMISSIONS

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return documents.of_submission(self.object)


class MarkSent(FormPage):
    """Marks the ticked submissions, or all that the filters in `matching` find."""

    template_name = "market/sent.html"
    title = button = "Mark as sent"
    intro = "Say so once the market operator has the file. It can't be taken back."
    roles = [Role.ANALYST]
    parent = ("Submissions", "submissions")
    form_class = SentForm
    done = "Marked as sent."

    @cached_property
    def chosen(self) -> QuerySet[Any]:
        unsent = queries.SUBMISSIONS.exclude(queries.SENT).order_by(
            "-day", "node__code", "revision"
        )
        if "matching" not in self.request.GET:
            return unsent.filter(pk__in=selected_ids(self.request))
        matching = filters.SubmissionFilters(QueryDict(self.request.GET.get("matching")), unsent)
        if not matching.is_valid():
            raise BadRequest("The filters are not valid.")
        found: QuerySet[Any] = matching.qs
        return found

    def get_initial(self) -> dict[str, Any]:
        return {"submission_ids": list(self.chosen.values_list("pk", flat=True))}

    def facts(self) -> dict[str, Any]:
        return {
            "shown": self.chosen[:MOST_SHOWN],
            "more": max(self.chosen.count() - MOST_SHOWN, 0),
            "late": queries.never_sent().filter(pk__in=self.chosen.values("pk")).count(),
        }

    def perform(self, data: dict[str, Any]) -> None:
        operations.mark_sent(**data, by=self.user)


class RecordReceipt(FormPage):
    template_name = "market/receipt.html"
    title = "Record a receipt"
    roles = [Role.ANALYST]
    parent = ("Submissions", "submissions")
    form_class = ReceiptForm
    done = "The receipt is recorded."

    def facts(self) -> dict[str, Any]:
        return {"selected": queries.SUBMISSIONS.filter(pk__in=selected_ids(self.request))}

    def perform(self, data: dict[str, Any]) -> None:
        operations.record_receipt(submissions=list(self.facts()["selected"]), **data, by=self.user)


class LineList(MarketList):
    title = "Unreconciled lines"
    intro = "What changed in a position after it was settled. These stand for good."
    queryset = queries.LINES.order_by("-snapshot_id", "day", "node__code")
    table_class, filterset_class = tables.LineTable, filters.PositionFilters
    empty = "No position has changed after its window closed."


class LinePage(EntryPage):
    template_name = "market/line.html"
    title = "{object.node}, unreconciled line {object.pk}"
    parent = MARKET
    queryset = queries.LINES

    def facts(self) -> dict[str, Any]:
        return {"drawn": charts.half_hours(self.object, "Difference")}


class OmissionList(MarketList):
    title = "Omitted sites"
    intro = "These had supply but no closed site-day. Closing the day brings a site in."
    table_class, filterset_class = tables.OmissionTable, filters.SiteFilters
    empty = "No site is missing from a submitted day."

    def get_queryset(self) -> QuerySet[Any]:
        return queries.omissions(latest_snapshot())


class ChartedList(ListPage):
    template_name = "market/charted.html"

    @property
    def matching(self) -> QuerySet[Any]:
        assert self.filterset is not None
        return self.filterset.qs if self.filterset.is_valid() else self.get_queryset().none()


class Reconciliation(ChartedList):
    template_name = "market/reconciliation.html"
    title = "Reconciliation"
    intro = "Settled positions against what is known now. A small total can hide large site errors."
    table_class, filterset_class = tables.ReconciliationTable, filters.ReconciliationFilters
    empty = "No position has changed since its window closed."

    def get_queryset(self) -> QuerySet[Any]:
        return queries.reconciliation()

    def enrich(self, records: list[Any]) -> None:
        queries.add_variance(records)

    def facts(self) -> dict[str, Any]:
        rows = self.matching.values_list(
            "node__code", "unreconciled_micro_kwh", "settled_micro_kwh"
        )
        days = {k: v for k, v in self.request.GET.items() if k in ("day", "first_day", "last_day")}
        return {
            "drawn": charts.nodes(rows, days),
            "hint": "Choose a node to see its sites.",
            "never_sent": queries.never_sent().count(),
            "overdue": queries.to_send().filter(window_closes__lte=clock.now()).count(),
        }


class NeverSent(ListPage):
    title = "Revisions never sent"
    intro = "Each window closed before the last revision was sent, so the market does not hold it."
    parent = ("Reconciliation", "reconciliation")
    table_class, filterset_class = tables.NeverSentTable, filters.PositionFilters
    bulk_actions = ["submissions-sent"]
    empty = "No revision has missed its window."

    def get_queryset(self) -> QuerySet[Any]:
        return queries.never_sent()


class DifferingSites(ChartedList):
    title = "Sites that differ"
    intro = "Every site-day that differs at all from what was settled, in kWh, the largest first."
    parent = ("Reconciliation", "reconciliation")
    queryset = queries.DIFFERING_SITES
    table_class, filterset_class = tables.DifferingSiteTable, filters.SiteFilters
    empty = "No site differs from what was settled."

    def facts(self) -> dict[str, Any]:
        hint = "A gross difference adds up the half-hours' differences, ignoring their signs."
        return {"drawn": charts.sites(list(self.matching[: charts.MOST_BARS])), "hint": hint}
