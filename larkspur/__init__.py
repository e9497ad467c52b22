"""Larkspur: the back office of an electricity retailer."""

from larkspur import moved  # noqa: F401 - it keeps old import paths working
