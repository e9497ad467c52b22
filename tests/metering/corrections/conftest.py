"""One site in Brisbane, whose stored figures are verified after each test."""

import pytest

from larkspur.core import jobs
from tests.factories import at, in_zone
from tests.metering.corrections.factories import METER
from tests.replays.factories import differences
from tests.tariffs.factories import flex, site


@pytest.fixture(autouse=True)
def home(db):
    in_zone("Australia/Brisbane")
    at("2026-07-01T01:00+10:00")
    flex()
    site("HOME", [METER], first_day="2026-06-15")
    yield
    jobs.drain()
    assert differences() == []


@pytest.fixture
def sample(request):
    return lambda name: (request.config.rootpath / "tests" / "inputs" / name).read_bytes()
