"""The core's own pages: jobs and the activity log."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from larkspur.core import jobs
from larkspur.core.engine.wording import with_written_days
from larkspur.core.jobs.operations import MAY_RETRY
from larkspur.core.models import Activity, Job
from larkspur.core.web import filters, tables
from larkspur.core.web.actions import ActionPage
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page

ENTRIES = Activity.objects.select_related("actor").order_by("-id")


class ActivityFilters(filters.FilterSet):
    q = filters.SearchFilter("text", "action")
    actor = filters.CharFilter("actor__username", "iexact", label="Who")
    first_day = filters.SinceFilter("at", label="First day")
    last_day = filters.UntilFilter("at", label="Last day")
    subject = filters.CharFilter(widget=forms.HiddenInput)


class ActivityTable(tables.Table):
    at = tables.InstantColumn("When", order_by="id")
    actor = tables.UserColumn("actor", "Who")
    text = tables.SentenceColumn("What", orderable=False, linkify=lambda record: record.url or None)
    action = tables.Column("Code", attrs={"td": {"class": "text-secondary"}})


class ActivityList(ListPage):
    title = "Activity"
    intro = "Who did what, and when. No entry can be changed or removed."
    queryset = ENTRIES
    table_class = ActivityTable
    filterset_class = ActivityFilters
    empty = "Whatever anyone changes will be recorded here."


JOBS = Job.objects.select_related("started_by").order_by("-id")


class JobFilters(filters.FilterSet):
    q = filters.SearchFilter("title", "kind", "error")
    state = filters.ChoiceFilter(choices=Job.State.choices)
    active = filters.YesNoFilter(label="Active", method="by_activity")

    def by_activity(self, found: QuerySet[Job], name: str, active: bool) -> QuerySet[Job]:
        return (found.filter if active else found.exclude)(state__in=Job.ACTIVE)


class JobTable(tables.Table):
    id = tables.Column("Job")
    title = tables.SentenceColumn("What", linkify=True)
    state = tables.StateColumn()
    percent = tables.NumberColumn("Done, %")
    started_by = tables.UserColumn("started_by")
    created_at = tables.InstantColumn("Started")
    error = tables.TextColumn("Cause", orderable=False)


class JobList(ListPage):
    title = "Jobs"
    intro = "Long work, as the workers see it. These are real times, also in a sandbox."
    queryset = JOBS
    table_class = JobTable
    filterset_class = JobFilters
    empty = "Deliver a file of reads, and its progress will show here."


class JobPage(Page):
    template_name = "core/job.html"
    queryset = JOBS
    parent = ("Jobs", "jobs")

    def get_title(self) -> str:
        return with_written_days(self.object.title)


class JobProgress(Page):
    """Polled while the job is active. When it ends, the page that shows it is loaded again."""

    template_name = "kit/job_progress.html"
    queryset = JOBS

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.object.is_active:
            return HttpResponseClientRefresh()
        return self.render_to_response({"job": self.object})


class RetryJob(ActionPage):
    title = "Retry"
    intro = "Only the steps that failed run again."
    button = "Retry"
    done = "The job is queued again."
    roles = MAY_RETRY
    queryset = JOBS

    def perform(self, data: dict[str, Any]) -> Job:
        return jobs.retry(self.object, by=self.user)

    def get_success_url(self, result: Job) -> str:
        return self.get_back_url()
