from datetime import datetime
from decimal import Decimal

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from billing.metering.models import Read
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.units import kw, kwh
from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only
from tariffs.engine.time_of_use import RateClass
from tariffs.engine.timelines import Subject
from tariffs.models import Customer, MeterPoint, Node, Plan, Site

PICO_PER_KW = 10**12


def _fixed_once_published() -> list[pgtrigger.Trigger]:
    unpublished = "NOT EXISTS (SELECT FROM rating_snapshot WHERE change_set_id = OLD.change_set_id)"
    sealed = pgtrigger.Trigger(
        name="sealed",
        level=pgtrigger.Statement,
        when=pgtrigger.After,
        operation=pgtrigger.Insert,
        referencing=pgtrigger.Referencing(new="added"),
        func="""
            IF EXISTS (SELECT FROM rating_snapshot
                       WHERE change_set_id = ANY(ARRAY(SELECT DISTINCT change_set_id FROM added)))
            THEN RAISE EXCEPTION 'Cannot add to a published change set'; END IF;
            RETURN NULL;
        """,
    )
    return [*append_only(deletable_if=unpublished), sealed]


class ChangeSet(models.Model):
    """Revisions and decisions that are seen together or not at all."""

    class Cause(models.TextChoices):
        DELIVERY = "delivery"
        CLOSE = "close"
        ASSERTION = "assertion"
        MANIFEST = "manifest"

    cause = models.CharField(max_length=16, choices=Cause)
    cause_id = models.BigIntegerField(help_text="The delivery, job, assertion or manifest.")
    reason = models.TextField()
    created_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(name="change_sets_by_cause", fields=["cause", "cause_id"])]
        triggers = append_only(
            deletable_if="NOT EXISTS (SELECT FROM rating_snapshot WHERE change_set_id = OLD.id)"
        )

    def __str__(self) -> str:
        return "the close" if self.cause == self.Cause.CLOSE else f"{self.cause} {self.cause_id}"

    def get_absolute_url(self) -> str:
        """The page of what caused it."""
        page = "job" if self.cause == self.Cause.CLOSE else self.cause
        return reverse(page, args=[self.cause_id])


class Snapshot(models.Model):
    """The publication of a change set. Numbers have no gaps, and are in commit order."""

    number = models.BigIntegerField(primary_key=True)
    change_set = models.OneToOneField(ChangeSet, models.PROTECT, related_name="snapshot")
    published_at = models.DateTimeField()

    class Meta:
        triggers = append_only()

    def __str__(self) -> str:
        return f"snapshot {self.number}"


class Decision(models.Model):
    """How a meter point's day was rated. What it cites is immutable, so it needs no arrays."""

    change_set = citation(ChangeSet)
    meter_point = citation(MeterPoint)
    site = citation(Site)
    read = citation(Read)
    supersedes = citation("self", null=True)
    day = models.DateField()
    calendar_version = models.IntegerField()
    contract_version = models.IntegerField()
    plan_version = models.IntegerField()
    rater_revision = models.SmallIntegerField()
    exports = models.BooleanField()

    class Meta:
        triggers = _fixed_once_published()


class Revision(models.Model):
    """A site-day's figures. Energy is in millionths of a kWh; versions are ids of history rows.

    A void revision withdraws the site-day: the site turned out to have no supply or no reads, or
    the day is open and gave up a meter point while it waits for another.
    """

    change_set = citation(ChangeSet, indexed=True)
    site = citation(Site)
    node = citation(Node, null=True)
    plan = citation(Plan, null=True)
    customer = citation(Customer, null=True)
    import_off_peak = models.BigIntegerField()
    import_shoulder = models.BigIntegerField()
    import_peak = models.BigIntegerField()
    import_critical_peak = models.BigIntegerField()
    export_off_peak = models.BigIntegerField()
    export_shoulder = models.BigIntegerField()
    export_peak = models.BigIntegerField()
    export_critical_peak = models.BigIntegerField()
    peak_pico_kw = models.BigIntegerField()
    firm_peak_pico_kw = models.BigIntegerField(help_text="The peak, leaving out estimates.")
    day = models.DateField()
    number = models.IntegerField()
    horizon_calendars = models.IntegerField()
    horizon_plans = models.IntegerField()
    horizon_contracts = models.IntegerField()
    calendar_version = models.IntegerField()
    contract_version = models.IntegerField()
    plan_version = models.IntegerField()
    estimated_intervals = models.IntegerField()
    missing_intervals = models.IntegerField()
    peak_index = models.SmallIntegerField(help_text="-1 where no half-hour counts for the peak.")
    firm_peak_index = models.SmallIntegerField()
    closed = models.BooleanField()
    void = models.BooleanField()
    decisions = ArrayField(models.BigIntegerField(), null=True)
    determinants = ArrayField(
        models.BigIntegerField(), null=True, help_text="What its plan's charges measured, in order."
    )

    class Meta:
        # The day leads, so that today's revisions land together however long the history is.
        # Ask for a site's revisions by a list of days: see `store.stored_days`.
        constraints = [
            models.UniqueConstraint(
                name="revisions", fields=["day", "site", "number", "change_set"]
            )
        ]
        # With `closed` alone as its condition, statistics taken before a large close would have
        # PostgreSQL read this whole index for any query about closed revisions.
        indexes = [
            models.Index(
                models.F("peak_pico_kw") / PICO_PER_KW,
                name="closed_by_whole_kw",
                condition=models.Q(closed=True, peak_index__gte=0),
            )
        ]
        triggers = _fixed_once_published()

    def __str__(self) -> str:
        return f"{self.site} on {self.day}"

    def get_absolute_url(self) -> str:
        page = reverse("site-day", args=[self.site.code, self.day])
        return f"{page}?revision={self.number}"

    @property
    def states(self) -> list[str]:
        applies = {
            "void": self.void,
            "closed": self.closed and not self.void,
            "open": not (self.closed or self.void),
            "incomplete": self.missing_intervals and not self.void,
            "estimated": self.estimated_intervals,
        }
        return [state for state in applies if applies[state]]

    @property
    def horizons(self) -> dict[str, int]:
        return {subject.value: getattr(self, f"horizon_{subject}") for subject in Subject}

    @property
    def kwh_by_class(self) -> dict[str, Decimal]:
        return {c.name: kwh(getattr(self, f"import_{c.slug}")) for c in RateClass}

    @property
    def import_kwh(self) -> Decimal:
        return kwh(sum(getattr(self, f"import_{c.slug}") for c in RateClass))

    @property
    def export_kwh(self) -> Decimal:
        return kwh(sum(getattr(self, f"export_{c.slug}") for c in RateClass))

    @property
    def peak_kw(self) -> Decimal:
        return kw(self.peak_pico_kw)

    @property
    def peak_at(self) -> datetime | None:
        if self.peak_index < 0:
            return None
        return halfhours.start_of(self.day, self.peak_index, clock.zone())
