"""The records of a JSON batch, one at a time, so that the batch is never in memory whole."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from billing.metering.formats.refusals import BadJson
from larkspur.core.tables.uploads import LONGEST_LINE

_OPENING = re.compile(r'\s*+(?:\{\s*["}]|\[\s*(?:[\[\]{"]|\d+\s*[,\]]|null|$))')
_SPACE = re.compile(r"\s*")


@dataclass(frozen=True, slots=True)
class Number:
    """A number as it was written, so that no float ever holds it."""

    text: str


DECODER = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=Number)


def looks_like_json(opening: str) -> bool:
    return _OPENING.match(opening) is not None


class JsonBatch:
    """A list of reads, an object with such a list as "reads", or reads one after another.

    `envelope` holds the other keys of such an object, once `records` is exhausted.
    """

    def __init__(self, pieces: Iterator[str]) -> None:
        self.envelope: dict[str, Any] = {}
        self._pieces, self._text, self._at, self._line = pieces, "", 0, 1

    def records(self) -> Iterator[Any]:
        if self._peek() == "[":
            yield from self._list()
        else:
            yield from self._object()
        if self._peek():
            raise self._refusal("more text follows the end of the batch")

    def _list(self) -> Iterator[Any]:
        for _ in self._members("[", "]"):
            yield self._value()

    def _object(self) -> Iterator[Any]:
        has_reads = False
        for _ in self._members("{", "}"):
            key = self._value()
            self._expect(":")
            if isinstance(key, str) and key.lower() == "reads":
                has_reads = True
                yield from self._list()
            elif isinstance(key, str) and len(self.envelope) < 100:
                self.envelope[key] = self._value()
            else:
                raise self._refusal('expected "reads" and a few other names')
        if not has_reads:
            first, self.envelope = self.envelope, {}
            yield first
            while self._peek():
                yield self._value()

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self._peek() == closing:
            self._at += 1
            return
        yield
        while self._expect("," + closing) == ",":
            yield

    def _value(self) -> Any:
        self._peek()
        start = self._at
        try:
            value, self._at = DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            self._at = error.pos
            if error.pos - start < LONGEST_LINE:
                raise self._refusal(error.msg.lower().removesuffix(" at")) from None
        except RecursionError:
            raise self._refusal("it is nested too deeply") from None
        if self._at - start >= LONGEST_LINE:
            raise self._refusal(f"one read is longer than the limit of {LONGEST_LINE:,} characters")
        return value

    def _expect(self, marks: str) -> str:
        mark = self._peek()
        if not mark or mark not in marks:
            ended = "" if mark else ", but the text ends"
            raise self._refusal(f"expected {' or '.join(map(repr, marks))}{ended}")
        self._at += 1
        return mark

    def _peek(self) -> str:
        """Return the next character that isn't a space.

        Enough text then follows it for one read.
        """
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if (
                len(self._text) - self._at > LONGEST_LINE
                or (piece := next(self._pieces, None)) is None
            ):
                return self._text[self._at : self._at + 1]
            self._line += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + piece, 0

    def _refusal(self, cause: str) -> BadJson:
        return BadJson(line=self._line + self._text.count("\n", 0, self._at), cause=cause)
