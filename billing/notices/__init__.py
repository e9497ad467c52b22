"""Eligibility: sites above their threshold, the notices that move them, and retractions."""
