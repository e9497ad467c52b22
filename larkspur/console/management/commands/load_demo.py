import time
from typing import Any

from django.core.management.base import CommandError, CommandParser
from rich.console import Console
from rich.progress import Progress

from larkspur.console.demo import incident, people, queries
from larkspur.console.demo.population import FEWEST_SITES, SITES
from larkspur.console.management.base import LarkspurCommand
from larkspur.core import clock
from larkspur.core.accounts.operations import issue_token
from larkspur.core.jobs import Queue
from larkspur.core.jobs.runner import take_step
from larkspur.core.models import Job, User
from larkspur.core.roles import Role
from tariffs.models import Assertion

PAUSE_SECONDS = 0.02


class Command(LarkspurCommand):
    help = (
        "Play the demo's incident in an empty sandbox, unless that is done, and print the logins."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--sites", type=int, default=SITES, help="default: %(default)s")

    def handle(self, *, sites: int, **_: Any) -> None:
        if not FEWEST_SITES <= sites <= SITES:
            raise CommandError(f"The demo has from {FEWEST_SITES} to {SITES:,} sites.")
        if not queries.demo():
            _require_empty_sandbox()
            self._play(incident.Incident(_settle, sites, homes=True))
        self._print_logins()

    def _play(self, played: incident.Incident) -> None:
        console = Console(highlight=False, soft_wrap=True)
        console.print(f"Playing June and July 2026 for {len(played.loads.businesses):,} sites.")
        with Progress(console=console, transient=True) as progress:
            bar = progress.add_task("", total=len(incident.MORNINGS))
            for today in incident.MORNINGS:
                progress.update(bar, description=f"{today.day:2} {today:%b}")
                played.live_through(today)
                progress.advance(bar)
                if today in incident.HEADLINES:
                    console.print(f"  {today.day:2} {today:%b}  {incident.HEADLINES[today]}")

    def _print_logins(self) -> None:
        self.stdout.write(f"\nSign in as any of these, with the password {people.password()}")
        for role in people.WHO_SIGN_IN:
            self.stdout.write(f"  {role.value:14}{role.label}")
        if feed := User.objects.filter(username=Role.FEED, is_active=True).first():
            self.stdout.write(
                f"The user feed has only the API, with the token\n  {issue_token(feed)[1]}"
            )


def _require_empty_sandbox() -> None:
    is_used = Assertion.objects.exists() or User.objects.exists()
    if is_used or not clock.is_sandbox() or clock.zone().key != "UTC":
        raise CommandError("The demo needs an empty sandbox in UTC. `larkspur demo` makes one.")


def _settle() -> None:
    """Take steps beside the workers, which saves waiting for one to wake for each small job."""
    while Job.objects.active().exists():
        if not any(map(take_step, Queue)):
            time.sleep(PAUSE_SECONDS)
    if failed := Job.objects.filter(state=Job.State.FAILED).first():
        raise CommandError(f"The demo stopped, because “{failed}” failed: {failed.error}")
