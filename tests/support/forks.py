"""Celery workers and Gunicorn, forked from one process that has already imported Larkspur.

They run the product's own command lines. Only the seconds of importing are shared.
"""

import multiprocessing
import os
import runpy
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing import forkserver
from unittest.mock import patch

from larkspur.runtime import services
from larkspur.runtime.children import Child

CONTEXT = multiprocessing.get_context("forkserver")


def prepare(env):
    """Start the process that is forked. It reads its settings from `env`, once and for all."""
    CONTEXT.set_forkserver_preload(["tests.support.preloaded"])
    with patch.dict(os.environ, services.environment(env), clear=True):
        forkserver.ensure_running()


class Forked(Child):
    """Stands in for `child`, whose environment must be the one that was prepared."""

    def __init__(self, child, port=None):
        super().__init__(child.name, child.folder, child.command, child.env)
        self.port = port

    @property
    def running(self):
        return self.process is not None and self.process.is_alive()

    def start(self):
        self.log.touch()
        arguments = self.command[len(services.PYTHON) :]
        self.process = CONTEXT.Process(target=_run, args=(arguments, self.log, self.port))
        self.process.start()

    def kill(self):
        if self.process:
            self.process.kill()  # It may not have a process group of its own yet.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.join()
            self.process = None


def _run(arguments, log, port):
    os.setsid()
    threading.Thread(target=_end_with_the_test_run, daemon=True).start()
    with log.open("ab") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    # The port arrives under another number.
    sys.argv = [f"--bind=fd://{port.fileno()}" if "=fd://" in word else word for word in arguments]
    runpy.run_module(sys.argv[0], run_name="__main__")


def _end_with_the_test_run():
    multiprocessing.parent_process().join()
    os.killpg(0, signal.SIGKILL)
