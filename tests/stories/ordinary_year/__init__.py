"""A year at a small retailer in Sydney: what was true, what it comes to, and who did what."""
