import hashlib
from io import BytesIO

from pypdf import PdfReader

from larkspur.core import documents
from larkspur.core.documents import archive, content
from larkspur.core.documents.letterhead import Letterhead

HOSTILE = '<b>Zoë</b> &amp; <img src="logo.png"/> Ωmega'
SECOND_LAYOUT = "9fca54df245e56aa5113e9cecd903f7f52c639f2be53840441e395a5888416a5"


def letter(rows=1):
    lines = [[HOSTILE, f"{n}.50"] for n in range(rows)]
    blocks = [
        documents.note(HOSTILE),
        documents.facts([("Name", HOSTILE)]),
        documents.table(["What", "AUD"], lines, widths=[4, 1], figures=[1], totals=[["Sum", "9"]]),
    ]
    return documents.render("A letter", blocks, to=[HOSTILE], reference=["No. 1"])


def pages(pdf):
    return [page.extract_text() for page in PdfReader(BytesIO(pdf)).pages]


def test_text_stays_text_under_the_retailers_letterhead(db, settings):
    settings.LARKSPUR_RETAILER_NAME = "Example Power"

    [page] = pages(letter())

    assert page.count(HOSTILE) == 4 and "Example Power" in page and "sandbox" in page


def test_the_same_content_gives_the_same_bytes(db):
    assert letter() == letter() != letter(2)


def test_a_long_table_repeats_its_header_and_a_long_cell_runs_on(db):
    assert all("What" in page for page in pages(letter(80)))
    long = documents.render("A letter", [documents.facts([("Reason", "word\n" * 200)])])
    assert "".join(pages(long)).count("word") == 200


def test_a_frozen_document_keeps_its_first_words_and_letterhead(db, settings):
    parts = [
        content.note(HOSTILE),
        content.facts([("Name", HOSTILE)]),
        content.table(
            ["What", "AUD"], [[HOSTILE, "0.50"]], widths=[4, 1], figures=[1], totals=[["Sum", 9]]
        ),
    ]
    words, first_layout = content.Content("A letter", parts, [HOSTILE], ["No. 1"]), letter()
    as_issued = archive.draw(words)
    archive.freeze("letter", {1: words})
    archive.freeze("old", {1: words}, letterhead=archive.letterhead_at_upgrade())

    settings.LARKSPUR_RETAILER_NAME, settings.LARKSPUR_RETAILER_DETAILS = "Renamed", ["ABN 2"]
    archive.freeze("letter", dict.fromkeys([1, 2], content.Content("Reworded", [])))

    assert (archive.pdf("letter", 1), archive.pdf("old", 1)) == (as_issued, first_layout)
    assert all(words in pages(archive.pdf("letter", 2))[0] for words in ("Renamed", "ABN 2"))
    assert archive.pdf("letter", 3) is None


def test_the_second_layout_never_changes():
    """Issued documents are drawn with it on demand. A new look needs a new layout."""
    pairs = [("Meter", "41"), ("Plan", "Home")]
    parts = [
        content.amount("Amount due", "12.34 AUD", "by 25 Jul 2026", pairs),
        *(content.note("A note"), content.how_to_pay("C-1"), content.contacts()),
        *(content.new_page(), content.title("A title"), content.heading("A heading")),
        content.table(["What", "AUD"], [["Use\nAt night", "1.00"]], widths=[4, 1], figures=[1]),
        *(
            content.totals(pairs),
            content.facts(pairs),
            content.text("Text"),
            content.small("Small"),
        ),
        content.together([content.figures(pairs), content.message()]),
        content.usage_chart({0: "1 Jun"}, [3.5, 4, 2], [1], 3.2),
    ]
    sender = Letterhead("Power", ["ABN 1"], False, 2, None, "By card", [["Faults", "13"]], "Hello")

    drawn = archive.draw(content.Content("Tax invoice 1", parts, ["王小明"]), letterhead=sender)

    assert hashlib.sha256(drawn).hexdigest() == SECOND_LAYOUT
