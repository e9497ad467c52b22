"""`larkspur serve` on real servers, while its parts are killed one after another."""

import json
import os
import re
import signal
import socket
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
import redis

from larkspur.runtime.children import wait_until
from larkspur.runtime.host import Host
from larkspur.runtime.serving import is_healthy

A_MINUTE = 60
COUNTED = "SELECT text FROM core_activity WHERE action = 'test.counted' ORDER BY text"
START_JOB = """
from larkspur.core import jobs
from tests.support.jobs import GATED
jobs.start(GATED, by=None, batches=6, gate={gate!r})
"""

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="It lists processes from /proc."),
    pytest.mark.full(after=2),
]


def start_held_job(installation, gate):
    """Returns once a worker has written a row that it has not yet committed."""
    gate.mkdir()
    started = installation.run("shell", "-v0", "-c", START_JOB.format(gate=str(gate)))
    assert started.returncode == 0, started.stderr
    assert wait_until(lambda: any(gate.glob("reached-*")), A_MINUTE)


def kill(installation, child):
    """Returns once the supervisor has started another."""
    victim = installation.pid(child)
    os.kill(victim, signal.SIGKILL)
    assert wait_until(lambda: installation.pid(child) not in (victim, 0), A_MINUTE)


def jobs_finish(installation):
    assert wait_until(lambda: is_healthy(installation.port), A_MINUTE)
    unfinished = "SELECT state, error FROM core_job WHERE state <> 'done'"
    return wait_until(lambda: installation.query(unfinished) == [], A_MINUTE)


def get(url):
    try:
        with urlopen(url) as answer:
            return answer.status, json.load(answer)
    except HTTPError as refused:
        return refused.code, json.load(refused)


@pytest.mark.full
def test_work_survives_the_death_of_every_part(postgres, larkspur, tmp_path):
    here = larkspur().skip_migrating()
    serve = here.serve("serve", "--sandbox")
    all_well = {"database": "ok", "redis": "ok", "live": "ok", "bulk": "ok"}
    assert get(f"{here.url}/healthz") == (200, all_well)

    invitation = re.search(r"Create one at (\S+)", here.output.read_text())[1]
    assert invitation.startswith(f"{here.url}/setup/?code=")
    token = here.run("add-user", "chief", "--role", "admin", "--token").stdout.splitlines()[-1]
    users = Request(f"{here.url}/api/v1/users/", headers={"Authorization": f"Bearer {token}"})
    assert [user["roles"] for user in get(users)[1]["results"]] == [["admin"]]

    second_copy = here.run("serve", "--sandbox")
    assert second_copy.returncode == 1
    assert f"already running on the data in {here.folder.path}" in second_copy.stderr

    # A worker dies mid-step, and Redis forgets every message.
    start_held_job(here, tmp_path / "first")
    kill(here, "worker-bulk")
    redis.Redis.from_url(here.folder.redis_url).flushall()
    (tmp_path / "first/open").touch()
    assert jobs_finish(here)
    assert here.query(COUNTED) == [(number,) for number in "012345"]

    # The servers die under workers that live on.
    start_held_job(here, tmp_path / "second")
    for child in ("postgres", "redis", "beat", "web"):
        kill(here, child)
    (tmp_path / "second/open").touch()
    assert jobs_finish(here)
    assert here.query(COUNTED) == [(number,) for number in "001122334455"]

    # The supervisor itself is killed, and started again at once.
    before, secret_key = here.processes(), here.folder.secret_key()
    serve.kill()
    serve = here.serve("serve", "--sandbox")
    assert len(here.query(COUNTED)) == 12
    assert here.folder.secret_key() == secret_key
    assert len(before) > 8
    assert not before & here.processes()

    serve.send_signal(signal.SIGINT)
    assert serve.wait(A_MINUTE) == 0
    assert here.processes() == set()
    assert not here.folder.sockets.exists()

    as_production = here.run("serve", "--port", here.port)
    assert as_production.returncode == 1
    assert "created for sandbox use" in as_production.stderr
    assert here.processes() == set()


@pytest.mark.full
def test_commands_start_their_own_servers_and_take_turns(postgres, larkspur):
    here = larkspur().skip_migrating()

    both = [here.start("add-user", role, "--role", role, "--token") for role in ("feed", "tariff")]

    assert [command.wait(300) for command in both] == [0, 0], here.output.read_text()
    assert here.output.read_text().count("Waiting for another command") == 1
    assert here.processes() == set()
    assert "feed" in here.run("add-user", "feed", "--role", "feed", "--token").stderr


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"DATABASE_URL": "sqlite:///data.db"}, "DATABASE_URL must begin with postgresql://"),
        ({"DATABASE_URL": "postgresql://%2Fnowhere/data"}, "Error: PostgreSQL failed: connection"),
    ],
)
def test_an_unusable_database_url_is_named(larkspur, variables, message):
    refused = larkspur(**variables).run("migrate")

    assert (refused.returncode, refused.stderr[: len(message)]) == (1, message)


def test_a_busy_port_is_named_before_anything_starts(larkspur):
    here = larkspur()
    with socket.create_server(("127.0.0.1", here.port)):
        refused = here.run("serve", "--port", here.port)

    assert refused.returncode == 1
    assert refused.stderr == f"Port {here.port} is in use. Choose another with --port.\n"
    assert not (here.folder.path / "postgres").exists()


def test_a_port_is_busy_while_another_installation_is_still_starting(larkspur):
    first, second = larkspur("first"), larkspur("second")
    with Host(first.folder, {}) as starting:
        starting.take_port(first.port)
        serve = second.start("serve", "--port", first.port)
        assert wait_until(second.output.read_text, A_MINUTE)

    assert second.output.read_text().startswith(f"Port {first.port} is in use.")
    assert serve.wait(A_MINUTE) == 1


def test_a_data_folder_that_cannot_be_made_is_named(larkspur, tmp_path):
    (tmp_path / "file").touch()

    refused = larkspur("file/data").run("migrate")

    assert refused.returncode == 1
    assert refused.stderr.startswith(f"Can't keep data in {tmp_path}/file/data: Not a directory.")
