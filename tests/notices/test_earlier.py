"""Notices that an old system sent."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from billing.notices.models import EarlierNotice, Notice
from tests.clients import browsing, calling, every_result
from tests.notices.factories import BY_POST, notice, outcomes, run, sites_with_peaks
from tests.tariffs.pages import text_of

pytestmark = pytest.mark.django_db


def sheet(*lines):
    return SimpleUploadedFile("notices.csv", "\n".join(lines).encode())


def load(*lines, **more):
    body = {"file": sheet(*lines), "reason": "From the old system", **more}
    return calling("billing_ops").post("/api/v1/earlier-notices/", body, format="multipart").json()


def test_a_customer_whom_the_old_system_told_is_not_told_again():
    sites_with_peaks(TOLD="12", UNTOLD="12")
    lines = ("Site;Date sent;Effective date", "TOLD;21/06/2026;05/07/2026")

    assert load(*lines, dry_run=True)["loaded"] == 1 and not EarlierNotice.objects.exists()
    assert load(*lines)["still_to_move"] == ["TOLD"]
    home = calling("billing_ops").get("/api/v1/home/").json()["needs"]
    assert [need["title"][:20] for need in home if need["kind"] == "still_to_move"] == [
        "1 site still to move"
    ]
    assert load(*lines)["already_loaded"] == 1
    first = run()

    assert outcomes(first) == {"TOLD": ("told_before",), "UNTOLD": ("notice",)}
    assert [each.site.code for each in Notice.objects.all()] == ["UNTOLD"]
    assert '?outcome=told_before">1<' in browsing("auditor").get(first.get_absolute_url()).text


def test_one_that_was_loaded_by_mistake_can_be_removed():
    sites_with_peaks(A="12")
    load("site,sent_on", "A,2026-06-21")
    [loaded] = every_result(calling("auditor"), "/api/v1/earlier-notices/")

    browsing("billing_ops").post(f"/earlier-notices/{loaded['id']}/remove/", {"reason": "Not A"})

    assert outcomes(run()) == {"A": ("notice",)}


def test_the_page_previews_and_then_voids_a_letter_that_would_repeat_one():
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    ops, url = browsing("billing_ops"), "/earlier-notices/load/"

    preview = ops.post(url, {"file": sheet("site,sent_on", "A,2026-06-21"), "reason": "Late"})
    assert "will be made void" in text_of(preview) and notice("A").state == "pending"
    digest = preview.context["confirmation"].digest
    listed = ops.post(url, {"reason": "Late", "previewed": digest, "confirm": ""}, follow=True)

    assert notice("A").state == "void"
    assert "21 Jun 2026" in text_of(listed)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("NOWHERE,2026-06-21,", "there is no site"),
        ("A,2026-08-01,", "is in the future"),
        ("A,2020-01-01,", "has no customer on"),
        ("A,2026-06-21,2026-06-01", "before the notice was sent"),
    ],
)
def test_a_bad_row_refuses_the_whole_sheet(line, why):
    sites_with_peaks(A="12")

    assert why in load("site,sent_on,effective_on", "A,2026-06-20,", line)["detail"]
    assert not EarlierNotice.objects.exists()
