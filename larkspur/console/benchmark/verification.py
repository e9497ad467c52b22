"""The memory that `verify` needs at its worst: a site whose meter points came one to a file.

Each file adds a revision of every day, which cites all the meter points before it.
"""

from larkspur.console.benchmark import steps
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.console.benchmark.replay import JULY
from larkspur.core.models import Job
from larkspur.runtime.errors import CannotRun
from replays.operations import verification

MOST_MB = 300


def run(bench: Bench, size: Population) -> None:
    channels = tuple(f"E{number}" for number in range(size.size))
    bench.write(f"One site of {len(channels):,} meter points, each in a file of 30 days\n")
    with bench.workers(2):
        steps.set_up(bench, Population(1, channels), JULY)
        for channel in channels:
            one = Population(1, (channel,))
            steps.deliver(bench, one.nem12(JULY, bench.folder), one.half_hours(JULY))
    bench.peak_mb.clear()
    with bench.workers(1):
        seconds = bench.timed(lambda: verification.verify(by=None))
    found = Job.objects.filter(kind="replays.verify").latest("id").result
    bench.say(f"Verifying {found['revisions']:,} revisions", f"{seconds:.1f} s")
    bench.say_memory()
    if found["count"]:
        raise CannotRun(f"It found {found['count']:,} differences. {found['differences'][0]}")
    if max(bench.peak_mb.values()) > MOST_MB:
        raise CannotRun(f"Verifying took more than {MOST_MB} MB.")
