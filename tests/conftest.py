"""Seeds Hypothesis, and loads the fixtures."""

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SUPPORT = ("databases", "processes", "browser", "commands", "incident")
pytest_plugins = [f"tests.support.{name}" for name in SUPPORT]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a story go to one process, so that it is played only once."""
    for item in items:
        if item.get_closest_marker("starts_from"):
            item.add_marker(pytest.mark.xdist_group("incident"))
        elif "story" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("story"))
