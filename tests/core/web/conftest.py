import pytest

from tests.core import sample


@pytest.fixture(autouse=True)
def _sample_app(db, settings):
    sample.install(settings)
