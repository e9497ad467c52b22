"""Celery and the health check, each against a real Redis that speaks only TLS."""

import shutil
from urllib.parse import quote

import pytest
from celery import Celery
from kombu.exceptions import OperationalError

from larkspur.console.monitoring import health, worker_heartbeat
from larkspur.runtime.folder import DataFolder
from tests.runtime.external import TlsRedis
from tests.support.configured import settings_under
from tests.support.programs import require

pytestmark = pytest.mark.full

TRUSTED, NOT_TRUSTED = ("sent", "ok"), ("refused", "certificate not trusted")


@pytest.fixture
def server(request, tmp_path):
    require("redis-server", "redis-server")
    server = TlsRedis(DataFolder(tmp_path), request.param)
    server.start()
    yield server
    server.stop()
    shutil.rmtree(server.folder.sockets)
    worker_heartbeat.client.cache_clear()


def wake_a_worker(configured):
    with Celery(set_as_current=False, fixups=[]) as app:
        app.config_from_object(configured, namespace="CELERY")
        try:
            app.send_task("wake", ignore_result=True)
        except OperationalError as error:
            assert "CERTIFICATE_VERIFY_FAILED" in str(error)
            return "refused"
    return "sent"


@pytest.mark.parametrize(
    ("server", "ca_file", "query", "outcome"),
    [
        ("127.0.0.1", "{}", "", TRUSTED),
        ("127.0.0.1", "", "", NOT_TRUSTED),
        ("other.example", "{}", "", NOT_TRUSTED),
        ("127.0.0.1", "", "?ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={}", TRUSTED),
    ],
    indirect=["server"],
)
def test_both_clients_trust_the_same_certificates(server, settings, ca_file, query, outcome):
    configured = settings_under(
        "servers",
        REDIS_URL=server.url + query.format(quote(str(server.authority))),
        LARKSPUR_CA_FILE=ca_file.format(server.authority),
    )
    settings.REDIS_URL = configured["REDIS_URL"]
    worker_heartbeat.client.cache_clear()

    assert (wake_a_worker(configured), health._workers()["redis"]) == outcome
