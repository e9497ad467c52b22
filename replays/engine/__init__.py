"""The arithmetic of manifests and verification, with no Django, clock or database."""
