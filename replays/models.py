from datetime import date, timedelta

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse

from billing.metering.models import Release, Source
from billing.rating.models import ChangeSet, Snapshot
from larkspur.core.engine.halfhours import Days
from larkspur.core.engine.wording import counted
from larkspur.core.models import Job, User
from larkspur.core.models.guards import never_deleted
from larkspur.core.models.users import name_of
from larkspur.core.roles import Role
from larkspur.core.signatures import Signable
from tariffs.models import Assertion, Node, Site

AS_RATED = "as_rated"


class StandingAuthorisation(models.Model):
    """An authorisation is signed once, so that routine manifests of one kind need no signatures."""

    class Kind(models.TextChoices):
        LATE_READS = "late_reads", "Late reads from one source"
        CONTRACTS = "contracts", "Changes of contract"

    class State(models.TextChoices):
        AWAITING_SIGNATURES = "awaiting_signatures"
        ACTIVE = "active"
        REVOKED = "revoked"

    SIGNERS = (Role.ANALYST, Role.BILLING_LEAD)

    kind = models.CharField(max_length=16, choices=Kind)
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="+")
    max_age_days = models.PositiveIntegerField()
    stands_in_for_sign_off = models.BooleanField(default=False)
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField()
    digest = models.CharField(max_length=64)

    state = models.CharField(max_length=24, choices=State)
    activated_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)
    revoked_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    revoked_because = models.TextField(blank=True)

    class Meta:
        triggers = [
            *never_deleted(),
            pgtrigger.ReadOnly(
                name="as_it_was_signed",
                fields=[
                    "kind",
                    "source",
                    "max_age_days",
                    "stands_in_for_sign_off",
                    "reason",
                    "digest",
                ],
            ),
            pgtrigger.Protect(
                name="revoked_for_good",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__state="revoked"),
            ),
        ]

    def __str__(self) -> str:
        return f"standing authorisation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("authorisation", args=[self.pk])

    @property
    def covers(self) -> str:
        what = f"late reads from {self.source}" if self.source else "changes of contract"
        return f"{what}, up to {counted(self.max_age_days, 'day')} old"

    @property
    def is_decided(self) -> bool:
        return self.state != self.State.AWAITING_SIGNATURES

    @property
    def signable(self) -> Signable:
        return Signable(self, self.digest, self.SIGNERS)

    def oldest_day(self, today: date) -> date:
        return today - timedelta(days=self.max_age_days)


class Manifest(models.Model):
    class Mode(models.TextChoices):
        REPRODUCE = "REPRODUCE", "REPRODUCE"
        RESTATE = "RESTATE", "RESTATE"

    class State(models.TextChoices):
        DRAFT = "draft"
        PREVIEWING = "previewing"
        AWAITING_SIGNATURES = "awaiting_signatures"
        PUBLISHING = "publishing"
        PUBLISHED = "published"
        STALE = "stale"
        REFUSED = "refused"
        CANCELLED = "cancelled"

    DECIDED = (State.PUBLISHED, State.CANCELLED)
    SIGNERS = {Mode.REPRODUCE: [Role.ANALYST], Mode.RESTATE: [Role.ANALYST, Role.BILLING_LEAD]}

    mode = models.CharField(max_length=16, choices=Mode)
    knowledge_horizon = models.CharField(max_length=64, help_text="As it was given.")
    horizon = models.IntegerField(null=True, help_text="What that resolved to; empty for as_rated.")
    subjects = ArrayField(models.CharField(max_length=16))
    first_day = models.DateField()
    last_day = models.DateField()
    deliveries = ArrayField(models.BigIntegerField(), default=list)
    sites = ArrayField(models.CharField(max_length=64), default=list)
    meter_points = ArrayField(models.CharField(max_length=64), default=list)
    reestimate = models.BooleanField(
        default=False, db_default=False, help_text="Make the estimates in scope again."
    )
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField()
    drafted_for = models.ForeignKey(
        Assertion, models.PROTECT, null=True, related_name="drafts", related_query_name="draft"
    )
    holds_invoices = models.BooleanField(default=False)
    alternative = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The same scope under the other mode. Publishing either cancels the other.",
    )
    authorisation = models.ForeignKey(
        StandingAuthorisation,
        models.PROTECT,
        null=True,
        related_name="manifests",
        help_text="The standing authorisation that took it up.",
    )
    not_covered = models.TextField(
        blank=True, db_default="", default="", help_text="Why that could not publish it."
    )

    state = models.CharField(max_length=24, choices=State, db_index=True)
    state_code = models.CharField(max_length=64, blank=True)
    state_detail = models.TextField(blank=True, help_text="Why it is refused, stale or cancelled.")
    cancelled_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    preview = models.OneToOneField("Preview", models.PROTECT, null=True, related_name="+")
    snapshot = models.OneToOneField(Snapshot, models.PROTECT, null=True, related_name="+")

    class Meta:
        triggers = [
            *never_deleted(),
            pgtrigger.Protect(
                name="decided_for_good",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__state__in=["published", "cancelled"]),
            ),
        ]

    def __str__(self) -> str:
        return f"manifest {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("manifest", args=[self.pk])

    @property
    def days(self) -> Days:
        return Days(self.first_day, self.last_day)

    @property
    def description(self) -> str:
        """Return the reason and, for a draft, the change that it would bring in."""
        if not self.drafted_for:
            return self.reason
        change = f"{name_of(self.drafted_for.author)} {self.drafted_for.summary}"
        return f"{self.reason.rstrip('.')}: {change}"

    @property
    def is_decided(self) -> bool:
        return self.state in self.DECIDED

    @property
    def authorised_by(self) -> StandingAuthorisation | None:
        """Return the standing authorisation that published it, or is about to."""
        return None if self.not_covered else self.authorisation

    @property
    def is_being_compared(self) -> bool:
        """Return whether it is one of a compared pair, between which nobody has chosen yet."""
        return self.alternative is not None and not self.alternative.is_decided

    @property
    def finished_preview(self) -> "Preview | None":
        """Return the preview, unless it is still running or was refused."""
        return self.preview if self.preview and self.preview.digest else None

    @property
    def signable(self) -> Signable:
        digest, boundaries = (
            (self.preview.digest, self.preview.boundaries) if self.preview else ("", [])
        )
        return Signable(self, digest, self.SIGNERS[self.Mode(self.mode)], boundaries)

    def become(self, state: State, code: str = "", detail: str = "") -> None:
        self.state, self.state_code, self.state_detail = state, code, detail
        self.save()


