"""Seeds Hypothesis, loads the fixtures, and chooses which tests run, and where."""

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


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the tests marked `full`")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Tests that share a story go to one process, so that it is played only once."""
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if is_full(item)])
        items[:] = [item for item in items if not is_full(item)]
    for item in items:
        if item.get_closest_marker("starts_from"):
            item.add_marker(pytest.mark.xdist_group("incident"))
        elif "story" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("story"))


def pytest_report_header(config):
    return None if config.getoption("--full") else "Add --full for the sweeps and long rehearsals."


def is_full(item):
    return item.get_closest_marker("full") is not None
