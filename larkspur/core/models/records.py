from django.contrib.postgres.fields import ArrayField
from django.db import models

from larkspur.core.models.guards import append_only
from larkspur.core.models.users import User, name_of
from larkspur.core.roles import Role


def subject_key(subject: models.Model) -> str:
    """Return how the log and signatures name an object of a layer that the core can't import."""
    return f"{subject._meta.label_lower}:{subject.pk}"


class Activity(models.Model):
    """Something that was done, in words that follow its author's name."""

    at = models.DateTimeField()
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=64)
    text = models.TextField()
    subject = models.CharField(max_length=96, blank=True, db_index=True)
    url = models.CharField(max_length=512, blank=True)

    class Meta:
        verbose_name_plural = "activity"
        triggers = append_only()

    def __str__(self) -> str:
        return f"{name_of(self.actor)} {self.text}"


class Signature(models.Model):
    class Via(models.TextChoices):
        PAGE = "page"
        TOKEN = "token"

    class Credential(models.TextChoices):
        PASSWORD = "password", "a password"
        SINGLE_SIGN_ON = "single_sign_on", "single sign-on"
        TOKEN = "token", "an API token"

    subject = models.CharField(max_length=96)
    digest = models.CharField(max_length=64)
    role = models.CharField(max_length=16, choices=Role)
    signer = models.ForeignKey(User, models.PROTECT, related_name="+")
    boundaries = ArrayField(models.CharField(max_length=16), default=list)
    via = models.CharField(max_length=8, choices=Via)
    signed_at = models.DateTimeField()
    round = models.PositiveSmallIntegerField(
        db_default=0, help_text="Signing starts again when an earlier signature has lapsed."
    )
    credential = models.CharField(max_length=16, choices=Credential, blank=True, db_default="")
    issuers = ArrayField(
        models.CharField(max_length=150),
        null=True,
        help_text="Who issued the credential, then who issued theirs. Null if it wasn't recorded.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_per_role", fields=["subject", "digest", "round", "role"]
            ),
            models.UniqueConstraint(
                name="one_per_person", fields=["subject", "digest", "round", "signer"]
            ),
        ]
        triggers = append_only()

    def __str__(self) -> str:
        return f"{self.signer} as {self.get_role_display().lower()}"
