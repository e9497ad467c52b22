"""Web, worker and beat as separate processes, on servers that the environment names."""

import json
import secrets
import shutil
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.core.management import call_command
from gunicorn.util import parse_address

from larkspur.runtime import serving
from larkspur.runtime.children import wait_until
from larkspur.runtime.folder import DataFolder
from larkspur.runtime.serving import is_healthy
from tariffs.queries import horizons
from tests.runtime.external import PASSWORD, ExternalPostgres, TlsRedis
from tests.stories.incident import Office
from tests.support.databases import contents

pytestmark = pytest.mark.full(after=3)

# Nobody is told of this job, so only beat's sweep can start it. Its gate is missing.
UNTOLD_JOB = """
job = Job.objects.create(kind="test.gated", args={{"gate": "{}"}})
Step.objects.create(job=job, stage="batch", queue="bulk", args={{"number": 1}})
print(job.pk)
"""
OF_EVERY_APP = [
    "tariffs_historicalcalendarday",
    "metering_filechunk",
    "metering_waitingread",
    "rating_revision",
    "invoices_invoice",
    "market_submission",
    "market_unreconciledline",
    "notices_notice",
    "replays_consequence",
    "core_signature",
    "outbox_mail",
    "schedule_run",
]


def production(**more):
    return {
        "LARKSPUR_SECRET_KEY": secrets.token_urlsafe(50),
        "LARKSPUR_URL": "https://larkspur.example",
        **more,
    }


@pytest.fixture
def servers(tmp_path):
    folder = DataFolder(tmp_path / "servers")
    started = [ExternalPostgres(folder), TlsRedis(folder)]
    for server in started:
        server.start()
    yield started
    for server in started:
        server.stop()
    shutil.rmtree(folder.sockets)


@pytest.fixture
def installation(servers, larkspur):
    def on_a_new_database(name):
        urls = {"DATABASE_URL": servers[0].new_database(name), "REDIS_URL": servers[1].url}
        urls["LARKSPUR_CA_FILE"] = str(servers[1].authority)
        return larkspur(name, **production(**urls, LARKSPUR_URL="http://larkspur.example"))

    return on_a_new_database


def printed(here, *arguments):
    done = here.run(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def start_processes(here):
    here.start("web", "--port", here.port, "--processes", 1)
    here.start("worker", "--concurrency", 1)
    here.start("beat")
    assert wait_until(lambda: is_healthy(here.port), 300), here.output.read_text()


@pytest.mark.full
def test_separate_processes_do_work_and_log_it_as_json(installation, tmp_path):
    here = installation("retail")
    assert "production database is up to date" in printed(here, "migrate")
    token = printed(here, "add-user", "auditor", "--role", "auditor", "--token").split()[-1]
    job_id = int(printed(here, "shell", "-v0", "-c", UNTOLD_JOB.format(tmp_path / "missing")))

    start_processes(here)
    with pytest.raises(HTTPError) as missing:
        urlopen(Request(f"{here.url}/api/v1/nowhere", headers={"X-Request-ID": "from-the-proxy"}))
    headers = {"Authorization": f"Bearer {token}", "X-Request-ID": "asked-to-verify"}
    with urlopen(Request(f"{here.url}/api/v1/verifications/", b"", headers)) as answer:
        asked_id = json.load(answer)["job"]
    for awaited in ("FileNotFoundError", "Done: Verify"):
        assert wait_until(lambda awaited=awaited: awaited in here.output.read_text(), 60)
    here.stop()

    output = here.output.read_text()
    lines = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    request = next(line for line in lines if line.get("path") == "/api/v1/nowhere")
    failure = next(line for line in lines if "exception" in line)
    assert missing.value.headers["X-Request-ID"] == request["request_id"] == "from-the-proxy"
    assert (request["path"], request["status"]) == ("/api/v1/nowhere", 404)
    assert (failure["level"], failure["job_id"]) == ("ERROR", job_id)
    of_the_job = [line for line in lines if line.get("job_id") == asked_id]
    assert {line["message"]: line.get("request_id") for line in of_the_job} == {
        "Queued: Verify what is stored": "asked-to-verify",
        "Done: Verify what is stored": None,
    }
    assert PASSWORD[:16] not in output
    assert not here.folder.path.exists()


@pytest.mark.full
@pytest.mark.starts_from("twentieth_of_july")
def test_the_demo_is_backed_up_restored_and_verified(committed, installation, tmp_path):
    """The two databases have different owners."""
    office = Office()
    office.publish(office.preview("RESTATE", horizons.latest()))
    office.wait_until("2026-07-21")
    call_command("backup", first := tmp_path / "first.backup")
    here, there = installation("retail"), installation("standby")

    printed(here, "migrate")
    printed(here, "restore", first)
    printed(here, "backup", second := tmp_path / "second.backup")
    printed(there, "restore", second)

    rows, triggers = contents(there.env["DATABASE_URL"])
    assert (rows, triggers) == contents(committed)
    assert [table for table in OF_EVERY_APP if not rows[table]] == []
    revisions = len(rows["rating_revision"])
    verified = f"Recomputed {revisions:,} site-day revisions. Nothing differs.\n"
    assert printed(there, "verify") == verified


def test_djangos_deployment_checks_are_clean(larkspur):
    here = larkspur(**production(DJANGO_SETTINGS_MODULE="larkspur.settings"))

    checked = here.run("check", "--deploy", "--fail-level", "WARNING")

    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


def test_there_is_no_default_secret_key(larkspur, data_folder):
    here = larkspur(DATABASE_URL=data_folder.database_url, REDIS_URL=data_folder.redis_url)

    refused = here.run("web")

    assert refused.returncode == 1
    assert refused.stderr.startswith("Set LARKSPUR_SECRET_KEY first.")


@pytest.mark.parametrize("host", ["0.0.0.0", "localhost", "::", "[::]", "::1"])
def test_gunicorn_is_told_the_host_in_a_form_that_it_reads(monkeypatch, host):
    command = []
    monkeypatch.setattr(serving, "_become", command.extend)

    serving.web(host=host, port=8123, processes=1)

    [bind] = [word.removeprefix("--bind=") for word in command if word.startswith("--bind=")]
    assert parse_address(bind) == (host.strip("[]"), 8123)


@pytest.mark.full
def test_the_web_server_answers_over_ipv6(larkspur, committed, data_folder):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")
    here = larkspur(**production(DATABASE_URL=committed, REDIS_URL=data_folder.redis_url))
    web = here.start("web", "--host", "::1", "--port", here.port, "--processes", 1)

    def is_listening():
        with socket.socket(socket.AF_INET6) as probe:
            return probe.connect_ex(("::1", here.port)) == 0

    wait_until(lambda: is_listening() or web.poll() is not None, 120)
    assert is_listening(), here.output.read_text()
    with closing(HTTPConnection("::1", here.port)) as client:
        client.request("GET", "/readyz")
        assert json.load(client.getresponse()) == {"database": "ok"}
