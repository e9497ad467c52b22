"""What invoicing writes. `actions` holds what people and the schedule can ask for."""
