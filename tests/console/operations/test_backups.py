"""`larkspur backup` from one installation, and `larkspur restore` into another."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from larkspur.console.operations import backups
from larkspur.core import activity
from larkspur.runtime import binaries
from larkspur.runtime.errors import CannotRun
from larkspur.runtime.folder import DataFolder
from larkspur.runtime.servers import Postgres
from tests import factories
from tests.support.databases import contents, url_of, using_database
from tests.support.programs import missing

pytestmark = pytest.mark.full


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


def test_a_file_that_is_not_there_is_named(db, tmp_path):
    with pytest.raises(CommandError, match=r"Can't read .*monday.backup: No such file"):
        call_command("restore", tmp_path / "monday.backup")


@pytest.fixture
def by_postgresql_17(committed, tmp_path):
    """A backup of the same rows from the version that `serve` fetches, most often a newer one."""
    try:
        with ThreadPoolExecutor() as thread:  # Playwright may have left a loop running in this one.
            found = thread.submit(binaries.postgres_program, "initdb", binaries.FETCHED_POSTGRES)
        programs = found.result().parent
    except CannotRun as error:
        missing(str(error))
    activity.log("test.noted", "noted Zoë's café\nSET transaction_timeout = 0;", by=None)
    backups.back_up(older := tmp_path / "older.backup")
    server, newer = Postgres(DataFolder(tmp_path / "newer"), durable=False), tmp_path / "17.backup"
    with mock.patch.object(binaries, "postgres_program", lambda name, major=None: programs / name):
        server.start()
    try:
        server.create_database()
        target = f"--dbname={server.folder.database_url}"
        subprocess.run([programs / "pg_restore", target, older], check=True)
        subprocess.run([programs / "pg_dump", target, "-Fc", f"--file={newer}"], check=True)
    finally:
        server.stop()
        shutil.rmtree(server.folder.sockets)
    return newer


@pytest.mark.full
def test_a_backup_by_a_newer_postgresql_is_restored_whole_or_not_at_all(
    by_postgresql_17, committed, postgres, data_folder
):
    postgres.create_database("restored")
    with using_database("restored"), connection.cursor() as cursor:
        cursor.execute("CREATE TYPE outbox_mail AS ENUM ()")  # In the way of one of the tables.
        with pytest.raises(backups.ProgramFailed, match='"outbox_mail" already exists'):
            backups.restore(by_postgresql_17)
        assert not backups.has_tables()

        cursor.execute("DROP TYPE outbox_mail")
        backups.restore(by_postgresql_17)

    assert contents(url_of(data_folder, "restored")) == contents(committed)
    postgres.drop_database("restored")


def test_a_restore_leaves_another_programs_schema_alone(committed, tmp_path):
    call_command("backup", file := tmp_path / "monday.backup")
    with connection.cursor() as cursor:
        cursor.execute("ALTER SCHEMA public RENAME TO billing; CREATE SCHEMA public")
        cursor.execute("CREATE TABLE public.theirs (); SET search_path = billing")

        with pytest.raises(CommandError, match="already holds data"):
            call_command("restore", file)

        cursor.execute("SELECT count(*) FROM public.theirs")
        assert cursor.fetchone() == (0,)
