from django.contrib.auth.models import AbstractUser
from django.contrib.postgres.fields import ArrayField
from django.db import models

from larkspur.core.models.guards import keeps_its_id, never_deleted
from larkspur.core.roles import Role, roles_that_may


class User(AbstractUser):
    """History names its authors for ever, so a user is deactivated and never deleted."""

    roles = ArrayField(models.CharField(max_length=16, choices=Role), default=list, blank=True)

    class Meta:
        triggers = [*never_deleted(), keeps_its_id()]

    @property
    def full_name(self) -> str:
        """Return the whole name. It is stored in `first_name`, as not every name has two parts."""
        return self.first_name

    def has_role(self, *roles: str) -> bool:
        return self.is_active and any(role in self.roles for role in roles_that_may(roles))


def name_of(user: User | None) -> str:
    """Return how pages name an author. The user name stays, as only that can never change."""
    if user is None:
        return "Larkspur"
    return f"{user.full_name} ({user.username})" if user.full_name else user.username
