import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from larkspur.core.models import Activity
from tests.clients import browsing

TYPED = {"last_day": "2026-06-08", "reason": "A new year"}


@pytest.fixture
def tariff():
    return browsing("tariff")


def preview(client, content=b"a\nb\n", **typed):
    return client.post("/sheet/", TYPED | typed | {"file": SimpleUploadedFile("s.csv", content)})


def confirm(client, previewed, url="/sheet/", **typed):
    digest = previewed.context["confirmation"].digest
    return client.post(url, TYPED | typed | {"previewed": digest, "confirm": ""})


def loaded():
    return list(Activity.objects.filter(action="sheet.loaded").values_list("text", flat=True))


def test_consequences_come_first_and_the_file_need_not_be_chosen_again(tariff):
    previewed = preview(tariff)
    assert "This will record 2 lines for 8 Jun 2026." in previewed.text
    assert loaded() == []

    assert confirm(tariff, previewed).status_code == 302
    assert loaded() == ["2026-06-08 b'a\\nb\\n'"]


def test_input_changed_after_the_preview_is_previewed_again(tariff):
    again = confirm(tariff, preview(tariff), last_day="2026-06-09")
    other_file = confirm(tariff, preview(tariff), file=SimpleUploadedFile("s.csv", b"c\n"))

    assert "2 lines for 9 Jun 2026." in again.text
    assert "1 lines for 8 Jun 2026." in other_file.text
    assert loaded() == []


def test_the_preview_cannot_be_skipped(tariff):
    assert preview(tariff, confirm="").status_code == 200
    assert loaded() == []


def test_a_kept_file_is_only_its_own_users(tariff):
    answer = confirm(browsing("tariff", name="second-tariff"), preview(tariff))

    assert answer.context["form"].errors == {"file": ["This field is required."]}


def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(tariff):
    page = preview(tariff, last_day="2025-06-08")

    assert page.context["form"].errors == {
        "last_day": ["The last day, 2025-06-08, is before the first, 2026-01-01."]
    }
    assert 'value="2025-06-08"' in page.text and "A new year" in page.text


def test_a_refusal_by_line_stands_above_the_form(tariff):
    page = confirm(tariff, preview(tariff, reason="busy"), reason="busy")

    assert page.context["form"].errors == {"__all__": ["Not now.", "line 3: No such class."]}


def test_a_nul_byte_is_a_fault_of_its_field(tariff):
    assert list(preview(tariff, reason="a\0").context["form"].errors) == ["reason"]


def test_a_link_fills_in_the_form(tariff):
    assert 'value="2026-07-01"' in tariff.get("/sheet/?last_day=2026-07-01").text


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/jobs/", "/jobs/"), ("//example.org/", "/"), ("https://example.org/", "/"), ("jobs", "/")],
)
def test_next_leads_only_to_this_site(tariff, wanted, reached):
    assert confirm(tariff, preview(tariff), f"/sheet/?next={wanted}").url == reached


def test_another_role_is_told_who_can():
    analyst = browsing("analyst")

    for page in analyst.get("/sheet/"), preview(analyst):
        assert page.status_code == 403
        assert "It needs: tariff staff." in page.text
