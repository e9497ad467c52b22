from django.urls import path

from billing.invoices.books import api, web

urlpatterns = [
    path("revenue/", web.Report.as_view(), name="revenue"),
    path("revenue/close/", web.CloseMonth.as_view(), name="closed-month-add"),
    path("journal/", web.Journal.as_view(), name="journal"),
    path("journal/totals/", web.JournalTotals.as_view(), name="journal-totals"),
    path("journal/codes/", web.Codes.as_view(), name="account-codes"),
    path("journal/codes/new/", web.SetCode.as_view(), name="account-code-add"),
    path("revenue/unbilled/", web.Valuations.as_view(), name="valuations"),
    path("revenue/unbilled/new/", web.AddValuation.as_view(), name="valuation-add"),
    path("revenue/unbilled/<int:pk>/", web.ValuationPage.as_view(), name="valuation"),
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
