"""A plan as a list of charges: what each one measures, what it costs, and how it reads.

Each kind of charge has a module that gives its options, determinants, lines and words.
`ChargeList` joins them, and is all that rating and invoicing need to know.
"""

from tariffs.engine.charges.charge import GENERAL, Charge, ChargeLine, Load
from tariffs.engine.charges.charge_list import BadCharges, ChargeList, PlanDays, price

__all__ = [
    "GENERAL",
    "BadCharges",
    "Charge",
    "ChargeLine",
    "ChargeList",
    "Load",
    "PlanDays",
    "price",
]
