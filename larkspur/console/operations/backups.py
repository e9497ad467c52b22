"""A backup is one pg_dump archive: the database holds everything, delivered files included."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from django.db import connection
from psycopg.conninfo import make_conninfo

from larkspur.core.models import Activity, Job, User
from larkspur.core.refusals import Conflict, Refusal
from larkspur.runtime.binaries import major_version, postgres_client

PORTABLE = ("--no-owner", "--no-privileges")

# How an archive begins, and the first PostgreSQL that reads it. Older ones are read by any.
_READ_SINCE = {b"PGDMP\x01\x0f": 16, b"PGDMP\x01\x10": 17}
# From this version on pg_restore begins with a setting that older servers refuse.
_SETS_TIMEOUT_SINCE, _SET_TIMEOUT = 17, b"SET transaction_timeout = 0;\n"


class NothingToBackUp(Conflict):
    code = "nothing_to_back_up"
    message = "This database is empty. Check LARKSPUR_DATA_DIR or DATABASE_URL."


class CannotWriteBackup(Refusal):
    code = "cannot_write_backup"
    message = "Can't write {path}: {cause}."


class CannotReadBackup(Refusal):
    code = "cannot_read_backup"
    message = "Can't read {path}: {cause}."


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
        pg_dump = postgres_client("pg_dump", _server_version())
        _run(pg_dump, _target(), "--format=custom", "--compress=1", *PORTABLE, f"--file={draft}")
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


def restore(path: Path) -> None:
    """Load all of the backup or none, whichever version of PostgreSQL it was taken from.

    The caller migrates, since it may come from an older release.
    """
    archive, server = str(path.resolve()), _server_version()
    pg_restore = postgres_client("pg_restore", max(server, _READ_SINCE.get(_beginning(path), 0)))
    try:  # Read it to its end before anything is dropped.
        _run(pg_restore, f"--file={os.devnull}", archive)
    except ProgramFailed as failure:
        raise NotABackup(path=path, cause=failure.facts["cause"]) from failure
    if Activity._meta.db_table not in _run(pg_restore, "--list", archive):
        raise NotABackup(path=path, cause="It holds another program's tables.")
    if has_tables():
        _drop_unused_tables()
    loading = ["--single-transaction", "--no-comments", *PORTABLE, archive]
    if server < _SETS_TIMEOUT_SINCE <= major_version(pg_restore):
        _load_as_script(pg_restore, loading)
    else:
        _run(pg_restore, _target(), *loading)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def has_tables() -> bool:
    return bool(connection.introspection.table_names())


def _beginning(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(7)
    except OSError as error:
        raise CannotReadBackup(path=path, cause=error.strerror) from error


def _load_as_script(pg_restore: Path, arguments: list[str]) -> None:
    """Pass the archive to psql as SQL. That ends in COMMIT, so if cut short it loads nothing."""
    psql = [pg_restore.with_name("psql"), _target(), "--no-psqlrc", "--set=ON_ERROR_STOP=1"]
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = partial(subprocess.Popen, env=_environment(), stderr=errors)
        with (
            suppress(BrokenPipeError),  # psql stopped early, and has said why.
            start([pg_restore, "--file=-", *arguments], stdout=subprocess.PIPE) as reader,
            start(psql, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as loader,
        ):
            _copy_without_timeout(reader.stdout, loader.stdin)
        if loader.wait() or reader.wait():
            errors.seek(0)
            raise ProgramFailed(program="pg_restore", cause=errors.read().strip())


def _copy_without_timeout(script: Any, target: Any) -> None:
    target.writelines(takewhile(lambda line: line != _SET_TIMEOUT, script))
    shutil.copyfileobj(script, target)


def _drop_unused_tables() -> None:
    """An installation that was started and never used counts as empty."""
    ours = Activity._meta.db_table in connection.introspection.table_names()
    if not ours or User.objects.exists() or Activity.objects.exists() or Job.objects.exists():
        raise InstallationInUse
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_schema()")
        if cursor.fetchone() != ("public",):  # What is in `public` is then another program's.
            raise InstallationInUse
        cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


def _target() -> str:
    options = _connection_options()
    options.pop("password", None)
    return f"--dbname={make_conninfo(**options)}"


def _connection_options() -> dict[str, Any]:
    options = connection.get_connection_params()
    return {name: value for name, value in options.items() if isinstance(value, str | int)}


def _server_version() -> int:
    return connection.pg_version // 10_000  # type: ignore[attr-defined]


def _environment() -> dict[str, str]:
    """The password goes by the environment, since anyone may read a command line."""
    password = _connection_options().get("password")
    return os.environ | ({"PGPASSWORD": password} if password else {})


def _run(program: Path, *arguments: str) -> str:
    done = subprocess.run([program, *arguments], env=_environment(), capture_output=True, text=True)
    if done.returncode:
        raise ProgramFailed(program=program.name, cause=done.stderr.strip())
    return done.stdout
