"""The tests' settings, for workers and a timer that live in the unkind world of `mischief`."""

from tests.support.settings import *  # noqa: F403

CELERY_IMPORTS = [*CELERY_IMPORTS, "larkspur.console.schedule.tasks", "tests.faults.mischief"]  # noqa: F405
