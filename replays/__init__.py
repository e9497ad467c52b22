"""Manifests, verification and audits."""
