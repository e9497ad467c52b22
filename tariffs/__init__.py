"""Reference data and its history: calendars, plans, sites and contracts."""
