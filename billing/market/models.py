from datetime import datetime, timedelta, timezone
from decimal import Decimal
from functools import cached_property

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models

from billing.market.engine import positions
from billing.rating.models import ChangeSet, Snapshot
from larkspur.core import clock
from larkspur.core.engine.halfhours import start_of
from larkspur.core.engine.market_runs import ONLY_RUN
from larkspur.core.engine.units import kwh
from larkspur.core.models import User
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only, never_deleted
from tariffs.engine.codes import page_url
from tariffs.engine.time_of_use import RateClass
from tariffs.models import Node, Site


class SubmittedDay(models.Model):
    """A day whose positions were made. Its lock keeps its revisions and lines in one order.

    It keeps the runs and the market time that were set when it was first submitted.
    """

    day = models.DateField(unique=True)
    window_closes = models.DateTimeField()
    run_names = ArrayField(models.CharField(max_length=40), default=list)
    cut_offs = ArrayField(models.DateTimeField(), default=list)
    market_offset_minutes = models.SmallIntegerField(null=True, help_text="Null for local time.")
    submitted_at = models.DateTimeField()
    submitted_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    first_snapshot = models.BigIntegerField()
    followed_to = models.BigIntegerField(
        help_text="Its last submissions and its lines add up to the position at this snapshot."
    )

    class Meta:
        triggers = [
            *never_deleted(),
            pgtrigger.ReadOnly(name="fixed", exclude=["followed_to"]),
        ]

    def __str__(self) -> str:
        return str(self.day)

    def get_absolute_url(self) -> str:
        return f"/market/days/{self.day}/"

    @property
    def runs(self) -> list[tuple[str, datetime]]:
        """Return each run's name and cut-off. A day with none on record had only the one."""
        named = list(zip(self.run_names, self.cut_offs, strict=True))
        return named or [(ONLY_RUN, self.window_closes)]

    @property
    def market_time(self) -> timezone | None:
        minutes = self.market_offset_minutes
        return None if minutes is None else timezone(timedelta(minutes=minutes))

    @cached_property
    def next_run(self) -> tuple[str, datetime] | None:
        return self.next_run_at(clock.now())

    def next_run_at(self, at: datetime) -> tuple[str, datetime] | None:
        return next((run for run in self.runs if at < run[1]), None)

    @cached_property
    def state(self) -> str:
        return self.state_at(clock.now())

    def state_at(self, at: datetime) -> str:
        return "settled" if self.is_settled(at) else "open"

    def is_settled(self, at: datetime) -> bool:
        return at >= self.window_closes


class ByClass(models.Model):
    """Net energy, import less export, in millionths of a kWh."""

    day = models.DateField()
    net_micro_kwh = models.BigIntegerField()
    by_class = ArrayField(models.BigIntegerField())

    class Meta:
        abstract = True

    @property
    def kwh_by_class(self) -> dict[str, Decimal]:
        return {c.name: kwh(self.by_class[c]) for c in RateClass}


class Entry(ByClass):
    """What submissions and unreconciled lines have in common."""

    node = models.ForeignKey(Node, models.PROTECT, related_name="+")
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")
    half_hours = ArrayField(models.BigIntegerField())
    sites = models.IntegerField(help_text="In a submission; gained or lost by a line.")
    changed_sites = models.IntegerField()
    made_at = models.DateTimeField()

    class Meta:
        abstract = True

    @property
    def cause(self) -> ChangeSet:
        return self.snapshot.change_set

    def half_hour_starts(self) -> list[datetime]:
        zone = clock.zone()
        return [start_of(self.day, index, zone) for index in range(len(self.half_hours))]


class Submission(Entry):
    """A node's whole position for a day. Each revision replaces the one before."""

    revision = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="submission_revisions", fields=["day", "node", "revision"])
        ]
        triggers = append_only()

    def __str__(self) -> str:
        return f"{self.node} on {self.day}, revision {self.revision}"

    def get_absolute_url(self) -> str:
        return f"/market/submissions/{self.pk}/"

    @property
    def sent_at(self) -> datetime | None:
        """Return when it was recorded as sent. A receipt shows that it was."""
        record = getattr(self, "sending", None) or getattr(self, "receipt", None)
        return record.recorded_at if record else None


class UnreconciledLine(Entry):
    """What one publication changed in a settled position."""

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_line_each", fields=["day", "node", "snapshot"])
        ]
        triggers = append_only()

    def __str__(self) -> str:
        return f"unreconciled line {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/market/unreconciled-lines/{self.pk}/"

    @property
    def manifest(self) -> int | None:
        return self.cause.cause_id if self.cause.cause == ChangeSet.Cause.MANIFEST else None


class Sending(models.Model):
    """An analyst's word that a submission's file went to the market operator in time."""

    submission = models.OneToOneField(Submission, models.PROTECT, related_name="sending")
    recorded_at = models.DateTimeField()
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        triggers = append_only()


class Receipt(models.Model):
    """The market operator's acknowledgement of a submission."""

    submission = models.OneToOneField(Submission, models.PROTECT, related_name="receipt")
    reference = models.CharField(max_length=200)
    recorded_at = models.DateTimeField()
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        triggers = append_only()


class Omission(models.Model):
    """A site that had supply, but no closed site-day, when its day was first submitted."""

    day = models.DateField()
    node = citation(Node)
    site = citation(Site, indexed=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="omitted_once", fields=["day", "node", "site"])]
        triggers = append_only()


class QueuedChange(models.Model):
    """What a publication did to a day's positions, kept until those before it have been entered."""

    day = models.DateField()
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")
    positions = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="queued_once", fields=["day", "snapshot"])]


class SiteDifference(ByClass):
    """How a site's share of a position now differs from what was settled. Rewritten as it moves."""

    node = citation(Node)
    site = citation(Site, indexed=True)
    settled_micro_kwh = models.BigIntegerField()
    reclassed_micro_kwh = models.BigIntegerField(help_text="Moved from one class to another.")
    gross_micro_kwh = models.BigIntegerField(help_text="Summed over half-hours, ignoring signs.")

    class Meta:
        constraints = [models.UniqueConstraint(name="differs_once", fields=["day", "node", "site"])]
        indexes = [
            models.Index(
                name="largest_differences", fields=["-gross_micro_kwh", "-reclassed_micro_kwh"]
            )
        ]

    def get_absolute_url(self) -> str:
        return f"{page_url('site-days', self.site.code)}{self.day}/"

    @property
    def variance_percent(self) -> Decimal | None:
        return positions.percent(self.net_micro_kwh, self.settled_micro_kwh)
