from django.db import models

from larkspur.core.halfhours import WALL_SLOTS
from tariffs.classes import NO_EXCEPTION
from tariffs.models.assertions import Asserted


class Calendar(models.Model):
    code = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.code


class CalendarDay(Asserted):
    """Both strings hold a class's initial for each half-hour of the wall clock."""

    calendar = models.ForeignKey(Calendar, models.PROTECT, related_name="days")
    day = models.DateField(db_index=True)
    regular = models.CharField(max_length=WALL_SLOTS)
    exceptions = models.CharField(max_length=WALL_SLOTS, default=NO_EXCEPTION * WALL_SLOTS)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_row_a_day", fields=["calendar", "day"])]

    def __str__(self) -> str:
        return f"{self.calendar} on {self.day}"
