"""The arithmetic of market positions."""
