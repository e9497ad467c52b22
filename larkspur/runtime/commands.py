"""Runs a management command on the servers of a running `serve`, or on its own."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from larkspur.runtime import demo, services
from larkspur.runtime.folder import DataFolder
from larkspur.runtime.host import FolderInUse, Host, offered


@dataclass(frozen=True)
class Needs:
    """What a command needs besides PostgreSQL and Redis."""

    tables: bool = True
    workers: bool = False
    # The timer beside those workers would also close days and issue bills, as they fall due.
    timer: bool = True
    # Such a command never ends, so others join its servers instead of waiting for their turn.
    stays: bool = False
    # It refuses to run beside `serve`.
    solitude: bool = False


def run(command: Sequence[str], needs: Needs) -> int:
    waiting = False
    while True:
        if not needs.solitude and (env := running_servers()):
            become(services.django_command(*command), os.environ | env)
        try:
            with _own_folder() as folder:
                return _host(Host(folder, os.environ), command, needs)
        except FolderInUse:
            if needs.solitude:
                raise
        if not waiting:
            print(f"Waiting for another command that uses {folder.path}", file=sys.stderr)
        waiting = True
        time.sleep(0.3)


def run_apart(command: Sequence[str]) -> int:
    """Run it on throw-away servers, with no tables or workers, away from anyone's data."""
    env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    with _scratch_folder() as folder, Host(folder, env) as host:
        host.start_servers()
        return host.run(*command)


def running_servers() -> dict[str, str] | None:
    folder, named = DataFolder.chosen(), os.environ.get("DATABASE_URL")
    if env := offered(folder):
        return env if not named or named == env["DATABASE_URL"] else None
    has_data = named or os.path.exists(folder.path / "postgres")  # noqa: PTH110 - never raises
    if not has_data and (env := offered(demo.demo_folder())):
        print("Using the demo, which is running.", file=sys.stderr)
        return env
    return None


def become(command: Sequence[str], env: Mapping[str, str]) -> NoReturn:
    sys.stdout.flush()
    os.execve(command[0], list(command), services.environment(env))


def _host(host: Host, command: Sequence[str], needs: Needs) -> int:
    if host.env.get("DATABASE_URL") and not host.env.get("LARKSPUR_SECRET_KEY"):
        host.env["LARKSPUR_KEY_IS_GUESSED"] = "true"  # Nothing may be encrypted with a passing key.
    with host:
        host.start_servers()
        if needs.tables and (status := host.run("install", "--quiet", "--only-if-empty")):
            return status
        if needs.workers:
            host.start_workers(timer=needs.timer)
        if needs.stays:
            host.offer()
        return host.run(*command)


@contextmanager
def _own_folder() -> Iterator[DataFolder]:
    """With an external database nothing has to be kept here, and commands need not take turns."""
    if os.environ.get("DATABASE_URL"):
        with _scratch_folder() as folder:
            yield folder
    else:
        yield DataFolder.chosen()


@contextmanager
def _scratch_folder() -> Iterator[DataFolder]:
    with tempfile.TemporaryDirectory(prefix="larkspur-") as path:
        yield DataFolder(Path(path).resolve())
