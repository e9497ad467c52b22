"""The pages of calendars, plans, sites, customers and assertions."""
