"""Writes: taking in reads, rating site-days, closing them and publishing the result."""
