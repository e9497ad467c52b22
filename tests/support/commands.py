"""The `larkspur` command as a person runs it: another process, on a data folder of its own."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from larkspur.runtime.children import signal_when_orphaned, wait_until
from larkspur.runtime.folder import DATABASE, DataFolder
from larkspur.runtime.servers import Postgres
from larkspur.runtime.services import SOURCE_ROOT
from tests.support import clusters

OF_THE_TEST_RUN = ("DATABASE_URL", "REDIS_URL", "LARKSPUR_SECRET_KEY", "DJANGO_ALLOW_ASYNC_UNSAFE")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Larkspur:
    def __init__(self, path, **env):
        self.folder = DataFolder(path)
        self.env = {k: v for k, v in os.environ.items() if k not in OF_THE_TEST_RUN}
        self.env |= {"LARKSPUR_DATA_DIR": str(path), **env}
        self.output = path.with_suffix(".out")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.started = []

    def skip_migrating(self, subfolder=""):
        """Each database that its embedded server creates will have its tables already.

        The test must ask for `postgres`, which leaves a migrated cluster in the cache.
        """
        folder = DataFolder(self.folder.path / subfolder)
        clusters.provide(folder.file("postgres"), migrate=None)
        server = Postgres(folder, durable=False)
        server.start()
        with server.connect() as cluster:
            cluster.execute("ALTER DATABASE template1 RENAME TO pristine")
            cluster.execute(f"ALTER DATABASE {DATABASE} RENAME TO template1")
        server.stop()
        return self

    def run(self, *arguments, input=""):
        return subprocess.run(
            self._command(arguments), env=self.env, input=input, capture_output=True, text=True
        )

    def start(self, *arguments):
        with self.output.open("a") as output:
            process = subprocess.Popen(
                self._command(arguments),
                env=self.env,
                stdout=output,
                stderr=output,
                preexec_fn=signal_when_orphaned(signal.SIGTERM),
            )
        self.started.append(process)
        return process

    def serve(self, *arguments):
        """Starts `serve` or `demo`, and returns its process once it has said that it is ready."""
        self.output.write_text("")
        process = self.start(*arguments, "--port", self.port)
        wait_until(lambda: process.poll() is not None or "is ready" in self.output.read_text(), 300)
        assert f"ready at {self.url}" in self.output.read_text(), self.output.read_text()
        return process

    def stop(self):
        for process in self.started:
            process.terminate()
        for process in self.started:
            process.wait(90)

    def pid(self, child):
        return int(self.folder.file(f"run/{child}.pid").read_text() or 0)

    def query(self, statement):
        with psycopg.connect(self.folder.database_url) as database:
            return database.execute(statement).fetchall()

    def processes(self):
        """Every process that logs to the data folder, as all children and theirs do."""
        holders = set()
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if (process / "fd/2").readlink().is_relative_to(self.folder.path):
                    holders.add(int(process.name))
        return holders

    def _command(self, arguments):
        return [sys.executable, SOURCE_ROOT / "manage.py", *map(str, arguments)]


@pytest.fixture
def larkspur(tmp_path):
    """Makes installations, each in a folder of its own, and stops whatever they started."""
    made = []

    def make(name="data", **env):
        made.append(Larkspur(tmp_path / name, **env))
        return made[-1]

    yield make
    for installation in made:
        installation.stop()
