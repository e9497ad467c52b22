"""Rate classes as files spell them."""

from larkspur.core.tables.headers import simplified
from larkspur.core.tables.refusals import Unparsed, quoted
from tariffs.classes import RateClass

CLASSES = {simplified(rate_class.name): rate_class for rate_class in RateClass} | {
    "low": RateClass.OFF_PEAK,
    "normal": RateClass.SHOULDER,
    "high": RateClass.CRITICAL_PEAK,
}


def class_named(text: str) -> RateClass:
    if (name := simplified(text)) in CLASSES:
        return CLASSES[name]
    names = ", ".join(rate_class.name for rate_class in RateClass)
    raise Unparsed(f"{quoted(text)} is not one of {names}")
