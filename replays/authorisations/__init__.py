"""Standing authorisations: routine manifests that are published without further signatures."""
