"""What every page must pass."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parent / "vendor" / "axe.min.js"
GRAVE = ("serious", "critical")
# What tells one template, or one state of it, from another: all but the words and the figures.
OUTLINE = """() => [
    location.pathname.replace(/[0-9]+/g, ""),
    innerWidth,
    document.documentElement.dataset.bsTheme,
    ...new Set([...document.querySelectorAll("body *")].map((element) => [
        element.tagName,
        element.getAttribute("class"),
        element.getAttributeNames(),
        !element.textContent.trim(),
    ].join())),
].join()"""
scanned = set()


def assert_accessible(page):
    """No serious axe-core finding, and nothing that makes the whole page scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    outline = page.evaluate(OUTLINE)
    if outline in scanned:
        return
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
    scanned.add(outline)


def go_home(page, live):
    """Once all work is done. A page that follows a job reloads then, which would undo a `goto`."""
    live.wait()
    expect(page.locator("[hx-trigger]")).to_have_count(0)
    page.wait_for_load_state()
    page.goto("/")
