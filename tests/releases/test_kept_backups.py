"""What a release stored opens, whole, in this one. Never change the files beside this test."""

import io
import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from billing.notices.documents import letters
from billing.notices.models import Notice, NoticeError
from larkspur.core import jobs
from larkspur.core.models import Job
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


@contextmanager
def without_jobs_queued_since(moment):
    """Migrations queue jobs for the work that needs the product's code."""
    with transaction.atomic():
        Job.objects.filter(created_at__gte=moment).delete()
        yield
        transaction.set_rollback(True)


def notice_pdfs():
    notices = [letters.notice_pdf(notice) for notice in Notice.objects.order_by("id")]
    told = [error for error in NoticeError.objects.order_by("id") if error.told_at]
    assert notices and told
    return notices + [letters.retraction_pdf(error) for error in told]


@pytest.mark.parametrize("version", ["1.0.0", pytest.param("2.0.0", marks=pytest.mark.full)])
def test_it_is_migrated_read_whole_and_verified(empty_database, version, settings, monkeypatch):
    backup = Path(__file__).with_name(f"{version}.backup")
    held = json.loads(backup.with_suffix(".json").read_text())
    began = timezone.now()

    call_command("restore", backup, stderr=(warned := io.StringIO()))

    assert ("keep this one for good: Larkspur Energy" in warned.getvalue()) == (version == "1.0.0")
    with without_jobs_queued_since(began):
        assert reading.rows(held["columns"]) == held["rows"]
        loaded = {m._meta.db_table: len(m._base_manager.all()) for m in apps.get_models()}
    assert all(loaded.get(table, count) == count for table, (count, _) in held["rows"].items())
    assert as_far_as(reading.answers(), held["answers"]) == held["answers"]
    letters_as_they_went = notice_pdfs()
    settings.LARKSPUR_RETAILER_NAME = "Renamed after the upgrade"
    jobs.drain()
    assert not Job.objects.filter(created_at__gte=began).exclude(state="done")
    assert differences() == []
    monkeypatch.setattr(letters.first_release, "notice_content", None)
    monkeypatch.setattr(letters.first_release, "retraction_content", None)
    assert notice_pdfs() == letters_as_they_went


def test_a_database_that_a_later_release_has_migrated_is_refused(db):
    MigrationRecorder(connection).record_applied("tariffs", "0999_later")

    with pytest.raises(CommandError, match=r"A later release .*tariffs.0999_later"):
        call_command("install", only_if_empty=True)
