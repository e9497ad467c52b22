"""`larkspur backup` from one installation, and `larkspur restore` into another."""

import pytest
from django.core.management import CommandError, call_command

from larkspur.core import activity
from larkspur.runtime.servers import Postgres
from tests import factories
from tests.support.databases import contents


def test_a_restored_installation_holds_every_row_and_guard(larkspur, committed, tmp_path):
    factories.at("2026-06-08T12:00")
    activity.log("test.noted", "noted Zoë's café", by=factories.user("analyst"))
    file = tmp_path / "monday.backup"
    call_command("backup", file)

    there = larkspur().skip_migrating()
    assert "production database" in there.run("migrate").stdout
    restored = there.run("restore", file)
    again = there.run("restore", file)

    assert restored.returncode == 0, restored.stderr
    assert again.returncode == 1
    assert "already holds data" in again.stderr
    assert file.stat().st_mode & 0o077 == 0
    server = Postgres(there.folder)
    server.start()
    try:
        assert contents(there.folder.database_url) == contents(committed)
    finally:
        server.stop()

    assert "Nothing differs" in there.run("verify").stdout
    assert there.folder.file("logs/worker-bulk.log").exists()
    assert not there.folder.file("logs/beat.log").exists(), "Verifying must not run the schedule."


def test_a_backup_never_replaces_a_file(db, tmp_path):
    (file := tmp_path / "monday.backup").write_text("last week's")

    with pytest.raises(CommandError, match="it exists already"):
        call_command("backup", file)

    assert file.read_text() == "last week's"


def test_a_file_that_is_no_backup_changes_nothing(committed, tmp_path):
    (file := tmp_path / "reads.csv").write_text("meter_point_id,interval_start,kwh\n" * 40)
    before = contents(committed)

    with pytest.raises(CommandError, match="is not a file that `larkspur backup` wrote"):
        call_command("restore", file)

    assert contents(committed) == before


def test_a_backup_that_was_cut_short_changes_nothing(committed, tmp_path):
    call_command("backup", file := tmp_path / "monday.backup")
    file.write_bytes(file.read_bytes()[:-100])
    before = contents(committed)

    with pytest.raises(CommandError, match="is not a file that `larkspur backup` wrote"):
        call_command("restore", file)

    assert contents(committed) == before
