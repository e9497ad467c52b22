from typing import ClassVar

from django.contrib.postgres.fields import ArrayField
from django.db import models

from larkspur.core.models import User
from larkspur.core.models.guards import append_only
from tariffs.engine.steps import Steps
from tariffs.engine.timelines import Subject
from tariffs.models.guards import History, guarded_key


class Assertion(models.Model):
    """One change to reference data. Numbers have no gaps, and are in commit order."""

    number = models.IntegerField(primary_key=True)
    asserted_at = models.DateTimeField(db_index=True)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reason = models.TextField()
    summary = models.TextField(help_text="What was done, in words that follow the author's name.")
    reverts = models.ForeignKey("self", models.PROTECT, null=True, related_name="reverted_by")

    class Meta:
        triggers = append_only()

    def __str__(self) -> str:
        return f"assertion {self.number}"

    def get_absolute_url(self) -> str:
        return f"/assertions/{self.number}/"


class Asserted(models.Model):
    """A fact of reference data. Each history row is a version, stamped with an assertion.

    The two `KEY` columns say what the fact is about and for which day; the rest is its content.
    """

    SUBJECT: ClassVar[Subject]
    KEY: ClassVar[tuple[str, str]]

    assertion = guarded_key(Assertion, "+", indexed=False)
    history = History(inherit=True)

    class Meta:
        abstract = True

    @classmethod
    def is_daily(cls) -> bool:
        """Say whether each row is about one day, and not about every day from its first."""
        return cls.KEY[1] == "day"

    @classmethod
    def content_columns(cls) -> list[str]:
        columns = (field.attname for field in cls._meta.concrete_fields)
        return [name for name in columns if name not in ("id", "assertion_id", "chosen", *cls.KEY)]


class Stepped(Asserted):
    """A fact that applies from its first day until the next one begins: a row of `Steps`."""

    STEPS: ClassVar[type[Steps]] = Steps

    chosen = ArrayField(
        models.TextField(), db_default=[], help_text="The columns that it set on purpose."
    )

    class Meta:
        abstract = True
