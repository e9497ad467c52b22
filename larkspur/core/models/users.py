from django.contrib.auth.models import AbstractUser
from django.contrib.postgres.fields import ArrayField
from django.db import models

from larkspur.core.guards import never_deleted
from larkspur.core.roles import Role, roles_that_may


class User(AbstractUser):
    """History names its authors for ever, so a user is deactivated and never deleted."""

    roles = ArrayField(models.CharField(max_length=16, choices=Role), default=list, blank=True)

    class Meta:
        triggers = never_deleted()

    def has_role(self, *roles: str) -> bool:
        return self.is_active and any(role in self.roles for role in roles_that_may(roles))


def name_of(user: User | None) -> str:
    return user.username if user else "Larkspur"
