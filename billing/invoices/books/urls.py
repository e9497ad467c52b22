from django.urls import path

from billing.invoices.books import api
from billing.invoices.books.web import journal, report, unbilled

urlpatterns = [
    path("revenue/", report.Report.as_view(), name="revenue"),
    path("revenue/close/", report.CloseMonth.as_view(), name="closed-month-add"),
    path("journal/", journal.Journal.as_view(), name="journal"),
    path("journal/totals/", journal.JournalTotals.as_view(), name="journal-totals"),
    path("journal/codes/", journal.Codes.as_view(), name="account-codes"),
    path("journal/codes/new/", journal.SetCode.as_view(), name="account-code-add"),
    path("revenue/unbilled/", unbilled.Valuations.as_view(), name="valuations"),
    path("revenue/unbilled/new/", unbilled.AddValuation.as_view(), name="valuation-add"),
    path("revenue/unbilled/<int:pk>/", unbilled.ValuationPage.as_view(), name="valuation"),
]

api_urlpatterns = [
    path("revenue/", api.Revenue.as_view()),
    path("closed-months/", api.ClosedMonths.as_view()),
    path("journal/", api.Journal.as_view()),
    path("journal/totals/", api.JournalTotals.as_view()),
    path("account-codes/", api.AccountCodes.as_view()),
    path("unbilled/", api.Unbilled.as_view()),
    path("valuations/", api.Valuations.as_view()),
    path("valuations/<int:pk>/", api.ValuationDetail.as_view()),
    path("valuations/<int:pk>/amounts/", api.ValuationAmounts.as_view()),
]
