"""Playing a seed, and cutting a history that fails down to the steps that matter."""

import re
import traceback
from dataclasses import dataclass
from random import Random

from django.db import connection, transaction

from larkspur.core import clock
from tests.stories.corrections.chance import Chance
from tests.stories.corrections.rest import come_to_rest
from tests.stories.corrections.steps import History

LENGTH = 30


@dataclass
class Outcome:
    seed: int
    history: History
    fault: str | None

    @property
    def kind(self):
        """The fault without its names and figures."""
        return re.sub(r"\b[A-Z]\w*|[\d.-]+", "", (self.fault or "").split(";")[0])[:30]

    def __str__(self):
        lines = [f"{number:3}. {line}." for number, line in enumerate(self.history.story, 1)]
        return "\n".join([f"Seed {self.seed}:", *lines, f"  => {self.fault}"])


def play(world, seed, steps=None):
    """Play the seed's own steps, or these, and leave the database as it was."""
    history, fault = History(world), None
    with transaction.atomic():
        try:
            for step in Chance(seed).steps(history, LENGTH) if steps is None else steps:
                history.play(step)
            come_to_rest(history, Random(seed))
            connection.check_constraints()
        except AssertionError as error:
            fault = str(error)
        except Exception:
            fault = traceback.format_exc(limit=-4)
        transaction.set_rollback(True)
    clock.forget()
    world.office.lists.clear()
    return Outcome(seed, history, fault)


def reduced(world, failure):
    """Leave out runs of steps, ever shorter, for as long as the same kind of fault remains."""
    size = len(failure.history.steps)
    while size > 1:
        size = (size + 1) // 2
        for end in range(len(failure.history.steps), 0, -size):
            steps = failure.history.steps
            shorter = play(world, failure.seed, steps[: max(end - size, 0)] + steps[end:])
            if shorter.fault and shorter.kind == failure.kind:
                failure = shorter
    return failure
