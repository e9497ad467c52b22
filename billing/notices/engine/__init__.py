"""The arithmetic of eligibility."""
