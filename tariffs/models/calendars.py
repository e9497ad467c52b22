from django.db import models

from larkspur.core.engine.halfhours import WALL_SLOTS
from larkspur.core.models import User
from larkspur.core.models.guards import append_only, never_deleted
from tariffs.engine.codes import page_url
from tariffs.engine.time_of_use import NO_EXCEPTION
from tariffs.engine.timelines import Subject
from tariffs.models.assertions import Asserted, Assertion


class Calendar(models.Model):
    code = models.CharField(max_length=64, unique=True)

    class Meta:
        triggers = never_deleted()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return page_url("calendars", self.code)


class CalendarDay(Asserted):
    """One day of a calendar. Its two strings have a class's initial for each clock half-hour."""

    SUBJECT = Subject.CALENDARS
    KEY = ("calendar_id", "day")

    calendar = models.ForeignKey(Calendar, models.PROTECT, related_name="days")
    day = models.DateField(db_index=True)
    regular = models.CharField(max_length=WALL_SLOTS)
    exceptions = models.CharField(max_length=WALL_SLOTS, default=NO_EXCEPTION * WALL_SLOTS)
    holiday = models.TextField(db_default="", help_text="Its name, if the day is a holiday.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_row_a_day", fields=["calendar", "day"])]

    def __str__(self) -> str:
        return f"{self.calendar} on {self.day}"


class Sheet(models.Model):
    """A calendar as a third party published it, byte for byte."""

    calendar = models.ForeignKey(Calendar, models.PROTECT, related_name="sheets")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    received_at = models.DateTimeField()
    received_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    assertion = models.OneToOneField(Assertion, models.PROTECT, null=True, related_name="sheet")

    class Meta:
        triggers = append_only()

    def __str__(self) -> str:
        return self.name
