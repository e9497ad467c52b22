"""Fixtures that every test may use. docs/development.md describes them."""
