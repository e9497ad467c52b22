"""Reads and files in and out of PostgreSQL as arrays, with all of metering's SQL."""
