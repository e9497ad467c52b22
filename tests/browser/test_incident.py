"""Each role plays its part of the incident, led by the demo's guide, on a small population."""

import re

import pytest
from playwright.sync_api import expect

from larkspur.console.demo import people, queries
from larkspur.runtime import demo
from tests.browser.checks import assert_accessible, go_home
from tests.stories.incident import BAKERY, Office

pytestmark = [pytest.mark.full, pytest.mark.starts_from("twentieth_of_july")]
KEEP, RESTATE, UNDO = "Keep June's meaning", "Or restate it", "Then think better of it"
office = Office()


@pytest.fixture
def worker_env():
    return {demo.FLAG: "1"}


class Player:
    def __init__(self, page, live, name):
        self.page, self.live = page, live
        page.goto("/")
        page.locator("[name=login]").fill(name)
        page.locator("[name=password]").fill(people.password())
        self.press("Sign in")

    def press(self, name, within=None):
        place = within or self.page.get_by_role("main")
        control = place.get_by_role("button", name=name, exact=True)
        with self.page.expect_navigation():
            control.or_(place.get_by_role("link", name=name, exact=True)).first.click()

    def chapter(self, title):
        go_home(self.page, self.live)
        return self.page.get_by_role("region", name=title)

    def take_step(self, chapter, step, *, as_):
        self.press(step, self.chapter(chapter))
        expect(self.page.get_by_label(f"Menu of {as_}")).to_be_visible()

    def preview(self, mode, horizon):
        for choice in (mode, horizon):
            self.page.get_by_role("radio", name=re.compile(f"^{choice}")).check()
        self.press("Preview")

    def sign(self, *boundaries):
        self.press("Sign")
        for boundary in boundaries:
            self.page.get_by_label(f"{boundary}, owned by").check()
        self.press("Sign")

    def move_the_clock(self, chapter):
        self.take_step(chapter, "Move the clock", as_="admin")
        self.press("Preview")
        self.press("Move the clock")

    def search(self, text):
        self.page.keyboard.press("/")
        self.page.keyboard.type(text)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")

    def sees(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text)
        assert_accessible(self.page)


def test_june_keeps_its_meaning_and_the_other_pipeline_is_audited(page, live):
    player = Player(page, live, "tariff")
    player.sees("Nothing needs you now")
    player.press("made 8 June a flex day")
    player.sees("from shoulder to critical peak")

    player.take_step(KEEP, "Decline the flex day", as_="analyst")
    page.get_by_label("Reason").fill("June stays as it was rated")
    player.press("Cancel the manifest")
    player.take_step(KEEP, "Release the parked reads", as_="analyst")
    player.preview("REPRODUCE", "As rated")
    player.take_step(KEEP, "Sign the manifest", as_="analyst")
    player.sign("INVOICE", "MARKET")
    player.move_the_clock(KEEP)

    expect(player.chapter(KEEP).get_by_role("link", name="8 notices")).to_be_visible()
    player.sees("You chose the other ending")
    assert office.notices() == {("sent", "2026-08-04"): 8}
    assert office.flex_day()["peak_kw"] == "18.02"

    with page.expect_download() as export:
        page.get_by_role("link", name="Download the export").click()
    player.take_step("What Larkspur can't produce", "Audit the export", as_="analyst")
    page.get_by_label("File", exact=True).set_input_files(export.value.path())
    player.press("Run the audit")
    player.chapter("What Larkspur can't produce").get_by_role("link", name="41 sites").click()
    expect(page.get_by_role("row", name="Above only through the change")).to_contain_text("33")


def test_two_people_restate_june_the_bakery_rings_and_they_think_better_of_it(page, live):
    player = Player(page, live, "analyst")
    deadlines = page.get_by_role("region", name="Deadlines").get_by_role("listitem")
    expect(deadlines.filter(has_text="Tomorrow")).to_contain_text("Parked reads of delivery")
    player.take_step(RESTATE, "Release the parked reads", as_="analyst")
    player.preview("RESTATE", "As known now")
    player.take_step(RESTATE, "Sign the manifest", as_="analyst")
    player.sees("Past finality: it crosses INVOICE and MARKET")
    player.sign("INVOICE", "MARKET")
    player.take_step(RESTATE, "Countersign the manifest", as_="billing_lead")
    player.sign("INVOICE", "MARKET")
    player.move_the_clock(RESTATE)
    expect(player.chapter(RESTATE).get_by_role("link", name="50 notices")).to_be_visible()
    assert office.notices() == {("sent", "2026-08-04"): 50}

    page.get_by_label("Switch role").click()
    player.press("Billing ops", page.get_by_role("banner"))
    player.search("mp-88120")
    timeline = page.get_by_role("region", name="Timeline")
    expect(timeline).to_contain_text("the site moves to DEMAND on 4 Aug 2026")
    player.sees("Above the threshold")

    player.take_step(UNDO, "Restate 8 June back", as_="analyst")
    page.get_by_label("Earlier horizon").fill(str(queries.demo().original_horizon))
    player.preview("RESTATE", "As known earlier")
    for verb, name in (("Sign", "analyst"), ("Countersign", "billing_lead")):
        player.take_step(UNDO, f"{verb} the manifest", as_=name)
        player.sign("INVOICE", "MARKET", "NOTICE")
    for verb, name in (("Sign", "analyst"), ("Countersign", "billing_lead")):
        player.take_step(UNDO, f"{verb} the retraction", as_=name)
        player.sign()

    page.set_viewport_size({"width": 375, "height": 740})
    page.emulate_media(color_scheme="dark")
    expect(player.chapter(UNDO).get_by_role("link", name="42 notices")).to_be_visible()
    assert office.notices() == {("sent", "2026-08-04"): 8, ("retracted", "2026-08-04"): 42}
    assert office.plan(BAKERY, "2026-08-04") == "FLEX"
    page.get_by_label("Switch role").click()
    assert_accessible(page)
    player.press("Auditor", page.get_by_role("banner"))
    player.search(BAKERY)
    player.sees("became retracted")
    heading = page.locator(".shell-heading")
    expect(heading.get_by_role("button", disabled=True)).to_have_count(4)
    expect(heading.locator("small:not(.visually-hidden)")).to_have_count(1)
