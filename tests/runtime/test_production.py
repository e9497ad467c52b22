"""Web, worker and beat as separate processes, on servers that the environment names."""

import json
import secrets
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from larkspur.core.models import Job, Step
from larkspur.runtime.children import wait_until
from larkspur.runtime.serving import is_healthy


def production(**more):
    return {
        "LARKSPUR_SECRET_KEY": secrets.token_urlsafe(50),
        "LARKSPUR_URL": "https://larkspur.example",
        **more,
    }


def test_separate_processes_do_work_and_log_it_as_json(larkspur, committed, data_folder, tmp_path):
    servers = {"DATABASE_URL": committed, "REDIS_URL": data_folder.redis_url}
    here = larkspur(**production(**servers, LARKSPUR_URL="http://larkspur.example"))
    assert "database is up to date" in here.run("migrate").stdout
    # Nobody is told of this job, so only beat's sweep can start it. Its gate is missing.
    job = Job.objects.create(kind="test.gated", args={"gate": str(tmp_path / "missing")})
    Step.objects.create(job=job, stage="batch", queue="bulk", args={"number": 1})

    here.start("web", "--port", here.port, "--processes", 1)
    here.start("worker", "--concurrency", 1)
    here.start("beat")
    assert wait_until(lambda: is_healthy(here.port), 120), here.output.read_text()
    with pytest.raises(HTTPError) as missing:
        urlopen(Request(f"{here.url}/api/v1/nowhere", headers={"X-Request-ID": "from-the-proxy"}))
    assert wait_until(lambda: "FileNotFoundError" in here.output.read_text(), 60)
    here.stop()

    output = here.output.read_text().splitlines()
    lines = [json.loads(line) for line in output if line.startswith("{")]
    request = next(line for line in lines if line["logger"] == "larkspur.requests")
    failure = next(line for line in lines if "exception" in line)
    assert missing.value.headers["X-Request-ID"] == request["request_id"] == "from-the-proxy"
    assert (request["path"], request["status"]) == ("/api/v1/nowhere", 404)
    assert (failure["level"], failure["job_id"]) == ("ERROR", job.pk)
    assert not here.folder.path.exists()


def test_djangos_deployment_checks_are_clean(larkspur):
    here = larkspur(**production(DJANGO_SETTINGS_MODULE="larkspur.settings"))

    checked = here.run("check", "--deploy", "--fail-level", "WARNING")

    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


def test_there_is_no_default_secret_key(larkspur, data_folder):
    here = larkspur(DATABASE_URL=data_folder.database_url, REDIS_URL=data_folder.redis_url)

    refused = here.run("web")

    assert refused.returncode == 1
    assert refused.stderr.startswith("Set LARKSPUR_SECRET_KEY first.")
