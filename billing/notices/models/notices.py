from datetime import date, datetime
from decimal import Decimal
from urllib.parse import quote

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models

from billing.notices.engine.peaks import Hold
from larkspur.core import clock
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.units import kw
from larkspur.core.models import Job, User
from larkspur.core.models.guards import append_only, never_deleted
from larkspur.core.outbox.models import Mail
from tariffs.models import Assertion, Customer, Plan, Site


class EligibilityRun(models.Model):
    run_day = models.DateField()
    dry_run = models.BooleanField()
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    sites_checked = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"{'Dry' if self.dry_run else 'Eligibility'} run {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/eligibility-runs/{self.pk}/"


class Citation(models.Model):
    """The half-hour that puts a site above its threshold, and the site-day revision that has it."""

    site = models.ForeignKey(Site, models.PROTECT, related_name="+")
    threshold_pico_kw = models.BigIntegerField()
    peak_pico_kw = models.BigIntegerField()
    peak_at = models.DateTimeField()
    revision = models.IntegerField(help_text="Its number among those of its site-day.")
    snapshot = models.BigIntegerField()

    class Meta:
        abstract = True

    @property
    def peak_kw(self) -> Decimal:
        return kw(self.peak_pico_kw)

    @property
    def threshold_kw(self) -> Decimal:
        return kw(self.threshold_pico_kw)

    @property
    def peak_day(self) -> date:
        return self.peak_at.astimezone(clock.zone()).date()

    @property
    def peak_url(self) -> str:
        return f"/site-days/{quote(self.site.code)}/{self.peak_day}/?revision={self.revision}"


class Notice(Citation):
    class State(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        VOID = "void"
        RETRACTED = "retracted"

    LIVE = (State.PENDING, State.SENT)

    run = models.ForeignKey(EligibilityRun, models.PROTECT, related_name="notices")
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="+")
    plan = models.ForeignKey(Plan, models.PROTECT, related_name="+", db_index=False)
    moves_to = models.ForeignKey(Plan, models.PROTECT, related_name="+", db_index=False)
    first_day = models.DateField()
    last_day = models.DateField()
    created_at = models.DateTimeField()

    state = models.CharField(max_length=9, choices=State, default=State.PENDING, db_index=True)
    mail = models.OneToOneField(Mail, models.PROTECT, null=True, related_name="+")
    addressee = models.TextField(blank=True, help_text="The name and address, as it was sent.")
    sent_at = models.DateTimeField(null=True)
    effective_on = models.DateField(null=True, db_index=True)
    assertion = models.ForeignKey(Assertion, models.PROTECT, null=True, related_name="+")
    ended_at = models.DateTimeField(null=True)
    void_cause = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_pending_a_site", fields=["site"], condition=models.Q(state="pending")
            )
        ]
        triggers = [
            *never_deleted(),
            pgtrigger.Trigger(
                name="issued_is_final",
                when=pgtrigger.Before,
                operation=pgtrigger.Update,
                func="""
                    IF OLD.state = 'pending' OR (
                        OLD.state = 'sent' AND NEW.state IN ('void', 'retracted') AND
                        to_jsonb(OLD) - 'state' - 'ended_at' - 'void_cause' =
                        to_jsonb(NEW) - 'state' - 'ended_at' - 'void_cause')
                    THEN RETURN NEW; END IF;
                    RAISE EXCEPTION 'Cannot change a notice that is %', OLD.state;
                """,
            ),
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/notices/{self.pk}/"

    @property
    def window(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def channel(self) -> str:
        return channel_of(self.mail)

    @property
    def channel_label(self) -> str:
        return "email" if self.channel == "mail" else "letter"

    @property
    def mail_accepted_at(self) -> datetime | None:
        return self.mail.accepted_at if self.mail else None


def channel_of(mail: Mail | None) -> str:
    return "mail" if mail and mail.state != Mail.State.WITHDRAWN else "letter"


class Printing(models.Model):
    """Billing ops downloaded a letter that was still to be posted. Its document is frozen."""

    class Kind(models.TextChoices):
        NOTICE = "notice"
        RETRACTION = "retraction"

    notice = models.ForeignKey(Notice, models.PROTECT, related_name="printings")
    kind = models.CharField(max_length=10, choices=Kind)
    printed_on = models.DateField()
    addressee = models.TextField()

    class Meta:
        triggers = append_only()


class Finding(Citation):
    """A site that a run found above its threshold."""

    class Outcome(models.TextChoices):
        NOTICE = "notice", "Gets a notice"
        HELD = "held", "On hold"
        HAS_NOTICE = "has_notice", "Has a live notice"
        TOLD_BEFORE = "told_before", "Told by the old system"
        NO_CUSTOMER = "no_customer", "Has no customer"

    run = models.ForeignKey(EligibilityRun, models.PROTECT, related_name="findings")
    outcome = models.CharField(max_length=11, choices=Outcome)
    holds = ArrayField(models.CharField(max_length=9), default=list)
    manifests = ArrayField(models.BigIntegerField(), default=list)
    notice = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="found_once", fields=["run", "site"])]
        triggers = append_only()

    @property
    def hold_reasons(self) -> list[str]:
        return [Hold(hold).reason for hold in self.holds]
