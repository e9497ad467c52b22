"""What is done about checks: `screening` by invoicing, and `deciding` by people."""
