from django.urls import path

from billing.invoices.api import invoices, posting, runs, statements, waits

urlpatterns = [
    path("invoices/", invoices.Invoices.as_view()),
    path("invoices/<int:number>/", invoices.OneInvoice.as_view()),
    path("invoices/<int:number>/pdf/", invoices.InvoiceFile.as_view()),
    path("invoices/<int:number>/lines/<int:position>/days/", invoices.BilledDays.as_view()),
    path(
        "invoices/<int:number>/lines/<int:position>/days/<day:day>/",
        invoices.BilledHalfHours.as_view(),
    ),
    path("invoices/<int:number>/correction/", invoices.Correction.as_view()),
    path("invoices/<int:number>/send/", invoices.SendAgain.as_view()),
    path("invoices/posted/", posting.MarkPosted.as_view()),
    path("statements/", statements.Statements.as_view()),
    path("statements/<int:pk>/", statements.OneStatement.as_view()),
    path("statements/<int:pk>/pdf/", statements.StatementFile.as_view()),
    path("statement-customers/", statements.StatementCustomers.as_view()),
    path("bill-runs/", runs.BillRuns.as_view()),
    path("bill-runs/<int:pk>/", runs.OneBillRun.as_view()),
    path("bill-runs/<int:pk>/entries/", runs.DryRunEntries.as_view()),
    path("final-bills/", runs.FinalBills.as_view()),
    path("waiting-invoices/", waits.WaitingInvoices.as_view()),
    path("waiting-invoices/retry/", waits.RetryWaiting.as_view()),
    path("unbilled-days/", waits.Unbilled.as_view()),
    path("unbilled-days/bill/", waits.CloseAndBill.as_view()),
    path("invoice-holds/", waits.Holds.as_view()),
    path("invoice-holds/<int:pk>/release/", waits.ReleaseHold.as_view()),
]
