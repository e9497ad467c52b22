"""Measuring Larkspur through its real workers, on generated data. See docs/performance.md."""
