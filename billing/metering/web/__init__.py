"""The pages of sources, deliveries and parked reads."""
