"""Positions sent to the market, their revisions, and what differs once they are settled."""
