from typing import Any

from django.core.management.base import CommandError

from larkspur.console.management.base import LarkspurCommand, follow
from larkspur.core.engine.wording import counted
from replays.operations import verification


class Command(LarkspurCommand):
    help = "Recompute what is stored from kept reads and reference history. It changes nothing."

    def handle(self, **options: Any) -> None:
        job = follow(verification.verify(by=None))
        if job.error:
            raise CommandError(f"The verification could not finish: {job.error}")
        count, named = job.result["count"], job.result["differences"]
        for difference in named:
            self.stdout.write(difference)
        checked = f"Recomputed {counted(job.result['revisions'], 'site-day revision')}"
        if count:
            unnamed = f" The first {len(named):,} are named." if count > len(named) else ""
            raise CommandError(f"{checked}, and found {counted(count, 'difference')}.{unnamed}")
        self.stdout.write(f"{checked}. Nothing differs.")
