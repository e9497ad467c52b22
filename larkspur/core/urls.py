from django.urls import path

from larkspur.core.api import activity as activity_api
from larkspur.core.api import jobs as jobs_api
from larkspur.core.api import reference
from larkspur.core.web import activity, jobs

urlpatterns = [
    path("jobs/", jobs.JobList.as_view(), name="jobs"),
    path("jobs/<int:pk>/", jobs.JobPage.as_view(), name="job"),
    path("jobs/<int:pk>/progress/", jobs.JobProgress.as_view(), name="job-progress"),
    path("jobs/<int:pk>/retry/", jobs.RetryJob.as_view(), name="job-retry"),
    path("activity/", activity.ActivityList.as_view(), name="activity"),
    path("api/", reference.Reference.as_view(), name="api-reference"),
]

api_urlpatterns = [
    path("jobs/", jobs_api.JobList.as_view()),
    path("jobs/<int:pk>/", jobs_api.JobDetail.as_view()),
    path("jobs/<int:pk>/retry/", jobs_api.RetryJob.as_view()),
    path("activity/", activity_api.ActivityList.as_view()),
    path("schema/", reference.Schema.as_view(), name="schema"),
]
