"""What a release stored opens, whole, in this one. Never change the files beside this test."""

import json
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command

from tests.releases import reading
from tests.replays.factories import differences
from tests.support.databases import using_database


@pytest.fixture
def empty_database(django_db_setup, django_db_blocker, postgres):
    postgres.create_database("empty")
    with django_db_blocker.unblock(), using_database("empty"):
        yield
    postgres.drop_database("empty")


def as_far_as(now, then):
    """`now`, without the fields that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_far_as(now[name], then[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


@pytest.mark.parametrize("version", ["1.0.0"])
def test_it_is_migrated_read_whole_and_verified(empty_database, version):
    backup = Path(__file__).with_name(f"{version}.backup")
    held = json.loads(backup.with_suffix(".json").read_text())

    call_command("restore", backup)

    assert reading.rows(held["columns"]) == held["rows"]
    loaded = {m._meta.db_table: len(m._base_manager.all()) for m in apps.get_models()}
    assert all(loaded.get(table, count) == count for table, (count, _) in held["rows"].items())
    assert as_far_as(reading.answers(), held["answers"]) == held["answers"]
    assert differences() == []
