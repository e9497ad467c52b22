"""The commands that run until stopped: `serve`, `demo`, `web`, `worker` and `beat`."""

import http.client
import math
import os
import sys
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NoReturn

from larkspur.runtime import demo, services
from larkspur.runtime.children import Child
from larkspur.runtime.commands import become
from larkspur.runtime.errors import CannotRun
from larkspur.runtime.folder import DataFolder
from larkspur.runtime.host import Host

USUAL_START_SECONDS = 30
NOT_FOR_THE_DEMO = ("DATABASE_URL", "REDIS_URL", "LARKSPUR_URL", "LARKSPUR_TIME_ZONE")


def serve(*, port: int, sandbox: bool) -> None:
    with suppress(KeyboardInterrupt), Host(DataFolder.chosen(), os.environ) as host:
        web = _web(host, port)
        _run(host, "install", "--quiet", "--invite", "--sandbox" if sandbox else "--production")
        host.offer()
        host.start_service(web)
        host.start_workers()
        _announce(host, port)
        while True:
            host.watch()


def run_demo(*, port: int) -> None:
    env = {name: value for name, value in os.environ.items() if name not in NOT_FOR_THE_DEMO}
    with suppress(KeyboardInterrupt), Host(demo.demo_folder(), env | {demo.FLAG: "1"}) as host:
        web = _web(host, port)
        marker = demo.reset_marker(host.folder)
        if not host.folder.file("demo-loaded").exists():
            marker.touch()
        _load_demo(host, web, afresh=marker.exists())
        host.offer()
        while True:
            _announce(host, port)
            while not marker.exists():
                host.watch()
            _load_demo(host, web, afresh=True)


def _load_demo(host: Host, web: Child, *, afresh: bool) -> None:
    if afresh:
        host.stop_services([service for service in host.services if service is not web])
        host.postgres.drop_database()
        host.postgres.create_database()
    _run(host, "install", "--quiet", "--sandbox")
    host.start_workers()
    _run(host, "load_demo")
    host.stop_services([web])  # It remembers things about the database that is gone.
    host.folder.file("demo-loaded").touch()
    demo.reset_marker(host.folder).unlink(missing_ok=True)
    host.start_service(web)


def _web(host: Host, number: int) -> Child:
    """Take the port before anything slow happens, then start the servers."""
    port = host.take_port(number)
    host.env.setdefault("LARKSPUR_URL", f"http://127.0.0.1:{number}")
    print(f"Starting Larkspur. Its data and logs are in {host.folder.path}", flush=True)
    host.start_servers()
    return services.web(host.folder, host.env, port, min(services.cores(), 4))


def _run(host: Host, *command: str) -> None:
    if status := host.run(*command):
        sys.exit(status)


def _announce(host: Host, port: int) -> None:
    overdue_at = time.monotonic() + USUAL_START_SECONDS
    while not is_healthy(port):
        if demo.reset_marker(host.folder).exists():
            return
        if time.monotonic() > overdue_at:
            print(f"Not ready yet. http://127.0.0.1:{port}/healthz says why.", flush=True)
            overdue_at = math.inf
        host.watch()
    print(f"\nLarkspur is ready at http://127.0.0.1:{port}/  (Ctrl-C stops it)", flush=True)


def is_healthy(port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=2)) as web:
            web.request("GET", "/healthz")
            return web.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False


REQUIRED = ("DATABASE_URL", "REDIS_URL", "LARKSPUR_SECRET_KEY")
DEFAULTS = {"LARKSPUR_LOG_FORMAT": "json", "LARKSPUR_LOG_LEVEL": "INFO"}


def web(*, host: str, port: int, processes: int) -> NoReturn:
    is_bare_ipv6 = ":" in host and not host.startswith("[")
    _become(
        services.web_command(f"[{host}]:{port}" if is_bare_ipv6 else f"{host}:{port}", processes)
    )


def worker(*, queues: Sequence[str] | None, concurrency: int) -> NoReturn:
    _become(services.worker_command(queues or services.QUEUES, concurrency))


def beat() -> NoReturn:
    _become(services.beat_command())


def _become(command: Sequence[str]) -> NoReturn:
    if missing := [name for name in REQUIRED if not os.environ.get(name)]:
        raise CannotRun(
            f"Set {' and '.join(missing)} first. "
            "To run everything on this machine with no settings, use `larkspur serve`."
        )
    become(command, DEFAULTS | dict(os.environ))
