"""What customers are sent."""
