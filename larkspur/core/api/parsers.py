import io
import json
from decimal import Decimal
from typing import Any

from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.utils.json import strict_constant

_LARGEST_BYTES = 64 * 2**20


class ExactJSONParser(parsers.BaseParser):
    """Reads numbers as decimals, so that no float ever holds a price.

    DRF holds its own JSON parser to Django's 2.5 MB, which is too little for a book of sites.
    """

    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read(_LARGEST_BYTES + 1)
        if len(body) > _LARGEST_BYTES:
            raise ParseError("The body is over 64 MB. Send it in parts.", "too_large")
        try:
            return json.loads(body or b"{}", parse_float=Decimal, parse_constant=strict_constant)
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise ParseError(f"The body is not valid JSON: {error}.", "bad_json") from error


class FormOrJSONParser(parsers.FormParser):
    """curl and others call a body a form unless told otherwise. Its fields would go unread."""

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read()
        parse = ExactJSONParser().parse if body.lstrip().startswith(b"{") else super().parse
        return parse(io.BytesIO(body), media_type, parser_context)


class AnyAccept(DefaultContentNegotiation):
    """Each route has one kind of answer, so asking a file's route for `text/csv` is no error."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
