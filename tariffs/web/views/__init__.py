"""The pages of reference data."""
