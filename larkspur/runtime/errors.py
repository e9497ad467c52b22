class CannotRun(Exception):
    """Something on this machine stands in the way. The message says what to do about it."""
