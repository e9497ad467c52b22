import re
from contextlib import contextmanager
from decimal import Decimal

import pytest

from larkspur.console.benchmark import charges, peers, replay, steps, validation, verification
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.core import jobs
from larkspur.runtime.errors import CannotRun
from tests.factories import in_zone


class InThisProcess(Bench):
    @contextmanager
    def workers(self, count):
        yield
        self.peak_mb["worker-bulk"] = 250

    def wait(self, job=None):
        jobs.drain()


def test_plain_sql_agrees_with_larkspur_and_a_difference_is_named(committed, tmp_path):
    in_zone("Australia/Brisbane")
    bench, population = InThisProcess(tmp_path, print), Population(3)
    steps.set_up(bench, population, replay.JULY)
    steps.make_evenings_critical(bench, replay.JULY)
    steps.deliver(bench, population.nem12(replay.JULY, tmp_path), 3 * 2 * 30 * 48)
    peers.lay_out(population, replay.JULY, tmp_path / "peers")

    answers = peers.in_postgres(tmp_path / "peers").answers

    assert len(answers) == 90
    replay.require_agreement("SQL", answers)
    *energy, peak_kw = answers["N000000002", 29]
    answers["N000000002", 29] = (*energy, peak_kw + Decimal("0.000001"))
    with pytest.raises(CannotRun, match=r"SQL differs on 1 site-days.*N000000002"):
        replay.require_agreement("SQL", answers)


@pytest.mark.full
@pytest.mark.parametrize(("scenario", "limit"), [(charges, "1.5"), (validation, "1.15")])
def test_a_ratio_is_reported_beside_its_limit(committed, tmp_path, scenario, limit):
    in_zone("Australia/Brisbane")
    report = []

    scenario.run(InThisProcess(tmp_path, report.append), Population(2), runs=1)

    assert re.search(rf"\d\.\d\d × +(within|OVER) {limit} ×$", report[-1])


@pytest.mark.full
def test_verifying_in_too_much_memory_fails_the_benchmark(committed, tmp_path, monkeypatch):
    in_zone("Australia/Brisbane")
    monkeypatch.setattr(verification, "MOST_MB", 249)
    report = []

    with pytest.raises(CannotRun, match="more than 249 MB"):
        verification.run(InThisProcess(tmp_path, report.append), Population(3))

    assert report[1].startswith("Verifying 90 revisions")
