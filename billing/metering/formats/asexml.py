"""NEM12 inside aseXML, the envelope in which the Australian market carries it."""

from collections.abc import Iterator
from xml.parsers import expat

from larkspur.core.tables.refusals import UnreadableFile, WrongFormat
from larkspur.core.tables.uploads import Upload, require_short_lines

_ELEMENT = "CSVIntervalData"


def nem12_chunks(upload: Upload) -> Iterator[tuple[int, str]]:
    """Yield runs of the NEM12 lines in the envelope, each with the number of its first."""
    envelope = _Envelope()
    for piece in upload.text():
        yield from envelope.feed(piece)
    yield from envelope.feed("", last=True)
    if not envelope.has_data:
        raise WrongFormat(name="XML with no NEM12 data in it")


class _Envelope:
    def __init__(self) -> None:
        self.has_data = self._is_inside = False
        self._line, self._texts = 1, list[str]()
        self._ready: list[tuple[int, str]] = []
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype

    def feed(self, piece: str, *, last: bool = False) -> list[tuple[int, str]]:
        try:
            self._parser.Parse(piece, last)
        except expat.ExpatError as error:
            raise UnreadableFile(cause=f"it is XML, and is damaged ({error})") from None
        self._take_whole_lines()
        ready, self._ready = self._ready, []
        return ready

    def _start(self, name: str, _: object) -> None:
        if name.rpartition(":")[2] == _ELEMENT:
            self.has_data = self._is_inside = True
            self._line = self._parser.CurrentLineNumber

    def _text(self, text: str) -> None:
        if self._is_inside:
            self._texts.append(text.replace("\r", ""))

    def _end(self, _: str) -> None:
        self._text("\n")
        self._take_whole_lines()
        self._is_inside = False

    def _take_whole_lines(self) -> None:
        text = "".join(self._texts)
        require_short_lines(text, self._line)
        if end := text.rfind("\n") + 1:
            self._ready.append((self._line, text[:end]))
        self._line, self._texts = self._line + text.count("\n"), [text[end:]]

    def _refuse_doctype(self, *_: object) -> None:
        """Refuse a document type, which aseXML never has and which could define huge entities."""
        raise WrongFormat(name="XML or a web page, and not aseXML")
