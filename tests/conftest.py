"""Seeds Hypothesis, loads the fixtures, and chooses which tests run, and where."""

from collections import Counter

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
        full = set(only_with_full(items))
        config.hook.pytest_deselected(items=[item for item in items if item in full])
        items[:] = [item for item in items if item not in full]
    for item in items:
        if item.get_closest_marker("starts_from"):
            item.add_marker(pytest.mark.xdist_group("incident"))
        elif "story" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("story"))


def pytest_report_header(config):
    return None if config.getoption("--full") else "Add --full for the sweeps and long rehearsals."


def only_with_full(items):
    """A module marked `full(after=3)` keeps its first three tests among the usual ones."""
    seen = Counter()
    for item in items:
        seen[item.path] += 1
        marks = item.iter_markers("full")
        if any(seen[item.path] > mark.kwargs.get("after", 0) for mark in marks):
            yield item
