"""The core's own routes: the activity log, jobs, and the OpenAPI schema with its page."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAuthenticated

from larkspur.core import jobs
from larkspur.core.accounts.queries import is_reader
from larkspur.core.api.access import BearerToken
from larkspur.core.api.fields import InstantField, UserField
from larkspur.core.api.routes import (
    DetailRoute,
    ListRoute,
    Route,
    Serializer,
    Started,
    route,
    started,
)
from larkspur.core.jobs.operations import MAY_RETRY
from larkspur.core.models import Job
from larkspur.core.web.pages import Page
from larkspur.core.web.views import ENTRIES, JOBS, ActivityFilters, JobFilters


class ActivitySerializer(Serializer):
    id = serializers.IntegerField()
    at = InstantField()
    actor = UserField()
    action = serializers.CharField()
    text = serializers.CharField()
    subject = serializers.CharField()


class ActivityList(ListRoute):
    """The activity log, newest first."""

    queryset = ENTRIES
    serializer_class = ActivitySerializer
    filterset_class = ActivityFilters


class JobSerializer(Serializer):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    title = serializers.CharField()
    state = serializers.ChoiceField(Job.State.values)
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    error = serializers.SerializerMethodField()
    result = serializers.DictField()
    started_by = UserField()
    created_at = InstantField()
    finished_at = InstantField(allow_null=True)

    def get_error(self, job: Job) -> str | None:
        return job.error or None


class _VisibleJobs(Route):
    queryset = JOBS
    serializer_class = JobSerializer
    feed_may_read = True

    def get_queryset(self) -> QuerySet[Job]:
        if getattr(self, "swagger_fake_view", False) or is_reader(self.user):
            return JOBS.all()
        return JOBS.filter(started_by=self.user)


class JobList(_VisibleJobs, ListRoute):
    """Newest first. A feed sees only the jobs that it started."""

    filterset_class = JobFilters


class JobDetail(_VisibleJobs, DetailRoute):
    """A job's state and progress, and its cause if it failed."""


class RetryJob(Route):
    """Queues a failed job's failed steps again."""

    roles = MAY_RETRY
    queryset = JOBS

    @route(answers=Started)
    def post(self, pk: int) -> Any:
        return started(jobs.retry(self.object, by=self.user))


class Schema(SpectacularJSONAPIView):
    authentication_classes = [BearerToken, SessionAuthentication]
    permission_classes = [IsAuthenticated]


class Reference(Page):
    title = "REST API"
    template_name = "core/api.html"
