"""What `manage.py` and the runtime do on a machine that lacks something."""

import re
import tomllib

import pytest
from django.core.management import CommandError, call_command
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import manage
from larkspur.console.management.commands import consume
from larkspur.runtime import binaries
from larkspur.runtime.errors import CannotRun

PROJECT = tomllib.loads((manage.ROOT / "pyproject.toml").read_text())


@pytest.mark.parametrize(
    ("file", "groups"), [("run", []), ("test", ["test"]), ("dev", ["test", "dev"])]
)
def test_the_pins_satisfy_the_project_and_name_no_host(file, groups):
    text = (manage.ROOT / f"requirements/{file}.txt").read_text()
    pins = dict(re.findall(r"^([\w.-]+)==(\S+).*\\\n +--hash=", text, re.MULTILINE))
    grouped = [entry for group in groups for entry in PROJECT["dependency-groups"][group]]
    wanted = [
        Requirement(e) for e in PROJECT["project"]["dependencies"] + grouped if isinstance(e, str)
    ]

    def is_pinned(requirement):
        version = pins.get(canonicalize_name(requirement.name))
        return version and version in requirement.specifier

    assert [str(r) for r in wanted if not is_pinned(r)] == [], "Run requirements/update."
    assert "://" not in text


def test_a_python_that_cannot_make_a_virtualenv_is_told_what_to_install(monkeypatch):
    monkeypatch.setattr(manage.util, "find_spec", lambda name: name != "ensurepip")

    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        manage.create_venv()


def test_a_failed_fetch_names_the_packages_to_install(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LARKSPUR_CACHE_DIR", str(tmp_path / "file/cache"))
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(CannotRun, match="apt install postgresql redis-server"):
        binaries.redis_server()


def test_data_is_opened_by_the_major_version_that_made_it(monkeypatch, tmp_path):
    for major in (14, 15, 16):
        program = tmp_path / f"{major}/postgres"
        program.parent.mkdir()
        program.write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {major}.2'")
        program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "14"))
    monkeypatch.setattr(binaries, "POSTGRES_FOLDERS", [f"{tmp_path.relative_to('/')}/*"])

    assert binaries.postgres_program("postgres") == tmp_path / "16/postgres"
    assert binaries.postgres_program("postgres", major=15) == tmp_path / "15/postgres"


def test_a_backup_is_made_by_the_oldest_installed_client_that_will_do(monkeypatch, tmp_path):
    for major in (14, 17, 18):
        program = tmp_path / f"{major}/pg_dump"
        program.parent.mkdir()
        program.write_text(f"#!/bin/sh\necho 'pg_dump (PostgreSQL) {major}.2'")
        program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "14"))
    monkeypatch.setattr(binaries, "POSTGRES_FOLDERS", [f"{tmp_path.relative_to('/')}/*"])

    assert binaries.postgres_client("pg_dump", at_least=15) == tmp_path / "17/pg_dump"


@pytest.mark.parametrize(
    ("in_checkout", "advice"),
    [(True, r"pip install -r .*requirements/kafka\.txt"), (False, r"install --force '\.\[kafka]'")],
)
def test_a_missing_kafka_client_is_installed_from_the_checkout(monkeypatch, in_checkout, advice):
    monkeypatch.setattr(consume, "find_spec", lambda name: None)
    monkeypatch.setattr(consume, "IN_CHECKOUT", in_checkout)

    with pytest.raises(CommandError, match=advice):
        call_command("consume", "reads", source="gridpost")


def test_no_page_of_the_manual_installs_larkspur_by_name():
    """That name on PyPI is someone else's package."""
    by_name = re.compile(r"(pipx?|uv tool) install( -\S+)* ['\"]?larkspur|uvx larkspur")
    pages = [manage.ROOT / "README.md", *manage.ROOT.glob("docs/**/*.md")]

    assert [page.name for page in pages if by_name.search(page.read_text())] == []
