"""What waits on people, and the deadlines that it would miss."""
