"""Who may do what. Operations check roles; pages and routes only explain them."""

from collections.abc import Iterable
from typing import Protocol

from django.db import models

from larkspur.core.refusals import Refusal


class _HoldsRoles(Protocol):
    """A user. The model can't be named here, because it imports this module."""

    def has_role(self, *roles: str) -> bool: ...


class Role(models.TextChoices):
    TARIFF = "tariff", "Tariff staff"
    ANALYST = "analyst", "Settlement analyst"
    BILLING_OPS = "billing_ops", "Billing ops"
    BILLING_LEAD = "billing_lead", "Billing lead"
    FEED = "feed", "Feed"
    AUDITOR = "auditor", "Auditor"
    ADMIN = "admin", "Admin"


class WrongRole(Refusal):
    code = "wrong_role"
    message = "Your roles don't allow this. It needs: {roles}."
    status = 403


def roles_that_may(roles: Iterable[str]) -> list[Role]:
    """Return these roles, and the billing lead wherever billing ops may act."""
    allowed = set(roles)
    if Role.BILLING_OPS in allowed:
        allowed.add(Role.BILLING_LEAD)
    return [role for role in Role if role in allowed]


def name_roles(roles: Iterable[str]) -> str:
    return " or ".join(str(role.label).lower() for role in roles_that_may(roles))


def require_role(by: _HoldsRoles | None, *roles: Role) -> None:
    """`None` is Larkspur itself: the schedule, a subscriber or the command line."""
    if by is not None and not by.has_role(*roles):
        raise WrongRole(roles=name_roles(roles))
