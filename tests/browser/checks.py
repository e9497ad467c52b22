"""What every page must pass."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parent / "vendor" / "axe.min.js"
GRAVE = ("serious", "critical")


def assert_accessible(page):
    """No serious axe-core finding, and nothing that makes the whole page scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")[
        "violations"
    ]
    findings = [
        f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
        if node["impact"] in GRAVE
    ]
    assert not findings, "\n".join([page.url, *findings])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def go_home(page, live):
    """Once all work is done. A page that follows a job reloads then, which would undo a `goto`."""
    live.wait()
    expect(page.locator("[hx-trigger]")).to_have_count(0)
    page.wait_for_load_state()
    page.goto("/")
