"""Parallel runs: pricing the periods that another system billed, and comparing the two."""
