from decimal import Decimal

import pytest

from larkspur.console.benchmark import peers, replay, steps
from larkspur.console.benchmark.bench import Bench
from larkspur.console.benchmark.population import Population
from larkspur.core import jobs
from larkspur.runtime.errors import CannotRun
from tests.factories import in_zone


class InThisProcess(Bench):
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
