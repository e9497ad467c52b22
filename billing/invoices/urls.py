from django.urls import path

from billing.invoices.api.urls import urlpatterns as api_urlpatterns
from billing.invoices.web import bulk, invoices, runs, statements, waits

__all__ = ["api_urlpatterns", "urlpatterns"]

_PAGES = [
    ("invoices/", invoices.InvoiceList, "invoices"),
    ("invoices/<int:number>/", invoices.InvoicePage, "invoice"),
    ("invoices/<int:number>/pdf/", invoices.InvoiceFile, "invoice-pdf"),
    ("invoices/<int:number>/lines/<int:position>/", invoices.LinePage, "invoice-line"),
    (
        "invoices/<int:number>/lines/<int:position>/days/<day:day>/",
        invoices.HalfHoursPage,
        "invoice-line-day",
    ),
    ("invoices/<int:number>/send/", invoices.SendAgain, "invoice-send"),
    ("invoices/lines/", bulk.LinesFile, "invoice-lines"),
    ("invoices/posted/", bulk.MarkPosted, "invoices-post"),
    ("invoices/final/", runs.FinalBill, "final-bill"),
    ("invoices/waiting/", waits.WaitingList, "waiting-invoices"),
    ("invoices/waiting/retry/", waits.RetryWaiting, "invoices-retry"),
    ("invoices/unbilled/", waits.UnbilledList, "unbilled-days"),
    ("invoices/unbilled/bill/", waits.CloseAndBill, "close-and-bill"),
    ("invoices/holds/", waits.HoldList, "invoice-holds"),
    ("invoices/holds/new/", waits.PlaceHold, "invoice-hold-add"),
    ("invoices/holds/<int:pk>/release/", waits.ReleaseHold, "invoice-hold-release"),
    ("statements/", statements.StatementList, "statements"),
    ("statements/choose/", statements.ChooseStatements, "statements-choose"),
    ("statements/<int:pk>/", statements.StatementPage, "statement"),
    ("statements/<int:pk>/pdf/", statements.StatementFile, "statement-pdf"),
    ("bill-runs/", runs.RunList, "bill-runs"),
    ("bill-runs/new/", runs.StartRun, "bill-run-add"),
    ("bill-runs/<int:pk>/", runs.RunPage, "bill-run"),
]

urlpatterns = [path(route, page.as_view(), name=name) for route, page, name in _PAGES]
