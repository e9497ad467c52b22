"""Rate classes. In arrays a class is its rank, and in a calendar row its initial."""

from enum import IntEnum

NO_EXCEPTION = "."


class RateClass(IntEnum):
    """A time-of-use class. They are listed from the lowest precedence to the highest."""

    OFF_PEAK = 0
    SHOULDER = 1
    PEAK = 2
    CRITICAL_PEAK = 3

    @property
    def initial(self) -> str:
        return self.name[0]

    @property
    def slug(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return ("Off-peak", "Shoulder", "Peak", "Critical peak")[self]


BY_INITIAL = {rate_class.initial: rate_class for rate_class in RateClass}


def wall_classes(regular: str, exceptions: str) -> list[RateClass]:
    """Return the class of each of the 48 half-hours: its exception, else its regular one."""
    return [
        BY_INITIAL[usual if exception == NO_EXCEPTION else exception]
        for usual, exception in zip(regular, exceptions, strict=True)
    ]
