"""The routes of sources and deliveries."""
