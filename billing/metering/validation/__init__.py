"""Validation of reads: rules that raise findings, and never alter a read."""
