"""A child process that can be stopped with all of its own children, even by a later run."""

import contextlib
import ctypes
import fcntl
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from larkspur.runtime.errors import CannotRun
from larkspur.runtime.folder import DataFolder

PR_SET_PDEATHSIG = 1
LOG_LIMIT_BYTES = 10_000_000


def try_lock(file: IO[Any], mode: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


@dataclass(eq=False)
class Child:
    """Runs in a process group of its own, whose members all inherit a lock on its pid file.

    While that lock is held the recorded number is still theirs, so it is safe to signal.
    """

    name: str
    folder: DataFolder
    command: Sequence[str | Path]
    env: Mapping[str, str] | None = None
    stop_signal: int = signal.SIGTERM
    patience_seconds: float = 5
    pass_fds: Sequence[int] = ()
    account: Mapping[str, Any] = field(default_factory=dict)
    process: subprocess.Popen[bytes] | None = None

    @property
    def log(self) -> Path:
        return self.folder.file(f"logs/{self.name}.log")

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        if self.log.exists() and self.log.stat().st_size > LOG_LIMIT_BYTES:
            self.log.replace(self.log.with_suffix(".old"))
        with self._pid_file() as pid_file:
            self._end_leftovers(pid_file)
            with self.log.open("ab") as log:
                self.process = self._spawn(log, pid_file)
            pid_file.truncate(0)
            pid_file.write(str(self.process.pid))

    def end_leftovers(self) -> str:
        """End what a run that was killed left under this name, and return the number it had."""
        with self._pid_file() as pid_file:
            self._end_leftovers(pid_file)
            pid_file.seek(0)
            return pid_file.read()

    def ask_to_stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)

    def wait_or_kill(self) -> None:
        wait_until(lambda: not self.running, self.patience_seconds)
        self.kill()

    def stop(self) -> None:
        self.ask_to_stop()
        self.wait_or_kill()

    def kill(self) -> None:
        if self.process:
            _signal_group(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def await_ready(self, ready: Callable[[], bool], seconds: float = 120) -> None:
        if not wait_until(lambda: not self.running or ready(), seconds) or not self.running:
            last_lines = "\n".join(self.log.read_text(errors="replace").splitlines()[-12:])
            raise CannotRun(f"{self.name} did not start. The end of {self.log}:\n{last_lines}")

    def _pid_file(self) -> IO[str]:
        return self.folder.file(f"run/{self.name}.pid").open("a+")

    def _spawn(self, log: IO[bytes], pid_file: IO[str]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            self.command,
            env=self.env,
            cwd="/",
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[pid_file.fileno(), *self.pass_fds],
            start_new_session=True,
            preexec_fn=signal_when_orphaned(self.stop_signal),
            **self.account,
        )

    def _end_leftovers(self, pid_file: IO[str]) -> None:
        for ending in (self.stop_signal, signal.SIGKILL):
            if try_lock(pid_file):
                return
            pid_file.seek(0)
            if recorded := pid_file.read():
                _signal_group(int(recorded), ending)
            wait_until(lambda: try_lock(pid_file), self.patience_seconds)
        if not try_lock(pid_file):
            raise CannotRun(f"An earlier {self.name} still runs in {self.folder.path}. End it.")


def signal_when_orphaned(ending: int) -> Callable[[], object] | None:
    """On Linux, a child ends with the thread that started it. Elsewhere the next run ends it."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(ending))


def _signal_group(group: int, ending: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, ending)
