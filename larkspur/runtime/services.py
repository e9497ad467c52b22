"""The command lines of Larkspur's own processes, whether they are supervised or run alone."""

import socket
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from larkspur.runtime.children import Child
from larkspur.runtime.folder import DataFolder
from larkspur.runtime.limits import cores

QUEUES = ("live", "bulk")
SOURCE_ROOT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (SOURCE_ROOT / "manage.py").exists()

# -P keeps the working directory off the import path: our packages have everyday names.
PYTHON = [sys.executable, "-P", "-m"]
CELERY = [*PYTHON, "celery", "--app=larkspur.celery", "--quiet", "--skip-checks"]
_DEFAULTS = {
    "DJANGO_SETTINGS_MODULE": "larkspur.settings",
    # Work is spread over processes, so NumPy's own threads would only compete with them.
    "OPENBLAS_NUM_THREADS": "1",
    # Arrow reads this. It would otherwise start a thread for each core, whatever the quota.
    "OMP_NUM_THREADS": str(cores()),
    # The next batch reuses the last one's memory, which glibc would otherwise hand back.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(64 * 2**20),
    # Threads that read a file, and Arrow, would each keep memory of their own when it is done.
    "MALLOC_ARENA_MAX": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
}


def environment(base: Mapping[str, str]) -> dict[str, str]:
    """Return `base`, with what every process of ours needs."""
    return _DEFAULTS | dict(base) | ({"PYTHONPATH": str(SOURCE_ROOT)} if IN_CHECKOUT else {})


def django_command(*arguments: str) -> list[str]:
    return [*PYTHON, "larkspur.console", *arguments]


def web_command(bind: str, processes: int) -> list[str]:
    sizes = [f"--workers={processes}", "--threads=4", "--timeout=120"]
    options = [f"--bind={bind}", "--config=python:larkspur.console.gunicorn", *sizes]
    return [*PYTHON, "gunicorn", "larkspur.wsgi", *options]


def worker_command(queues: Sequence[str], concurrency: int) -> list[str]:
    choices = [f"--queues={','.join(queues)}", f"--concurrency={concurrency}"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return [*CELERY, "worker", f"--hostname={'+'.join(queues)}@%h", *choices, *alone]


def beat_command() -> list[str]:
    return [*CELERY, "beat"]


def web(folder: DataFolder, env: Mapping[str, str], port: socket.socket, processes: int) -> Child:
    """The caller keeps the port open, so that requests wait while the web server restarts."""
    command = web_command(f"fd://{port.fileno()}", processes)
    return Child("web", folder, command, environment(env), pass_fds=[port.fileno()])


def worker(
    folder: DataFolder, env: Mapping[str, str], queues: Sequence[str], concurrency: int
) -> Child:
    name = "-".join(["worker", *queues])
    return Child(name, folder, worker_command(queues, concurrency), environment(env))


def beat(folder: DataFolder, env: Mapping[str, str]) -> Child:
    # It holds no state, and takes seconds to notice a polite request.
    return Child("beat", folder, beat_command(), environment(env), patience_seconds=0)
