"""Real workers and a real web server."""