def _newest_draft(assertion: Assertion) -> Manifest:
    """Return the manifest that was last drafted for an assertion, as `assertion.draft`."""
    if draft := assertion.drafts.order_by("id").last():
        return draft
    raise _NoDraft(f"{assertion} has no draft.")


class _NoDraft(Manifest.DoesNotExist, AttributeError):
    """Like a missing one-to-one relation, it makes `hasattr` false."""


Assertion.add_to_class("draft", property(_newest_draft))


class Preview(models.Model):
    """A preview is one calculation of a manifest: its unpublished rows, inputs and effects."""

    manifest = models.ForeignKey(Manifest, models.PROTECT, related_name="previews")
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    change_set = models.OneToOneField(ChangeSet, models.PROTECT, null=True, related_name="+")
    release = models.OneToOneField(Release, models.PROTECT, related_name="+")
    made_at = models.DateTimeField()

    base_snapshot = models.BigIntegerField(default=0)
    fresh_at_snapshot = models.BigIntegerField(default=0)
    fresh_on = models.DateField(null=True, help_text="The last day its write-offs were checked.")
    boundaries_seen = models.CharField(max_length=64, blank=True)
    repeats_seen = models.BigIntegerField(default=0)
    released_ids = ArrayField(models.BigIntegerField(), default=list)
    gained_decisions = ArrayField(
        models.BigIntegerField(), default=list, help_text="Of meter points new to their site-day."
    )

    largest_changes = ArrayField(
        models.BigIntegerField(),
        default=list,
        help_text="Each batch's revisions with the largest change of peak, and of energy.",
    )

    digest = models.CharField(max_length=64, blank=True)
    boundaries = ArrayField(models.CharField(max_length=16), default=list)
    sites = models.IntegerField(default=0)
    site_days = models.IntegerField(default=0)
    meter_points = models.IntegerField(default=0)
    added_meter_points = ArrayField(models.BigIntegerField(), default=list)
    changed_sites = models.IntegerField(default=0)
    changed_site_days = models.IntegerField(default=0)
    released_half_hours = models.BigIntegerField(default=0)
    left_parked_half_hours = models.BigIntegerField(
        null=True, help_text="Of its manifest's deliveries. Empty if they were not counted."
    )
    outdated_estimates = models.IntegerField(
        default=0, db_default=0, help_text="Meter point days estimated from reads that it changes."
    )
    estimates_until = models.DateField(null=True, help_text="The last day that those lead on to.")
    import_difference_micro_kwh = models.BigIntegerField(default=0)
    brought_in = ArrayField(models.IntegerField(), default=list)
    undone = ArrayField(models.IntegerField(), default=list)
    invoice_difference = models.DecimalField(max_digits=20, decimal_places=2, default=0)
    crossing_up = ArrayField(models.CharField(max_length=64), default=list)
    crossing_down = ArrayField(models.CharField(max_length=64), default=list)
    verification = models.JSONField(default=list, help_text="Each check, and how many it covered.")


class Consequence(models.Model):
    """A consequence is one effect of a preview on an invoice, the market or a notice.

    `facts` has the fields of the effect's class, which `kind` names.
    """

    class Kind(models.TextChoices):
        INVOICE = "InvoiceDifference"
        MARKET = "MarketDifference"
        CROSSING = "Crossing"
        NOTICE = "NoticeAffected"

    preview = models.ForeignKey(Preview, models.PROTECT, related_name="consequences")
    kind = models.CharField(max_length=24, choices=Kind)
    site = models.ForeignKey(Site, models.PROTECT, null=True, related_name="+", db_index=False)
    node = models.ForeignKey(Node, models.PROTECT, null=True, related_name="+", db_index=False)
    difference = models.DecimalField(
        max_digits=30, decimal_places=12, help_text="In money, kWh or kW, by its kind."
    )
    facts = models.JSONField(encoder=DjangoJSONEncoder)
