from datetime import timedelta

import pytest
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from larkspur.console.monitoring import health, worker_heartbeat
from larkspur.core import jobs
from larkspur.core.models import Job, Step
from larkspur.runtime import demo
from tests.support.jobs import GATED

pytestmark = pytest.mark.django_db


def readings(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_without_workers_requests_can_be_taken_but_no_work_done(client):
    worker_heartbeat.client().flushall()

    answer = client.get("/healthz", headers={"Host": "10.1.2.3"})

    assert answer.status_code == 503
    assert answer.json() == {
        "database": "ok",
        "redis": "ok",
        "live": "no worker",
        "bulk": "no worker",
    }
    assert client.get("/readyz", headers={"Host": "10.1.2.3"}).status_code == 200


def test_a_process_is_not_ready_until_its_migrations_have_run(client):
    health._was_migrated.cache_clear()
    recorder = MigrationRecorder.Migration.objects
    recorder.filter(app="sessions").update(app="forgotten")
    answer = client.get("/readyz")
    recorder.filter(app="forgotten").update(app="sessions")

    assert (answer.status_code, answer.json()) == (503, {"database": "not migrated"})
    assert client.get("/readyz").status_code == 200


def test_metrics_show_the_age_of_each_queue_and_failed_jobs(client):
    for _ in range(2):
        waiting = jobs.start(GATED, by=None, batches=1)
    Step.objects.filter(job=waiting).update(available_at=timezone.now() - timedelta(hours=1))
    Job.objects.create(kind="test.gated", state="failed")

    found = readings(client)

    assert found["larkspur_queue_age_seconds", "bulk"] // 600 == 6
    assert found["larkspur_queue_age_seconds", "live"] == 0
    assert found["larkspur_queue_steps", "bulk"] == found["larkspur_active_jobs",] == 2
    assert found["larkspur_failed_jobs",] == 1


def test_a_public_installation_shows_metrics_only_for_its_token(client, settings):
    def status(token):
        return client.get("/metrics", headers={"Authorization": f"Bearer {token}"}).status_code

    settings.LARKSPUR_URL = "https://larkspur.example"
    assert status("") == 401

    settings.LARKSPUR_METRICS_TOKEN = "right"
    assert (status("wrong"), status("right")) == (401, 200)


def test_a_request_id_that_could_garble_the_log_is_replaced(client):
    answer = client.get("/api/v1/nowhere", headers={"X-Request-ID": "two words"})

    assert int(answer["X-Request-ID"], 16)


def test_only_the_demo_can_be_reset(client, monkeypatch, tmp_path):
    monkeypatch.setenv("LARKSPUR_DATA_DIR", str(tmp_path))
    with pytest.raises(RuntimeError):
        demo.request_reset()

    monkeypatch.setenv(demo.FLAG, "1")
    demo.request_reset()

    answer = client.get("/sites/")
    assert (answer.status_code, answer["Refresh"]) == (503, "2; url=/")
