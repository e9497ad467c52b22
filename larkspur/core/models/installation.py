import pgtrigger
from django.db import connection, models

from larkspur.core.models.guards import never_deleted


class Installation(models.Model):
    """The one row that says what kind of database this is."""

    sandbox = models.BooleanField()
    time_zone = models.CharField(max_length=64)
    currency = models.CharField(max_length=3)
    market = models.CharField(max_length=64)
    clock = models.DateTimeField(null=True, help_text="Where a sandbox's clock stands.")
    clock_moved = models.BooleanField(default=False)
    go_live = models.DateField(null=True)
    bills_from = models.DateField(null=True, help_text="Earlier days were billed elsewhere.")
    go_live_set_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(name="one_installation", condition=models.Q(id=1)),
            models.CheckConstraint(
                name="only_a_sandbox_has_a_clock",
                condition=models.Q(sandbox=True, clock__isnull=False)
                | models.Q(sandbox=False, clock__isnull=True),
            ),
        ]
        triggers = [
            *never_deleted(),
            pgtrigger.ReadOnly(name="fixed", fields=["sandbox", "time_zone", "currency", "market"]),
        ]

    def __str__(self) -> str:
        return "sandbox" if self.sandbox else "production"


class Counter(models.Model):
    """A gapless number. Its row stays locked until commit, so numbers are in commit order."""

    name = models.CharField(primary_key=True, max_length=32)
    value = models.BigIntegerField()

    class Meta:
        triggers = never_deleted()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def advance(cls, name: str, by: int = 1) -> int:
        """Take `by` numbers and return the last. With 0 it only takes the lock."""
        if not connection.in_atomic_block:
            raise RuntimeError("A counter must be taken inside a transaction.")
        with connection.cursor() as cursor:
            cursor.execute(
                """INSERT INTO core_counter AS counter (name, value) VALUES (%s, %s)
                   ON CONFLICT (name) DO UPDATE SET value = counter.value + excluded.value
                   RETURNING value""",
                [name, by],
            )
            return int(cursor.fetchone()[0])
