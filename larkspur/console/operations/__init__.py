"""Actions on the whole installation: backups, and reminders to staff."""
