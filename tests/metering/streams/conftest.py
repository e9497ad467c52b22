import pytest

from tests.factories import at
from tests.metering.streams.kafka import Cluster
from tests.rating.factories import source
from tests.tariffs.factories import flex, site


@pytest.fixture
def cluster():
    return Cluster()


@pytest.fixture
def gridpost(db):
    at("2026-06-09T01:00")
    flex()
    site("A")
    return source()
