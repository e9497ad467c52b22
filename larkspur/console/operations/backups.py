"""A backup is one pg_dump archive: the database holds everything, delivered files included."""

import os
import subprocess
from pathlib import Path
from typing import Any

from django.db import connection
from psycopg.conninfo import make_conninfo

from larkspur.core.models import Activity, Job, User
from larkspur.core.refusals import Conflict, Refusal
from larkspur.runtime.binaries import postgres_program

PORTABLE = ("--no-owner", "--no-privileges")


class NothingToBackUp(Conflict):
    code = "nothing_to_back_up"
    message = "This database is empty. Check LARKSPUR_DATA_DIR or DATABASE_URL."


class CannotWriteBackup(Refusal):
    code = "cannot_write_backup"
    message = "Can't write {path}: {cause}."


class NotABackup(Refusal):
    code = "not_a_backup"
    message = "{path} is not a file that `larkspur backup` wrote, or is damaged.\n{cause}"


class InstallationInUse(Conflict):
    code = "installation_in_use"
    message = "This database already holds data. Restore into a new data folder or database."


class ProgramFailed(Refusal):
    code = "program_failed"
    message = "{program} failed: {cause}"


def back_up(path: Path) -> None:
    """Dump the database at one instant, so work may go on meanwhile.

    The file appears only once it is whole.
    """
    if not has_tables():
        raise NothingToBackUp
    if path.exists():
        raise CannotWriteBackup(path=path, cause="it exists already")
    draft = path.with_name(f"{path.name}.partial")
    try:
        draft.touch(mode=0o600)
    except OSError as error:
        raise CannotWriteBackup(path=path, cause=error.strerror) from error
    try:
        _run("pg_dump", _target(), "--format=custom", "--compress=1", *PORTABLE, f"--file={draft}")
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


def restore(path: Path) -> None:
    """Load all of the backup or none.

    The caller migrates, since it may come from an older release.
    """
    archive = str(path.resolve())
    try:  # Read it to its end before anything is dropped.
        _run("pg_restore", f"--file={os.devnull}", archive)
    except ProgramFailed as failure:
        raise NotABackup(path=path, cause=failure.facts["cause"]) from failure
    if Activity._meta.db_table not in _run("pg_restore", "--list", archive):
        raise NotABackup(path=path, cause="It holds another program's tables.")
    if has_tables():
        _drop_unused_tables()
    _run("pg_restore", _target(), "--single-transaction", "--no-comments", *PORTABLE, archive)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def has_tables() -> bool:
    return bool(connection.introspection.table_names())


def _drop_unused_tables() -> None:
    """An installation that was started and never used counts as empty."""
    ours = Activity._meta.db_table in connection.introspection.table_names()
    if not ours or User.objects.exists() or Activity.objects.exists() or Job.objects.exists():
        raise InstallationInUse
    with connection.cursor() as cursor:
        cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


def _target() -> str:
    options = _connection_options()
    options.pop("password", None)
    return f"--dbname={make_conninfo(**options)}"


def _connection_options() -> dict[str, Any]:
    options = connection.get_connection_params()
    return {name: value for name, value in options.items() if isinstance(value, str | int)}


def _run(name: str, *arguments: str) -> str:
    """The password goes by the environment, since anyone may read a command line."""
    program = postgres_program(name, connection.pg_version // 10_000)  # type: ignore[attr-defined]
    password = _connection_options().get("password")
    env = os.environ | ({"PGPASSWORD": password} if password else {})
    done = subprocess.run([program, *arguments], env=env, capture_output=True, text=True)
    if done.returncode:
        raise ProgramFailed(program=name, cause=done.stderr.strip())
    return done.stdout
