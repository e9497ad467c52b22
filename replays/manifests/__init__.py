"""A manifest is the only way to change closed site-days with parked reads or newer facts."""
