import io

import pytest

from larkspur.core.tables import BadValue, Column, UnreadableFile, read_table
from tests.core.tables.files import workbook, zipped

COLUMNS = [Column("site"), Column("note", required=False)]


def table_of(text):
    return read_table(io.BytesIO(text.encode()), COLUMNS)


def test_columns_that_were_not_asked_for_are_named_as_the_file_spells_them():
    with table_of("Sites\nSite;Import_Export;;Note;\nA;export;7;hello;\n") as table:
        assert table.ignored_columns == ["Import_Export", "column 3 (no header)"]
        assert table.columns_other_than(["site"])[-1] == "Note"


@pytest.mark.parametrize("code", ["1.20001E+12", "1,20001E+12", "1.2e+12", "1E+12", "1.20001E12"])
def test_a_code_that_a_spreadsheet_rounded_is_refused(code):
    with table_of(f"site;note\n{code};x\n") as table, pytest.raises(BadValue) as caught:
        next(table.rows()).code("site")
    assert "Line 2, column site: a spreadsheet has rounded the code" in caught.value.detail


@pytest.mark.parametrize("code", ["1200012345678", "1E12", "4102E1", "1.2-E1", ""])
def test_other_codes_pass(code):
    with table_of(f"site;note\n{code};x\n") as table:
        assert next(table.rows()).code("site") == code


@pytest.mark.parametrize("number", [541448820012345678.0, 1234567890123450])
def test_a_workbooks_number_of_over_15_digits_is_a_rounded_code(number):
    file = io.BytesIO(workbook([["site"], [123456789012345], [number]]))

    with read_table(file, COLUMNS) as table:
        whole, rounded = table.rows()
        assert whole.code("site") == "123456789012345"
        with pytest.raises(BadValue, match="a spreadsheet has rounded the code"):
            rounded.code("site")


def test_a_sheet_in_libreoffices_own_format_is_refused_by_name():
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": "<a/>"}

    with pytest.raises(UnreadableFile, match=r"\(\.ods\).*xlsx"):
        read_table(io.BytesIO(zipped(parts)), COLUMNS).__enter__()
