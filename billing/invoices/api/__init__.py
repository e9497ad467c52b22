"""The routes of invoicing."""
