"""Reads that span the apps: what waits on people, search, and a site's timeline."""
