"""The pages that list site-days, explain one, and close days."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlencode

from billing.rating import documents, queries
from billing.rating.operations import closing
from billing.rating.queries import explanation
from billing.rating.web import charts
from billing.rating.web.filters import SiteDayFilters, UnratedFilters
from billing.rating.web.forms import CloseForm, ExportForm
from billing.rating.web.tables import SiteDayTable, UnratedTable, WideSiteDayTable
from larkspur.core import clock
from larkspur.core.engine.halfhours import ALL_DAYS, ONE_DAY, Days
from larkspur.core.models import Job
from larkspur.core.refusals import NotFound, Refusal
from larkspur.core.roles import Role
from larkspur.core.web import formats
from larkspur.core.web.actions import FormPage, add_refusal
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link, Page
from tariffs.models import Site


class SiteDayList(ListPage):
    title = "Site-days"
    intro = "Each site's days as they stand, in kWh by class. Filter by site or day to sort them."
    filterset_class = SiteDayFilters
    actions = ["close-add", "unrated"]
    empty = "Deliver a file of reads, and each site's days will be rated here."

    @property
    def table_class(self) -> Any:  # type: ignore[override]
        is_narrow = self.request.GET.get("site") or self.request.GET.get("first_day")
        return SiteDayTable if is_narrow else WideSiteDayTable

    def get_queryset(self) -> Any:
        return queries.site_days(snapshot=queries.pin(None)).order_by("-day", "-site_id")

    def enrich(self, records: list[Any]) -> None:
        queries.attach_sites(records)


class SiteDayPage(Page):
    template_name = "rating/site_day.html"

    def get_object(self) -> Site:
        return get_object_or_404(Site, code=self.kwargs["site"])

    def get_title(self) -> str:
        return f"{self.object} on {formats.weekday(self.kwargs['day'])}"

    def get_breadcrumbs(self) -> Sequence[Link]:
        days = f"{reverse('site-days')}?{urlencode({'site': self.object.code})}"
        site = (str(self.object), self.object.get_absolute_url())
        return [("Sites", reverse("sites")), site, ("Site-days", days)]

    def facts(self) -> dict[str, Any]:
        day: date = self.kwargs["day"]
        revisions = queries.with_previous(self.object, day, snapshot=queries.pin(None))
        shown = self._chosen(revisions)
        return (self._working(shown) if shown else {}) | {
            "revisions": revisions[::-1],
            "shown": shown,
            "day_before": day - ONE_DAY if day > ALL_DAYS.first else None,
            "day_after": day + ONE_DAY if day < ALL_DAYS.last else None,
            "is_over": day < clock.today(),
            "unrated": queries.unrated_days().filter(site=self.object, day=day).first(),
            "parked": queries.parked_half_hours(self.object, day),
            "boundaries": queries.boundaries_on(self.object, day),
        }

    def _chosen(self, revisions: list[Any]) -> Any:
        if not (wanted := self.request.GET.get("revision")):
            return revisions[-1] if revisions else None
        for revision in revisions:
            if str(revision.number) == wanted:
                return revision
        raise NotFound(what=f"revision {wanted[:20]} of this site-day")

    def _working(self, shown: Any) -> dict[str, Any]:
        meter_days = explanation.of_revision(shown.pk)
        return {
            "drawn": charts.half_hourly(shown, meter_days),
            "peak": explanation.peak(shown, meter_days),
            "gaps": list(explanation.gaps(meter_days)),
            "reads": explanation.cited_reads(meter_days),
            "citations": explanation.citations(shown),
        }


class UnratedList(ListPage):
    title = "Days that can't be computed"
    intro = "Each stays open, and is tried again by itself after any change that could fix it."
    parent = ("Site-days", "site-days")
    queryset = queries.unrated_days()
    table_class, filterset_class = UnratedTable, UnratedFilters
    empty = "Every site-day that has reads, or was to be closed, has been computed."


class CloseDays(FormPage):
    title = "Close days"
    intro = "A closed day can be billed and submitted. Only a manifest can change its meaning."
    parent = ("Site-days", "site-days")
    roles = [Role.ANALYST]
    form_class = CloseForm
    button = "Close these days"
    consequences_template = "rating/_close.html"

    def get_initial(self) -> dict[str, Any]:
        yesterday = clock.today() - ONE_DAY
        return {"first_day": yesterday, "last_day": yesterday} | super().get_initial()

    def consequences(self, data: dict[str, Any]) -> dict[str, Any]:
        days = Days.checked(data["first_day"], data["last_day"])
        preview = closing.preview_close(days=days, sites=data["sites"])
        return {"days": days, "sites": data["sites"], "preview": preview}

    def perform(self, data: dict[str, Any]) -> Job:
        days = Days.checked(data["first_day"], data["last_day"])
        return closing.close_days(days=days, sites=data["sites"], by=self.user)


class DownloadReads(Page):
    title = "Download reads"
    intro = "Every half-hour that now counts for this site, with estimates marked as such."
    template_name = "rating/download_reads.html"
    queryset = Site.objects.all()

    def get_breadcrumbs(self) -> Sequence[Link]:
        return [("Sites", reverse("sites")), (str(self.object), self.object.get_absolute_url())]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        yesterday = clock.today() - ONE_DAY
        last_year = {"first_day": yesterday - 364 * ONE_DAY, "last_day": yesterday}
        form = ExportForm(request.GET or None, initial=last_year)
        if form.is_valid():
            data = form.cleaned_data
            try:
                days = Days.checked(data["first_day"], data["last_day"])
                return documents.reads_file(self.object, days, data["file_format"])
            except Refusal as refusal:
                add_refusal(form, refusal)
        return self.render_to_response(self.get_context_data(form=form))
