"""Why a file can't be read."""

from typing import ClassVar

from larkspur.core.refusals import Refusal

_LONGEST_QUOTE = 40


def quoted(value: str) -> str:
    """Return a piece of the file, made short and printable for a message."""
    return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "…")


class UnreadableFile(Refusal):
    """`setting` names the option that would settle it, where one would."""

    code = "unreadable_file"
    message = "The file can't be read: {cause}."
    field = "file"
    setting: ClassVar[str] = ""

    @classmethod
    def setting_for(cls, code: str) -> str:
        """Return the setting of the refusal with this code, for one that was stored."""
        if cls.code == code:
            return cls.setting
        return max((kind.setting_for(code) for kind in cls.__subclasses__()), default="")

    @property
    def line(self) -> int | None:
        return self.facts.get("line")


class EmptyFile(UnreadableFile):
    code = "empty_file"
    message = "The file is empty, so there is nothing to import."


class FileTooLarge(UnreadableFile):
    code = "file_too_large"
    message = "{what} is larger than the limit of {limit}. Split it into smaller files."


class BadArchive(UnreadableFile):
    code = "bad_archive"
    message = "The zip or xlsx file can't be read: {cause}."


class WrongFormat(UnreadableFile):
    code = "wrong_format"
    message = "The file is {name}, which Larkspur doesn't read. Save or request it as CSV or xlsx."


class LineTooLong(UnreadableFile):
    code = "line_too_long"
    message = "Line {line} is longer than the limit of {limit:,} characters."


class WrongEncoding(UnreadableFile):
    code = "wrong_encoding"
    message = (
        "Line {line} is not {encoding} text. Save the file as CSV in that encoding or as xlsx, "
        "or set the source's encoding to the file's (often windows-1252 or utf-16)."
    )
    setting = "encoding"


class UnknownEncoding(UnreadableFile):
    code = "unknown_encoding"
    message = "There is no text encoding named {encoding}. The usual one is utf-8."
    setting = "encoding"


class NotText(UnreadableFile):
    code = "not_text"
    message = (
        "Line {line} holds a NUL byte, so the file is damaged or is not text. "
        "If it is UTF-16, set the source's encoding to that."
    )
    setting = "encoding"


class BadRow(UnreadableFile):
    code = "bad_row"
    message = "Line {line}: {cause}."


class UnknownColumns(UnreadableFile):
    code = "unknown_columns"
    message = (
        "No column was found for {missing}. Line {line} has the headers {found}. "
        "Rename them, or map the columns."
    )
    setting = "columns"


class AmbiguousColumns(UnknownColumns):
    message = (
        "Line {line}: both {first} and {second} could be the column {name}. "
        "Rename or remove one, or map the columns."
    )


class BadValue(UnreadableFile):
    code = "bad_value"
    message = "Line {line}, column {column}: {cause}."


class AmbiguousDate(BadValue):
    code = "ambiguous_date"
    message = (
        "Line {line}, column {column}: {cause} reads both day first and month first, and no other "
        "date settles it. Set the source's date order, or write dates as YYYY-MM-DD."
    )
    setting = "date_order"


class AmbiguousNumber(BadValue):
    code = "ambiguous_number"
    message = (
        "Line {line}, column {column}: the mark in {cause} may set off decimals or thousands, and "
        "no other number settles it. Set the source's decimal mark, or save the file as xlsx."
    )
    setting = "decimal_mark"


class AmbiguousTime(BadValue):
    code = "ambiguous_time"
    message = (
        "Line {line}, column {column}: {cause} comes twice in {zone}, as the clocks go back, and "
        "the order of the rows doesn't say which is meant. Write the stamps with offsets or, if "
        "they ignore clock changes, set the source's time zone to their own fixed offset, "
        "written like +10:00."
    )
    setting = "time_zone"


class SkippedTime(BadValue):
    code = "skipped_time"
    message = (
        "Line {line}, column {column}: {cause} doesn't exist in {zone}, as the clocks go forward. "
        "If the stamps ignore clock changes, set the source's time zone to their own fixed offset, "
        "written like +10:00."
    )
    setting = "time_zone"


class Unparsed(Exception):
    """A fault in one value, raised where its line and column aren't known."""

    def __init__(self, cause: str, refusal: type[BadValue] = BadValue, **facts: object) -> None:
        super().__init__(cause)
        self.cause, self.refusal, self.facts = cause, refusal, facts

    def at(self, line: int, column: str) -> BadValue:
        if not column.isprintable() or len(column) > _LONGEST_QUOTE:
            column = quoted(column)
        facts: dict = {"line": int(line), "column": column, "cause": self.cause, **self.facts}
        return self.refusal(**facts)
