from io import BytesIO

from pypdf import PdfReader

from larkspur.core import documents

HOSTILE = '<b>Zoë</b> &amp; <img src="logo.png"/> Ωmega'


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
