"""Real workers and a real web server, on the test's own database."""

import os
import socket

import pytest

from larkspur.console.monitoring import worker_heartbeat
from larkspur.core import jobs
from larkspur.core.jobs import runner, wakeups
from larkspur.core.models import Job
from larkspur.runtime import services
from larkspur.runtime.children import wait_until
from larkspur.runtime.serving import is_healthy
from tests.support import forks
from tests.support.databases import CLONE, url_of


class Workers:
    """Two worker processes that serve both queues. `wait` stands in for the timer's sweep."""

    def __init__(self, child):
        self.child = child
        self.env = child.env

    def start(self):
        self.child.start()

    def kill(self):
        """SIGKILL, whatever they are doing."""
        self.child.kill()

    def restart(self):
        self.kill()
        self.start()

    def wait(self, seconds=120, allow_failed=False):
        """Until no job is active. A job that failed fails the test, unless that is expected."""
        for _ in range(seconds):
            if wait_until(lambda: not Job.objects.active().exists(), 1):
                break
            wakeups.sweep()
        ended = [Job.State.DONE, Job.State.FAILED] if allow_failed else [Job.State.DONE]
        left = list(Job.objects.exclude(state__in=ended).values_list("title", "state", "error"))
        assert not left, f"{left}\n{self.child.log.read_text()}"


class Live:
    def __init__(self, url, workers):
        self.url = url
        self.workers = workers
        self.wait = workers.wait


def drain_beside_workers():
    """`jobs.drain` passes over a step that a worker holds, so it could return too soon."""

    def drained():
        runner.drain()
        return not Job.objects.active().exists()

    assert wait_until(drained, 120)


def show_log(child):
    """Pytest shows what a fixture printed only beside a failure."""
    print(child.log.read_text())
    child.log.unlink()


@pytest.fixture(scope="session")
def web_port():
    with socket.create_server(("127.0.0.1", 0)) as port:
        yield port


@pytest.fixture(scope="session")
def usual_env(data_folder, web_port):
    """The environment of workers and the web server, unless a test adds to it."""
    env = os.environ | {
        "DATABASE_URL": url_of(data_folder, CLONE),
        "LARKSPUR_URL": f"http://127.0.0.1:{web_port.getsockname()[1]}",
    }
    forks.prepare(env)
    return env


@pytest.fixture
def worker_env():
    """Override this to give workers and the web server more variables, such as EMAIL_URL.

    They must then read their settings anew, so they are started instead of forked, which is slower.
    """
    return {}


@pytest.fixture
def workers(committed, data_folder, usual_env, worker_env, monkeypatch):
    monkeypatch.setattr(jobs, "drain", drain_beside_workers)
    worker_heartbeat.client().flushall()
    child = services.worker(data_folder, usual_env | worker_env, services.QUEUES, concurrency=2)
    running = Workers(child if worker_env else forks.Forked(child))
    running.start()
    yield running
    running.kill()
    show_log(running.child)


@pytest.fixture
def live(workers, data_folder, worker_env, web_port):
    web = services.web(data_folder, workers.env, web_port, processes=1)
    web = web if worker_env else forks.Forked(web, web_port)
    web.start()
    try:
        web.await_ready(lambda: is_healthy(web_port.getsockname()[1]))
        yield Live(workers.env["LARKSPUR_URL"], workers)
    finally:
        web.kill()
        show_log(web)
