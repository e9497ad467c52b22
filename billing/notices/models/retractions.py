from datetime import datetime

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models

from billing.notices.models.notices import Notice, channel_of
from larkspur.core.models import User
from larkspur.core.models.guards import never_deleted
from larkspur.core.outbox.models import Mail
from larkspur.core.roles import Role
from larkspur.core.signatures import Signable
from tariffs.models import Assertion


class Retraction(models.Model):
    """A request to take back sent notices, which two people must sign.

    One that Larkspur drafted has no `requested_by`. If a publication caused it, it cites that
    snapshot.
    """

    class State(models.TextChoices):
        AWAITING_SIGNATURES = "awaiting_signatures"
        COMPLETED = "completed"
        CANCELLED = "cancelled"

    SIGNERS = (Role.ANALYST, Role.BILLING_LEAD)

    notices = models.ManyToManyField(Notice, related_name="retractions")
    reason = models.TextField()
    requested_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    snapshot = models.BigIntegerField(null=True, db_index=True)
    created_at = models.DateTimeField()
    digest = models.CharField(max_length=64)
    state = models.CharField(max_length=19, choices=State, default=State.AWAITING_SIGNATURES)
    decided_at = models.DateTimeField(null=True)
    cancel_reason = models.TextField(blank=True)
    assertion = models.ForeignKey(Assertion, models.PROTECT, null=True, related_name="+")

    class Meta:
        triggers = [
            *never_deleted(),
            pgtrigger.Protect(
                name="decided_is_final",
                operation=pgtrigger.Update,
                condition=~pgtrigger.Q(old__state="awaiting_signatures"),
            ),
        ]

    def __str__(self) -> str:
        return f"Retraction {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/retractions/{self.pk}/"

    @property
    def is_decided(self) -> bool:
        return self.state != self.State.AWAITING_SIGNATURES

    @property
    def signable(self) -> Signable:
        return Signable(self, self.digest, self.SIGNERS)


class NoticeError(models.Model):
    """An entry in the register: a notice that was retracted, and how its customer was told."""

    notice = models.OneToOneField(Notice, models.PROTECT, related_name="error")
    retraction = models.ForeignKey(Retraction, models.PROTECT, related_name="errors")
    entered_on = models.DateField()
    took_effect = models.BooleanField()
    rested_on = ArrayField(models.BigIntegerField(), help_text="Ids of revisions.")
    addressee = models.TextField()
    mail = models.OneToOneField(Mail, models.PROTECT, null=True, related_name="+")
    posted_at = models.DateTimeField(null=True)

    class Meta:
        triggers = [
            *never_deleted(),
            pgtrigger.ReadOnly(name="fixed", exclude=["addressee", "mail", "posted_at"]),
            pgtrigger.Protect(
                name="posted_is_final",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__posted_at__isnull=False),
            ),
        ]

    @property
    def channel(self) -> str:
        return channel_of(self.mail)

    @property
    def channel_label(self) -> str:
        return "email" if self.channel == "mail" else "letter"

    @property
    def told_at(self) -> datetime | None:
        return self.posted_at or (self.mail.accepted_at if self.mail else None)
