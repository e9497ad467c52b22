"""The API kit. docs/pages-and-api.md shows how to use it."""
