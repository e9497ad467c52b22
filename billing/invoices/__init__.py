"""Invoices: what closed site-days come to, less what was billed for them."""
