"""The retailer's details, and the layout that prints them."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pypdf import PdfReader

from larkspur.core.documents import archive, content
from larkspur.core.documents.content import Content
from larkspur.core.documents.models import Retailer
from larkspur.core.installation import UnsupportedCurrency, install
from larkspur.core.models import Installation
from tests.clients import browsing, calling, pdf_text

pytestmark = pytest.mark.django_db
LETTER = Content("A letter", [content.how_to_pay("R-1"), content.contacts(), content.message()])
TYPED = {"name": "Banksia Power", "tax_name": "GST", "payment_days": 14, "faults": "13 20 80"}


def logo():
    Image.new("RGB", (3000, 800), "teal").save(file := BytesIO(), "JPEG")
    return SimpleUploadedFile("logo.jpg", file.getvalue())


def pictures(pdf):
    return [each.image.size for each in PdfReader(BytesIO(pdf)).pages[0].images]


def test_the_settings_are_the_defaults_and_a_change_reaches_only_later_documents(settings):
    settings.LARKSPUR_RETAILER_NAME = "From the environment"
    archive.freeze("letter", {1: LETTER})
    first = archive.pdf("letter", 1)

    browsing("admin").post("/retailer/", TYPED | {"logo": logo(), "how_to_pay": "By <b>transfer"})
    archive.freeze("letter", {2: LETTER})
    second = archive.pdf("letter", 2)
    calling("admin").patch("/api/v1/retailer/", {"remove_logo": True, "faults": ""})

    assert (archive.pdf("letter", 1), archive.pdf("letter", 2)) == (first, second)
    assert "From the environment" in pdf_text(first) and "Need help?" not in pdf_text(first)
    assert "By <b>transfer" in pdf_text(second)
    assert "Faults and emergencies 13 20 80" in pdf_text(second)
    assert (pictures(second), pictures(archive.draw(LETTER))) == ([(720, 192)], [])
    now = calling("auditor").get("/api/v1/retailer/").json()
    assert (now["name"], now["payment_days"], now["faults"]) == ("Banksia Power", 14, "")


def test_a_preview_shows_what_was_typed_and_saves_nothing():
    preview = browsing("admin").post("/retailer/", TYPED | {"logo": logo(), "preview": ""})

    pdf = preview.getvalue()
    assert "Banksia Power" in pdf_text(pdf) and pictures(pdf)
    assert not Retailer.objects.exists()


def test_a_logo_that_is_no_picture_is_refused_beside_its_field():
    page = browsing("admin").post("/retailer/", TYPED | {"logo": SimpleUploadedFile("a", b"<svg>")})

    assert list(page.context["form"].errors) == ["logo"]
    assert not Retailer.objects.exists()


@pytest.mark.parametrize(
    ("name", "font"),
    [
        ("王小明", "WenQuanYi"),
        ("김민준", "WenQuanYi"),
        ("さくら", "WenQuanYi"),
        ("प्रिया शर्मा", "Devanagari"),
        ("สมชาย", "Thai"),
        ("அருண்", "Tamil"),
    ],
)
def test_a_name_is_printed_in_a_font_that_has_its_script(name, font):
    pdf = archive.draw(Content("A letter", [], to=[name]))

    fonts = PdfReader(BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    assert any(font in each.get_object()["/BaseFont"] for each in fonts)
    assert name in pdf_text(pdf) or font != "WenQuanYi"


def test_a_currency_without_hundredths_is_refused_at_set_up(settings, monkeypatch):
    settings.LARKSPUR_CURRENCY = "JPY"
    assert install(None, "UTC").currency == "AUD"  # It is read only when the database is created.
    monkeypatch.setattr(Installation.objects, "exists", lambda: False)

    with pytest.raises(UnsupportedCurrency, match="JPY"):
        install(None, "UTC")
