"""The probes. They answer before any other middleware: a prober knows no host name or HTTPS."""

from collections.abc import Callable
from functools import cache

import redis
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse

from larkspur.console.monitoring import metrics, worker_heartbeat
from larkspur.core.models import Installation
from larkspur.runtime import demo

OK = "ok"
RESETTING_PAGE = """<!doctype html>
<html lang="en"><meta name="color-scheme" content="light dark"><title>Resetting · Larkspur</title>
<body style="font-family: system-ui; text-align: center; margin-top: 30vh">
<h1>The demo is being reset</h1><p>This page opens it again when it is ready.</p>
<progress></progress>
"""


def probes(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    views = {"/healthz": healthz, "/readyz": readyz, "/metrics": metrics.view}

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if demo.is_resetting():
            notice = HttpResponse(RESETTING_PAGE, status=503, headers={"Refresh": "2; url=/"})
            return _unlogged(notice)
        return views.get(request.path.removesuffix("/"), get_response)(request)

    return middleware


def healthz(request: HttpRequest) -> HttpResponse:
    """Work can be done: both servers answer, and each queue has a worker."""
    return _answer({"database": _database(), **_workers()})


def readyz(request: HttpRequest) -> HttpResponse:
    """This process can take requests. It needs no Redis: work that it accepts waits as rows."""
    return _answer({"database": _database()})


def unknown_migrations() -> list[str]:
    """Return the applied migrations that this release lacks."""
    loader = MigrationExecutor(connection).loader
    known = {key for own, each in loader.disk_migrations.items() for key in (own, *each.replaces)}
    return [".".join(key) for key in sorted(loader.applied_migrations.keys() - known)]


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _unlogged(response: HttpResponse) -> HttpResponse:
    """Django would log each "not yet" as a server error."""
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def _answer(checks: dict[str, str]) -> HttpResponse:
    status = 200 if set(checks.values()) == {OK} else 503
    return _unlogged(JsonResponse(checks, status=status, headers={"Cache-Control": "no-store"}))


@cache
def _was_migrated() -> bool:
    return not has_pending_migrations()


def _database() -> str:
    try:
        if _was_migrated() and Installation.objects.exists():
            return OK
    except DatabaseError:
        return "unreachable"
    _was_migrated.cache_clear()
    return "not migrated"


def _workers() -> dict[str, str]:
    try:
        served = worker_heartbeat.served_queues()
    except redis.RedisError as error:
        is_untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
        return {"redis": "certificate not trusted" if is_untrusted else "unreachable"}
    return {"redis": OK} | {queue: OK if up else "no worker" for queue, up in served.items()}
