"""Fees, credits and concessions that people enter, and that go on invoices exactly once."""
