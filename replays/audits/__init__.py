"""Audits of another system's rated intervals. They change nothing."""
