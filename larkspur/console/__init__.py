"""Wiring, the pages that span layers, the schedule, the demo and the commands."""
