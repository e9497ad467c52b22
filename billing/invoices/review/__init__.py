"""Checks on an invoice before it is issued, and the review of those that they hold."""
