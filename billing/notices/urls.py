from django.urls import path

from billing.notices.api import urls as api
from billing.notices.web.views import earlier, notices, retractions, runs

urlpatterns = [
    path("eligibility-runs/", runs.RunList.as_view(), name="eligibility-runs"),
    path("eligibility-runs/add/", runs.StartRun.as_view(), name="eligibility-run-add"),
    path("eligibility-runs/<int:pk>/", runs.RunPage.as_view(), name="eligibility-run"),
    path("notices/", notices.NoticeList.as_view(), name="notices"),
    path("earlier-notices/", earlier.EarlierList.as_view(), name="earlier-notices"),
    path("earlier-notices/load/", earlier.LoadEarlier.as_view(), name="earlier-notices-load"),
    path(
        "earlier-notices/<int:pk>/remove/",
        earlier.RemoveEarlier.as_view(),
        name="earlier-notice-remove",
    ),
    path("notices/posted/", notices.MarkPosted.as_view(), name="notices-post"),
    path("notices/<int:pk>/", notices.NoticePage.as_view(), name="notice"),
    path("notices/<int:pk>/pdf/", notices.NoticeFile.as_view(), name="notice-pdf"),
    path("notices/<int:pk>/withdraw/", notices.Withdraw.as_view(), name="notice-withdraw"),
    path("retractions/", retractions.RetractionList.as_view(), name="retractions"),
    path("retractions/add/", retractions.RequestRetraction.as_view(), name="retraction-add"),
    path("retractions/<int:pk>/", retractions.RetractionPage.as_view(), name="retraction"),
    path("retractions/<int:pk>/sign/", retractions.Sign.as_view(), name="retraction-sign"),
    path("retractions/<int:pk>/cancel/", retractions.Cancel.as_view(), name="retraction-cancel"),
    path("notice-errors/", retractions.Register.as_view(), name="notice-errors"),
    path(
        "notice-errors/<int:pk>/pdf/", retractions.RetractionFile.as_view(), name="notice-error-pdf"
    ),
    path(
        "notice-errors/<int:pk>/posted/",
        retractions.MarkRetractionPosted.as_view(),
        name="notice-error-post",
    ),
]

api_urlpatterns = api.urlpatterns
