"""Every write: manifests from draft to publication, authorisations and verification."""
