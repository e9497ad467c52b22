from django.urls import path

from larkspur.core.api import views as api_views
from larkspur.core.web import views
from larkspur.core.web.help import GlossaryPage

urlpatterns = [
    path("jobs/", views.JobList.as_view(), name="jobs"),
    path("jobs/<int:pk>/", views.JobPage.as_view(), name="job"),
    path("jobs/<int:pk>/progress/", views.JobProgress.as_view(), name="job-progress"),
    path("jobs/<int:pk>/retry/", views.RetryJob.as_view(), name="job-retry"),
    path("activity/", views.ActivityList.as_view(), name="activity"),
    path("glossary/", GlossaryPage.as_view(), name="glossary"),
    path("api/", api_views.Reference.as_view(), name="api-reference"),
]

api_urlpatterns = [
    path("jobs/", api_views.JobList.as_view()),
    path("jobs/<int:pk>/", api_views.JobDetail.as_view()),
    path("jobs/<int:pk>/retry/", api_views.RetryJob.as_view()),
    path("activity/", api_views.ActivityList.as_view()),
    path("schema/", api_views.Schema.as_view(), name="schema"),
]
