from billing.invoices.models.documents import Invoice
from billing.invoices.models.runs import BillRun, DryRunEntry
from billing.invoices.models.statements import Statement, StatementCustomer
from billing.invoices.models.waits import Hold, UnbilledDays, WaitingInvoice

__all__ = [
    "BillRun",
    "DryRunEntry",
    "Hold",
    "Invoice",
    "Statement",
    "StatementCustomer",
    "UnbilledDays",
    "WaitingInvoice",
]
