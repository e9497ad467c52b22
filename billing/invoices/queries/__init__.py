"""What invoicing reads: its lists, what is due, and why."""
