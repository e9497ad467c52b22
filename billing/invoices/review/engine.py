"""The rules that look at an invoice before it is issued."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from larkspur.core.engine.units import to_cents

# A bill that differs from the usual by less than this is never worth a look, whatever the ratio.
LEAST_DIFFERENCE = Decimal(50)


class Rule(StrEnum):
    UNUSUAL = "unusual"
    LARGE = "large"
    ESTIMATED = "estimated"


@dataclass(frozen=True)
class Figures:
    """What the rules know of an invoice. `usual` is what as many days cost on earlier ones."""

    total: Decimal
    charges: Decimal
    usual: Decimal | None
    estimated_percent: Decimal


def objection(rule: Rule, limit: Decimal, invoice: Figures) -> str:
    """Return what a rule finds odd about an invoice, or nothing."""
    match rule:
        case Rule.LARGE if abs(invoice.total) > limit:
            return f"Its total is beyond the limit of {to_cents(limit):,}."
        case Rule.ESTIMATED if invoice.estimated_percent > limit:
            return f"{invoice.estimated_percent:.0f}% of its half-hours are estimated."
        case Rule.UNUSUAL if invoice.usual is not None:
            return _far_from_usual(invoice.charges, invoice.usual, limit)
    return ""


def _far_from_usual(charges: Decimal, usual: Decimal, times: Decimal) -> str:
    smaller, larger = sorted((abs(charges), abs(usual)))
    is_far = larger > smaller * times or (charges < 0) != (usual < 0)
    if not is_far or abs(charges - usual) < LEAST_DIFFERENCE:
        return ""
    side = "above" if charges > usual else "below"
    return (
        f"Its charges of {charges:,} are far {side} the {to_cents(usual):,} that as many days "
        "cost on the site's earlier invoices."
    )
