"""The core's raw SQL, and the means by which other apps' stores move whole columns."""
