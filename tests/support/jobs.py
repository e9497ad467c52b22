"""A kind of job that tests can hold up. Workers load it through the tests' settings."""

import time
from pathlib import Path

from larkspur.core import activity
from larkspur.core.jobs import Batch, JobKind


def begin(job):
    return [Batch({"number": number}) for number in range(job.args["batches"])]


def run(job, number):
    """Writes its row, says that it has, and commits only once the gate is open."""
    activity.log("test.counted", str(number), by=None)
    gate = Path(job.args["gate"])
    (gate / f"reached-{number}").touch()
    while not (gate / "open").exists():
        time.sleep(0.05)


GATED = JobKind("test.gated", "Count to {batches}", begin, run)
