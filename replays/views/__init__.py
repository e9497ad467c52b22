"""The pages of manifests and verifications."""
