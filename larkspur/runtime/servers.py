"""The embedded PostgreSQL and Redis. Both listen only on sockets in a private folder."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

from larkspur.runtime import binaries, limits
from larkspur.runtime.children import Child
from larkspur.runtime.errors import CannotRun
from larkspur.runtime.folder import DATABASE, DataFolder

THROW_AWAY = {"fsync": "off", "full_page_writes": "off", "shared_buffers": "128MB"}


class Postgres(Child):
    def __init__(self, folder: DataFolder, *, durable: bool = True) -> None:
        super().__init__("postgres", folder, [], stop_signal=signal.SIGINT, patience_seconds=30)
        self.account = _server_account()
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        self.durable = durable

    def start(self) -> None:
        data = self.folder.file("postgres")
        if not data.exists():
            self._create_cluster(data)
        program = binaries.postgres_program("postgres", int((data / "PG_VERSION").read_text()))
        self.folder.make_sockets(_server_uid())
        self._remove_stale_locks(data)
        settings = _tuning() | ({} if self.durable else THROW_AWAY)
        options = [f"--{name}={value}" for name, value in settings.items()]
        self.pass_fds = [handle := os.open(data, os.O_RDONLY)]
        place = ["-D", _reachable(data, handle), "-k", str(self.folder.sockets), "-h", ""]
        self.command = [program, *place, *options]
        try:
            super().start()
        finally:
            os.close(handle)
        self.await_ready(self._answers, seconds=600)

    def connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(self.folder.database_url, dbname="postgres", autocommit=True)

    def create_database(self, name: str = DATABASE, template: str = "template1") -> None:
        create = sql.SQL("CREATE DATABASE {} TEMPLATE {}")
        with self.connect() as server:
            if not server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).rowcount:
                server.execute(create.format(sql.Identifier(name), sql.Identifier(template)))

    def drop_database(self, name: str = DATABASE) -> None:
        drop = sql.SQL("DROP DATABASE IF EXISTS {} WITH (FORCE)")
        with self.connect() as server:
            server.execute(drop.format(sql.Identifier(name)))

    def _answers(self) -> bool:
        try:
            self.connect().close()
        except psycopg.OperationalError:
            return False
        return True

    def _remove_stale_locks(self, data: Path) -> None:
        """PostgreSQL takes any process with its old number for itself. We know that it ended."""
        ended = self.end_leftovers()
        for lock in (data / "postmaster.pid", *self.folder.sockets.glob(".s.PGSQL.*.lock")):
            if lock.exists() and lock.read_text().partition("\n")[0] == ended:
                lock.unlink()

    def _create_cluster(self, data: Path) -> None:
        """Build it under another name, so that an interrupted first start leaves nothing."""
        initdb = binaries.postgres_program("initdb")
        draft = data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        os.chown(draft, _server_uid(), -1)
        letters = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        options = ["--username=larkspur", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        options += [f"--lc-ctype={letters}", "--data-checksums" if self.durable else "--no-sync"]
        handle = os.open(draft, os.O_RDONLY)
        made = subprocess.run(
            [initdb, "-D", _reachable(draft, handle), *options],
            env=self.env,
            cwd="/",
            pass_fds=[handle],
            capture_output=True,
            text=True,
            **self.account,
        )
        os.close(handle)
        if made.returncode:
            raise CannotRun(f"PostgreSQL could not set up {data}:\n{made.stderr}")
        draft.rename(data)


class Redis(Child):
    """Keeps nothing on disk: its messages are wake-ups, which the sweep sends again."""

    def __init__(self, folder: DataFolder) -> None:
        super().__init__("redis", folder, [])
        self.socket = folder.sockets / "redis.sock"

    def start(self) -> None:
        self.folder.make_sockets(_server_uid())
        place = ["--port", "0", "--unixsocket", str(self.socket), "--dir", str(self.folder.path)]
        self.command = [binaries.redis_server(), *place, "--save", ""]
        super().start()
        self.await_ready(self._answers)

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket)) == 0


def _tuning() -> dict[str, str]:
    """Return settings for a machine shared with the workers, whose writes are large COPYs."""
    memory_mb = limits.memory_bytes() // 2**20
    return {
        "shared_buffers": f"{min(memory_mb // 8, 2048)}MB",
        "effective_cache_size": f"{memory_mb // 2}MB",
        "work_mem": "32MB",
        "maintenance_work_mem": "256MB",
        "max_connections": str(100 + 10 * limits.cores()),
        "max_wal_size": "4GB",
        "wal_buffers": "64MB",
        "checkpoint_timeout": "15min",
        "random_page_cost": "1.1",
        "timezone": "UTC",
    }


def _server_account() -> dict[str, Any]:
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    try:
        account = pwd.getpwnam("postgres")
    except KeyError:
        account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


def _server_uid() -> int:
    return int(_server_account().get("user", os.geteuid()))


def _reachable(data: Path, handle: int) -> str:
    """Root's folders are closed to the server's account, so it is handed its own already open."""
    return f"/proc/self/fd/{handle}" if os.geteuid() == 0 and sys.platform == "linux" else str(data)
