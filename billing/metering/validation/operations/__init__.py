"""Checking reads, and what analysts do about the findings."""
