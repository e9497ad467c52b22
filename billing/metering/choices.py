"""What a source's settings may be, for its form and its routes alike."""

from billing.metering.formats import INTERVAL_MINUTES, UNITS
from larkspur.core.tables.options import DAY_FIRST, MONTH_FIRST

DATE_ORDERS = [(DAY_FIRST, "Day first: 31/01/2026"), (MONTH_FIRST, "Month first: 01/31/2026")]
DECIMAL_MARKS = [(".", "A point: 1,234.5"), (",", "A comma: 1.234,5")]
STAMPS = [("start", "The start of their interval"), ("end", "The end of their interval")]
UNIT_NAMES = [(name, f"Average {name}" if unit.is_power else name) for name, unit in UNITS.items()]
LENGTHS = [(minutes, f"{minutes} min") for minutes in INTERVAL_MINUTES]
LONGEST_ALLOWANCE_HOURS = 87_600
