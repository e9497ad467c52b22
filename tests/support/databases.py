"""Throw-away PostgreSQL and Redis, started when the first test needs them."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection, connections

from larkspur.core import migrating
from larkspur.runtime.folder import DATABASE, DataFolder
from larkspur.runtime.servers import Postgres, Redis
from tests.support import clusters

TEMPLATE = "migrated"
CLONE = "committed"
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
TRIGGERS = "SELECT tgrelid::regclass::text, tgname FROM pg_trigger WHERE NOT tgisinternal"


@pytest.fixture(scope="session")
def data_folder():
    folder = DataFolder.chosen()
    yield folder
    shutil.rmtree(folder.path, ignore_errors=True)
    shutil.rmtree(folder.sockets, ignore_errors=True)


@pytest.fixture(scope="session")
def postgres(data_folder, django_db_blocker):
    """A server whose database the real migrations have built, in this run or an earlier one."""
    server = Postgres(data_folder, durable=False)

    def migrate():
        server.start()
        server.create_database()
        with django_db_blocker.unblock(), migrating.quickly():
            call_command("migrate", verbosity=0, skip_checks=True)
            connections.close_all()
        server.stop()

    clusters.provide(data_folder.file("postgres"), migrate)
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def redis_server(data_folder):
    server = Redis(data_folder)
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def django_db_setup(postgres, redis_server, django_db_blocker):
    """Replaces pytest-django's: a sandbox in UTC."""
    from larkspur.core.installation import install

    with django_db_blocker.unblock():
        install(sandbox=True, time_zone="UTC")
        connections.close_all()
    postgres.create_database(TEMPLATE, template=DATABASE)


@pytest.fixture(autouse=True)
def _nothing_remembered():
    """What a process caches about one test's database must not reach the next."""
    yield
    from larkspur.core import clock

    clock.forget()


def url_of(folder, database):
    return folder.database_url.removesuffix(DATABASE) + database


def contents(url):
    """Every row, by table, and every trigger."""
    with psycopg.connect(url, options="-c timezone=UTC") as database:
        tables = [name for (name,) in database.execute(TABLES)]
        rows = {t: sorted(database.execute(f'SELECT t::text FROM "{t}" t')) for t in tables}
        return rows, sorted(database.execute(TRIGGERS))


@contextmanager
def using_database(name):
    """Every thread's connection shares this one dictionary of settings."""
    connections.close_all()
    connection.settings_dict["NAME"] = name
    try:
        yield
    finally:
        connections.close_all()
        connection.settings_dict["NAME"] = DATABASE


@pytest.fixture
def committed(request, django_db_setup, django_db_blocker, postgres, data_folder):
    """A database of the test's own, where commits are real. Gives its URL."""
    mark = request.node.get_closest_marker("starts_from")
    postgres.create_database(CLONE, request.getfixturevalue(*mark.args) if mark else TEMPLATE)
    with django_db_blocker.unblock(), using_database(CLONE):
        yield url_of(data_folder, CLONE)
    postgres.drop_database(CLONE)


@pytest.fixture
def db(request):
    """Replaces pytest-django's, so that a fixture built on `db` also serves a committing test."""
    commits = "committed" in request.fixturenames
    request.getfixturevalue("committed" if commits else "_django_db_helper")


@pytest.fixture(autouse=True)
def _django_db_marker(request):
    """Likewise for a module marked `django_db` in which some tests commit."""
    if request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real meter files, which lies beside the checkout and is not part of it."""
    folder = Path(__file__).resolve().parents[3] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("There is no folder of real meter files beside the checkout.")
    return folder
