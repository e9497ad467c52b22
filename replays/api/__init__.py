"""The routes of manifests and verifications."""
