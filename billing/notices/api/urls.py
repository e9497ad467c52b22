from django.urls import path

from billing.notices.api import earlier, notices, retractions, runs

urlpatterns = [
    path("eligibility-runs/", runs.Runs.as_view()),
    path("eligibility-runs/<int:pk>/", runs.RunDetail.as_view()),
    path("eligibility-runs/<int:pk>/findings/", runs.Findings.as_view()),
    path("earlier-notices/", earlier.EarlierNotices.as_view()),
    path("earlier-notices/<int:pk>/remove/", earlier.RemoveEarlierNotice.as_view()),
    path("notices/", notices.Notices.as_view()),
    path("notices/posted/", notices.MarkPosted.as_view()),
    path("notices/<int:pk>/", notices.NoticeDetail.as_view()),
    path("notices/<int:pk>/pdf/", notices.NoticePdf.as_view()),
    path("notices/<int:pk>/withdraw/", notices.Withdraw.as_view()),
    path("retractions/", retractions.Retractions.as_view()),
    path("retractions/<int:pk>/", retractions.RetractionDetail.as_view()),
    path("retractions/<int:pk>/signatures/", retractions.Sign.as_view()),
    path("retractions/<int:pk>/cancel/", retractions.Cancel.as_view()),
    path("notice-errors/", retractions.Errors.as_view()),
    path("notice-errors/<int:pk>/pdf/", retractions.ErrorPdf.as_view()),
    path("notice-errors/<int:pk>/posted/", retractions.MarkErrorPosted.as_view()),
]
