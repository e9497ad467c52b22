"""Log lines that say which request or job they belong to, and who asked."""

import json
import logging
import re
import time
import uuid
from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from django.apps import apps
from django.http import HttpRequest, HttpResponseBase

logger = logging.getLogger("larkspur.requests")
current_request_id: ContextVar[str | None] = ContextVar("current_request_id", default=None)

PLAIN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


def plain_addresses(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Give an IPv4 caller its own address. A server on `::` knows it as `::ffff:192.0.2.7`."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "." in (address := request.META.get("REMOTE_ADDR", "")):
            request.META["REMOTE_ADDR"] = address.removeprefix("::ffff:")
        return get_response(request)

    return middleware


def request_ids(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Keep the id that a proxy gave the request, or make one, and log one line for it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        given = request.headers.get("X-Request-ID", "")
        request_id = given if PLAIN_ID.fullmatch(given) else uuid.uuid4().hex
        request.META["HTTP_X_REQUEST_ID"] = request_id
        token, began = current_request_id.set(request_id), time.monotonic()
        try:
            response = get_response(request)
            response["X-Request-ID"] = request_id
            _log(request, response, seconds=time.monotonic() - began)
            return response
        finally:
            current_request_id.reset(token)

    return middleware


def _log(request: HttpRequest, response: HttpResponseBase, *, seconds: float) -> None:
    facts = {
        "method": request.method,
        "path": request.path,
        "status": response.status_code,
        "milliseconds": round(seconds * 1000),
    }
    logger.info("%(method)s %(path)r %(status)s", facts, extra={"facts": facts})


def _ids(record: logging.LogRecord) -> dict[str, Any]:
    # Django logs a 4xx after the middleware has returned, but passes the request along.
    headers = getattr(getattr(record, "request", None), "META", {})
    ids: dict[str, Any] = {
        "request_id": current_request_id.get() or headers.get("HTTP_X_REQUEST_ID")
    }
    if apps.models_ready:  # Logging is set up before models can be imported.
        from larkspur.core.jobs import current_job_id

        ids["job_id"] = current_job_id.get()
    return {name: value for name, value in ids.items() if value}


def _time(record: logging.LogRecord) -> str:
    return datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        ids = [f"{name}={value}" for name, value in _ids(record).items()]
        return " ".join([_time(record), record.levelname, record.name, *ids, record.message])


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": _time(record),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            **_ids(record),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)
