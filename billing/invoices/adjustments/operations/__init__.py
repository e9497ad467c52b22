"""What is done to adjustments: `entering` by people, and `billing` by invoicing."""
