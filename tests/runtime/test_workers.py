from larkspur.core import jobs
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
