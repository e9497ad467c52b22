"""The rules of reference data, without Django, a clock or a database."""
