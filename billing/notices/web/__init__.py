"""The pages of eligibility runs, notices and retractions."""
