"""Intake, decisions, the rollup, the close, snapshots, boundaries and undecided scopes."""
