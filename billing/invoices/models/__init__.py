from billing.invoices.models.documents import Invoice
from billing.invoices.models.runs import BillRun, DryRunEntry
from billing.invoices.models.waits import Hold, WaitingInvoice

__all__ = ["BillRun", "DryRunEntry", "Hold", "Invoice", "WaitingInvoice"]
