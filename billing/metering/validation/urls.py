from django.urls import path

from billing.metering.validation import api
from billing.metering.validation.web import views

urlpatterns = [
    path("read-findings/", views.FindingList.as_view(), name="read-findings"),
    path("read-findings/accept/", views.Accept.as_view(), name="findings-accept"),
    path("read-findings/substitute/", views.Substitute.as_view(), name="findings-substitute"),
    path("read-findings/withdraw/", views.Withdraw.as_view(), name="findings-withdraw"),
    path("read-findings/<int:pk>/", views.FindingPage.as_view(), name="read-finding"),
    path("validation-rules/", views.RuleList.as_view(), name="validation-rules"),
    path("validation-rules/check/", views.CheckStored.as_view(), name="reads-check"),
    path("validation-rules/<slug:rule>/", views.EditRule.as_view(), name="validation-rule"),
]

api_urlpatterns = [
    path("read-checks/", api.Checks.as_view()),
    path("read-findings/", api.Findings.as_view()),
    path("read-findings/accept/", api.AcceptMany.as_view()),
    path("read-findings/substitute/", api.Substitute.as_view()),
    path("read-findings/withdraw/", api.Withdraw.as_view()),
    path("read-findings/<int:pk>/", api.FindingDetail.as_view()),
    path("read-findings/<int:pk>/accept/", api.Accept.as_view()),
    path("validation-rules/", api.Rules.as_view()),
    path("validation-rules/<slug:rule>/", api.RuleDetail.as_view()),
]
