"""Sources, deliveries, file formats, lateness, stored reads and estimates."""
