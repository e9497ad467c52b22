"""The pages of manifests, standing authorisations and verifications."""
