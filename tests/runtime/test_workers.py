from larkspur.core import jobs
from larkspur.core.jobs import wakeups
from larkspur.core.models import Activity
from larkspur.runtime.children import wait_until
from tests.support.jobs import GATED


def counted():
    return sorted(Activity.objects.filter(action="test.counted").values_list("text", flat=True))


def test_two_workers_share_a_job(workers, tmp_path):
    jobs.start(GATED, by=None, batches=3, gate=str(tmp_path))

    assert wait_until(lambda: len(list(tmp_path.glob("reached-*"))) == 2, 60)
    assert counted() == []
    (tmp_path / "open").touch()
    workers.wait()

    assert counted() == ["0", "1", "2"]


def test_a_job_is_accepted_while_redis_is_down_and_done_once_it_is_back(
    workers, redis_server, client, tmp_path
):
    (tmp_path / "open").touch()
    assert wait_until(lambda: client.get("/healthz").status_code == 200, 60)
    redis_server.kill()
    try:
        job = jobs.start(GATED, by=None, batches=2, gate=str(tmp_path))
        health, readiness = client.get("/healthz"), client.get("/readyz")
    finally:
        redis_server.start()
    workers.wait()

    assert (health.status_code, health.json()["redis"]) == (503, "unreachable")
    assert readiness.status_code == 200
    job.refresh_from_db()
    assert (job.state, counted()) == ("done", ["0", "1"])


def test_a_wake_up_is_not_retried_while_redis_is_down(redis_server, monkeypatch, caplog):
    """A request would otherwise stand still for the length of the pauses."""
    pauses = []
    redis_server.kill()
    try:
        with monkeypatch.context() as patch:
            for sleep in ("time.sleep", "kombu.utils.functional.sleep", "redis.retry.sleep"):
                patch.setattr(sleep, pauses.append)
            wakeups.wake("live")
            wakeups.wake("live")
    finally:
        redis_server.start()

    assert sum(pauses) == 0
    assert caplog.text.count("Redis is unreachable") == 2
