"""A JSON batch posted as the request's body is a delivery like any other, kept byte for byte."""

import json
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from billing.metering.refusals import BatchTooLarge

LARGEST_BATCH_BYTES = 64 * 2**20


class BatchParser(BaseParser):
    """Gives the fields beside `reads`, and the whole body as `file`. A worker checks the reads."""

    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read(LARGEST_BATCH_BYTES + 1)
        if len(body) > LARGEST_BATCH_BYTES:
            raise BatchTooLarge(limit_mb=LARGEST_BATCH_BYTES >> 20)
        try:
            envelope = json.loads(body, object_hook=_only_the_envelope)
        except (ValueError, RecursionError) as error:
            raise ParseError(f"The body is not valid JSON: {error}.", "bad_json") from error
        if not isinstance(envelope, dict):
            advice = "Send an object with `source` and `reads`, or a multipart `source` and `file`."
            raise ParseError(advice, "not_a_batch")
        return envelope | {"file": SimpleUploadedFile("batch.json", body)}


def _only_the_envelope(fields: dict[str, Any]) -> dict[str, Any] | None:
    """Drops each read as it is parsed, so that a large batch takes little memory."""
    return fields if isinstance(fields.pop("reads", None), list) else None
