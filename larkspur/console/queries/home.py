"""All that the home page shows: faults, work that waits, and deadlines."""

from dataclasses import dataclass

from billing.metering.queries import parked_waiting
from larkspur.console.queries import deadlines, faults, needs


@dataclass(frozen=True)
class Outlook:
    needs: list[needs.Need]
    deadlines: list[deadlines.Deadline]


def outlook() -> Outlook:
    """Faults come first, then the business, each in its own order."""
    parked = parked_waiting()
    waiting = [*faults.of_the_installation(), *needs.of_the_business(parked)]
    return Outlook(waiting, deadlines.timeline(deadlines.undecided_work(parked)))
