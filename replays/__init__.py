"""Manifests, verification and audits."""

from larkspur import moved  # noqa: F401 - it keeps old import paths working
