"""The steps of a history. Each tells the story, then Larkspur, then the calculator.

A step that no longer makes sense, because a shorter history left out another, does nothing.
"""

from tests.stories.corrections.steps.adjustments import Adjustments
from tests.stories.corrections.steps.billing import Billing
from tests.stories.corrections.steps.manifests import Manifests
from tests.stories.corrections.steps.metering import Metering
from tests.stories.corrections.steps.reference_data import ReferenceData


class History(ReferenceData, Metering, Manifests, Billing, Adjustments):
    """A story that can take every kind of step."""
