"""What every step shares: the office, the calculator, and the story so far."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

from tests.stories.corrections.world import TODAYS
from tests.stories.office import Refused

WHY = {"reason": "An ordinary correction"}


@dataclass(eq=False)
class Step:
    """`action` names a method of `History`."""

    action: str
    details: dict = field(default_factory=dict)


def spoken(day):
    return f"{day.day} {day:%B}"


def days_of(record):
    return date.fromisoformat(record["first_day"]), date.fromisoformat(record["last_day"])


class Story:
    def __init__(self, start):
        self.office, self.calculator = start.office, start.calculator()
        self.entries = self.calculator.entries
        self.today = TODAYS[0]
        self.steps, self.story = [], []
        self.entered = {}  # By step.
        self.previewed = {}  # The entries as they stood, by manifest.
        self.delivered, self.last_delivery = {}, None  # The id and the story's line, by step.
        self.adjusted, self.unapproved = {}, {}  # By step, and by id.
        self.once_owed = set()  # Adjustments' ids and days.
        self.cycle_of = {}  # The site, by the step that changed its cycle.
        self.months_run, self.accepted_a_finding = set(), False

    def play(self, step):
        self.steps.append(step)
        getattr(self, step.action)(**step.details)
        self.calculator.close_what_can_be()
        self.once_owed |= self.calculator.adjustments_owed()

    def tell(self, sentence):
        self.story.append(sentence)

    def supplied(self, site, day):
        return bool(self.entries.on(site, "plan", day))

    def known(self, site):
        return bool(self.entries.days(site, "plan"))

    @contextmanager
    def unless(self, *codes):
        try:
            yield
        except Refused as refusal:
            if refusal.code not in codes:
                raise
            self.story[-1] += f" (refused: {refusal.code})"
