"""The one process that holds a data folder, runs its servers and restarts any that die."""

import contextlib
import errno
import fcntl
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Mapping
from typing import Self

from larkspur.runtime import services
from larkspur.runtime.children import Child, signal_when_orphaned, try_lock
from larkspur.runtime.errors import CannotRun
from larkspur.runtime.folder import DataFolder
from larkspur.runtime.servers import Postgres, Redis

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
RESTART_PAUSE_SECONDS = 3
OFFERED = ("DATABASE_URL", "REDIS_URL", "LARKSPUR_SECRET_KEY", "LARKSPUR_DATA_DIR")


class FolderInUse(CannotRun):
    def __init__(self, folder: DataFolder, holder: str) -> None:
        super().__init__(
            f"Larkspur is already running on the data in {folder.path} (process {holder}). "
            "Stop it first, or set LARKSPUR_DATA_DIR to another folder."
        )


class Host:
    """A context manager: it locks the folder, and on leaving stops all that it started."""

    def __init__(self, folder: DataFolder, env: Mapping[str, str]) -> None:
        self.folder = folder
        self.env = services.environment(env) | {"LARKSPUR_DATA_DIR": str(folder.path)}
        self.postgres = Postgres(folder)
        self.servers: list[Child] = []
        self.services: list[Child] = []
        self._restarted_at: dict[str, float] = {}
        self._held = contextlib.ExitStack()

    def __enter__(self) -> Self:
        lock = self.folder.file("run/lock").open("a+")
        if not try_lock(lock):
            with lock:
                lock.seek(0)
                raise FolderInUse(self.folder, lock.read())
        self._held.enter_context(lock)
        lock.truncate(0)
        print(os.getpid(), end="", file=lock, flush=True)
        self._end_leftovers()
        return self

    def __exit__(self, *_: object) -> None:
        # A second Ctrl-C must not cut the stopping short.
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in STOP_SIGNALS}
        self.stop_services(self.services)
        for server in self.servers:
            server.stop()
        shutil.rmtree(self.folder.sockets, ignore_errors=True)
        self._held.close()
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def take_port(self, number: int) -> socket.socket:
        port = self._held.enter_context(socket.socket())
        port.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            port.bind(("127.0.0.1", number))
            port.listen(socket.SOMAXCONN)  # Until it listens, another program can bind it too.
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            cause = "is in use" if busy else f"can't be opened ({error.strerror})"
            raise CannotRun(f"Port {number} {cause}. Choose another with --port.") from error
        return port

    def start_servers(self) -> None:
        """Start those that the environment doesn't name."""
        if not self.env.get("REDIS_URL"):
            self._start(Redis(self.folder), among=self.servers)
            self.env["REDIS_URL"] = self.folder.redis_url
        if not self.env.get("DATABASE_URL"):
            self._start(self.postgres, among=self.servers)
            self.postgres.create_database()
            self.env["DATABASE_URL"] = self.folder.database_url
        if not self.env.get("LARKSPUR_SECRET_KEY"):
            self.env["LARKSPUR_SECRET_KEY"] = self.folder.secret_key()

    def start_service(self, service: Child) -> None:
        self._start(service, among=self.services)

    def start_workers(self, *, timer: bool = True) -> None:
        for queue in services.QUEUES:
            self.start_service(services.worker(self.folder, self.env, [queue], services.cores()))
        if timer:
            self.start_service(services.beat(self.folder, self.env))

    def stop_services(self, stopping: list[Child]) -> None:
        for service in stopping:
            service.ask_to_stop()
        for service in stopping:
            service.wait_or_kill()
        self.services = [service for service in self.services if service not in stopping]

    def offer(self) -> None:
        """Let other commands use these servers, for as long as this process lives."""
        path = self.folder.file("run/offer")
        path.touch(mode=0o600)
        path.write_text(json.dumps({name: self.env[name] for name in OFFERED}))
        fcntl.flock(self._held.enter_context(path.open()), fcntl.LOCK_EX)

    def run(self, *arguments: str) -> int:
        """Run a management command in the foreground, and return its exit status."""
        process = subprocess.Popen(
            services.django_command(*arguments),
            env=self.env,
            preexec_fn=signal_when_orphaned(signal.SIGTERM),
        )
        try:
            while process.poll() is None:
                self.watch()
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
        return process.returncode

    def watch(self) -> None:
        """Wait a moment, then restart whatever has died."""
        time.sleep(0.1)
        for child in [*self.servers, *self.services]:
            due = self._restarted_at.get(child.name, 0) + RESTART_PAUSE_SECONDS
            if not child.running and time.monotonic() > due:
                self._restart(child)

    def _restart(self, child: Child) -> None:
        print(f"{child.name} stopped; starting it again. Its log: {child.log}", file=sys.stderr)
        child.kill()
        try:
            child.start()
        except CannotRun as error:
            print(error, file=sys.stderr)
        self._restarted_at[child.name] = time.monotonic()

    def _start(self, child: Child, among: list[Child]) -> None:
        among.append(child)
        child.start()

    def _end_leftovers(self) -> None:
        for pid_file in sorted(self.folder.path.glob("run/*.pid"), reverse=True):
            is_postgres = pid_file.stem == self.postgres.name
            child = self.postgres if is_postgres else Child(pid_file.stem, self.folder, [])
            child.end_leftovers()


def offered(folder: DataFolder) -> dict[str, str] | None:
    """Return the environment that reaches the servers of whoever is running on this folder."""
    try:
        with (folder.path / "run/offer").open() as offer:
            return None if try_lock(offer, fcntl.LOCK_SH) else dict(json.load(offer))
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return None
