import signal

from larkspur.runtime.children import Child, try_lock, wait_until
from larkspur.runtime.folder import DataFolder
from larkspur.runtime.servers import Postgres


def stubborn(folder):
    """It ignores polite requests, and so does the child that it starts."""
    script = "trap '' TERM; sleep 600 & echo started; wait"
    child = Child("stubborn", folder, ["sh", "-c", script], patience_seconds=0.2)
    child.start()
    child.await_ready(child.log.read_text)
    return child


def all_have_ended(folder):
    with folder.file("run/stubborn.pid").open() as pid_file:
        return wait_until(lambda: try_lock(pid_file), 10)


def test_a_child_that_will_not_stop_is_killed_with_its_children(tmp_path):
    folder = DataFolder(tmp_path)

    stubborn(folder).stop()

    assert all_have_ended(folder)


def test_a_later_run_ends_what_an_earlier_one_left(tmp_path):
    folder = DataFolder(tmp_path)
    left = stubborn(folder).process

    Child("stubborn", folder, [], patience_seconds=1).end_leftovers()

    assert left.wait(10) == -signal.SIGKILL
    assert all_have_ended(folder)


def test_a_recorded_number_that_now_names_another_process_is_left_alone(tmp_path):
    bystander = stubborn(DataFolder(tmp_path / "other"))
    folder = DataFolder(tmp_path / "ours")
    folder.file("run/web.pid").write_text(str(bystander.process.pid))

    Child("web", folder, [], patience_seconds=0.2).end_leftovers()

    assert bystander.running
    bystander.kill()


def test_postgres_starts_although_its_old_number_is_still_taken(tmp_path):
    """As after a power cut. Here the killed process is simply not reaped, and keeps its number."""
    folder = DataFolder(tmp_path)
    killed, again = Postgres(folder, durable=False), Postgres(folder, durable=False)
    killed.start()
    killed.process.kill()

    again.start()

    with again.connect() as server:
        assert server.execute("SELECT 1").fetchone() == (1,)
    again.stop()
    killed.kill()
    folder.sockets.rmdir()
