"""The REST routes of reference data."""
