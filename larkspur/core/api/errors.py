"""Every failure of the API has one shape: `code`, `detail`, and `errors` by field or line."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.settings import api_settings

from larkspur.core.refusals import NotFound, Refusal


def handle(error: Exception, context: Any) -> Response | None:
    if isinstance(error, Http404):
        error = NotFound(what="such record")
    if isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    if isinstance(error, Refusal):
        return _answer(error.status, error.code, error.detail, error.errors)
    if isinstance(error, exceptions.ValidationError):
        return _invalid(error)
    if isinstance(error, exceptions.APIException):
        response = _answer(error.status_code, str(error.get_codes()), str(error.detail), {})
        if error.status_code == 401:
            response["WWW-Authenticate"] = "Bearer"
        return response
    return None


def _invalid(error: exceptions.ValidationError) -> Response:
    errors: dict[str, list[str]] = {}
    for field, sentence in _flatten(error.detail, ()):
        errors.setdefault(field, []).append(sentence)
    field, sentences = next(iter(errors.items()))
    more = f" See `errors` for {len(errors) - 1} more." if len(errors) > 1 else ""
    return _answer(400, "invalid", f"{field}: {sentences[0]}{more}", errors)


def _flatten(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Name a nested field by its path, as in `sites.3.code`."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            is_whole = key == api_settings.NON_FIELD_ERRORS_KEY
            yield from _flatten(inner, path if is_whole else (*path, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flatten(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        yield ".".join(path) or "request", str(detail)


def _answer(status: int, code: str, detail: str, errors: dict[str, list[str]]) -> Response:
    body: dict[str, Any] = {"code": code, "detail": _encodable(detail)}
    if errors:
        body["errors"] = {
            _encodable(field): [_encodable(sentence) for sentence in sentences]
            for field, sentences in errors.items()
        }
    return Response(body, status)


def _encodable(text: object) -> str:
    """An error may quote its input, and JSON lets that hold half of a surrogate pair."""
    return str(text).encode(errors="replace").decode()
