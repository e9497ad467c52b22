"""Larkspur: the back office of an electricity retailer."""
