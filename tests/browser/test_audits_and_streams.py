import pytest
from playwright.sync_api import expect

from billing.metering.streams.formats import Message
from billing.metering.streams.operations import store
from tests.audits.test_audits import BAKERY, HEADER
from tests.browser.checks import assert_accessible
from tests.factories import at
from tests.metering.streams.kafka import TOPIC, read
from tests.rating.factories import source
from tests.tariffs.factories import exception, flex

pytestmark = pytest.mark.full


def test_an_analyst_audits_an_export_and_finds_a_bad_message(page, sign_in, tmp_path):
    at("2026-06-19T09:00")
    flex()
    exception()
    export = tmp_path / "rated.csv"
    export.write_text("\n".join([HEADER, *BAKERY]))
    sign_in("analyst")

    page.goto("/audits/")
    page.get_by_role("link", name="Audit an export").click()
    page.get_by_label("File", exact=True).set_input_files(export)
    page.get_by_label("Plan", exact=True).select_option("FLEX")
    page.get_by_label("Original horizon").fill("3")
    page.get_by_label("Current horizon").fill("4")
    assert_accessible(page)
    page.get_by_role("button", name="Run the audit").click()
    group = page.get_by_role("link", name="Above only through the change")
    group.wait_for()
    assert_accessible(page)
    group.click()
    assert_accessible(page)
    page.get_by_role("link", name="SITE-4471").click()
    expect(page.get_by_role("row", name="SITE-4471")).to_contain_text("28.082")
    assert_accessible(page)

    values = [read("08:00", 1), read("08:15", 1), b"<garbled"]
    store(source(), TOPIC, [Message(0, n, b"A-M", value) for n, value in enumerate(values)])
    page.get_by_role("link", name="Streams").click()
    assert_accessible(page)
    page.get_by_role("link", name="Bad messages").click()
    expect(page.get_by_role("row", name="<garbled")).to_contain_text("JSON can't be read")
    assert_accessible(page)
