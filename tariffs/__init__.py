"""Reference data and its history: calendars, plans, sites and contracts."""

from larkspur import moved  # noqa: F401 - it keeps old import paths working
