from django.contrib.postgres.fields import ArrayField
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from larkspur.core.models import User


class Token(models.Model):
    """The lasting record of an API token. knox holds its hash, until it expires or is revoked.

    Its times are real ones, also in a sandbox.
    """

    user = models.ForeignKey(User, models.PROTECT, related_name="tokens")
    name = models.CharField(max_length=100)
    credential = models.OneToOneField("knox.AuthToken", models.SET_NULL, null=True)
    issued_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    issuers = ArrayField(models.CharField(max_length=150), default=list, db_default=[])
    issued_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.user}'s token “{self.name}”"

    @property
    def state(self) -> str:
        if self.revoked_at:
            return "revoked"
        return "active" if timezone.now() < self.expires_at else "expired"


class Issuance(models.Model):
    """The admins behind a user's password or identity, or the address that may link an identity.

    `credentials` explains `issuers`, which tokens and signatures have too.
    """

    class Kind(models.TextChoices):
        PASSWORD = "password"
        SINGLE_SIGN_ON = "single_sign_on"
        EMAIL = "email"

    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    issuers = ArrayField(models.CharField(max_length=150))

    class Meta:
        constraints = [models.UniqueConstraint(name="one_of_each_kind", fields=["user", "kind"])]


class IdempotencyKey(models.Model):
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(null=True)
    answer = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    ignored_names = models.JSONField(default=list, db_default=[])

    class Meta:
        constraints = [models.UniqueConstraint(name="one_use_per_key", fields=["user", "key"])]
