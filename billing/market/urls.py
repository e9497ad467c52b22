from django.urls import path

from billing.market import api
from billing.market.web import runs, views

urlpatterns = [
    path("market/", views.DayList.as_view(), name="market"),
    path("market/submit/", views.SubmitDays.as_view(), name="market-submit"),
    path("market/days/<day:day>/", views.DayPage.as_view(), name="market-day"),
    path("market/days/<day:day>/file/", views.DayFile.as_view(), name="market-day-file"),
    path("market/days/<day:day>/runs/", runs.RunsPage.as_view(), name="market-day-runs"),
    path("market/submissions/", views.SubmissionList.as_view(), name="submissions"),
    path("market/submissions/receipt/", views.RecordReceipt.as_view(), name="receipt-add"),
    path("market/submissions/sent/", views.MarkSent.as_view(), name="submissions-sent"),
    path("market/submissions/<int:pk>/", views.SubmissionPage.as_view(), name="submission"),
    path(
        "market/submissions/<int:pk>/file/", views.SubmissionFile.as_view(), name="submission-file"
    ),
    path("market/unreconciled-lines/", views.LineList.as_view(), name="unreconciled-lines"),
    path("market/unreconciled-lines/<int:pk>/", views.LinePage.as_view(), name="unreconciled-line"),
    path("market/omitted-sites/", views.OmissionList.as_view(), name="omitted-sites"),
    path("reconciliation/", views.Reconciliation.as_view(), name="reconciliation"),
    path("reconciliation/sites/", views.DifferingSites.as_view(), name="reconciliation-sites"),
    path("reconciliation/never-sent/", views.NeverSent.as_view(), name="never-sent"),
]

api_urlpatterns = [
    path("submission-runs/", api.SubmissionRuns.as_view()),
    path("submitted-days/", api.SubmittedDays.as_view()),
    path("submitted-days/<day:day>/file/", api.SubmittedDayFile.as_view()),
    path("submitted-days/<day:day>/runs/", api.SubmittedDayRuns.as_view()),
    path("submissions/", api.Submissions.as_view()),
    path("submissions/sent/", api.MarkSent.as_view()),
    path("submissions/<int:pk>/", api.SubmissionDetail.as_view()),
    path("submissions/<int:pk>/file/", api.SubmissionFile.as_view()),
    path("submissions/<int:pk>/receipt/", api.SubmissionReceipt.as_view()),
    path("unreconciled-lines/", api.UnreconciledLines.as_view()),
    path("omitted-sites/", api.OmittedSites.as_view()),
    path("reconciliation/", api.Reconciliation.as_view()),
    path("reconciliation/sites/", api.DifferingSites.as_view()),
    path("reconciliation/never-sent/", api.NeverSent.as_view()),
]
