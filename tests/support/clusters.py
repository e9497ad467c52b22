"""Migrated PostgreSQL clusters, kept between runs because migrating is slower than copying."""

import fcntl
import hashlib
import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

from django.apps import apps
from django.conf import settings

from larkspur.runtime import binaries, servers
from larkspur.runtime.children import try_lock

CACHE = Path(tempfile.gettempdir()) / f"larkspur-migrated-clusters-{os.geteuid()}"
KEPT = 12
RECIPE = "recipe.json"


def recipe():
    """Return a hash of each thing that shapes a newly migrated cluster."""
    tools = [
        Path(__file__).read_text(),
        Path(servers.__file__).read_text(),
        settings.CACHES,
        [metadata.version(name) for name in ("django", "django-pgtrigger")],
        binaries.postgres_program("initdb"),
    ]
    migrations = [
        (app.label, file.name, file.read_text())
        for app in apps.get_app_configs()
        for file in Path(app.path).glob("migrations/[0-9]*.py")
    ]
    return {_hash(part) for part in (tools, *migrations)}


def provide(data, migrate):
    """Fill `data` from the cache, or have `migrate` leave a stopped cluster there and keep a copy.

    `migrate` starts from the cached cluster that lacks the fewest migrations, if there is one.
    """
    CACHE.mkdir(mode=0o700, exist_ok=True)
    assert CACHE.lstat().st_uid == os.geteuid(), f"{CACHE} belongs to someone else."
    wanted = recipe()
    cluster = CACHE / f"{_hash(sorted(wanted))}.cluster"
    with _lock_file(cluster) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if cluster.exists():
            os.utime(cluster)
            _copy(cluster, data)
            return
        _copy_nearest(wanted, data)
        migrate()
        (data / RECIPE).write_text(json.dumps(sorted(wanted)))
        with _draft(cluster) as draft:
            _copy(data, draft)
            draft.rename(cluster)
    _prune()


def _copy_nearest(wanted, data):
    with _pruning_lock():
        cached = {c: set(json.loads((c / RECIPE).read_text())) for c in CACHE.glob("*.cluster")}
        if earlier := [cluster for cluster, parts in cached.items() if parts <= wanted]:
            _copy(max(earlier, key=lambda cluster: len(cached[cluster])), data)


def _prune():
    """Remove the clusters that were used longest ago, unless a run is copying them."""
    with _pruning_lock():
        for cluster in sorted(CACHE.glob("*.cluster"), key=os.path.getmtime)[:-KEPT]:
            with _lock_file(cluster) as lock:
                if try_lock(lock):
                    with _draft(cluster) as draft:
                        cluster.rename(draft)


@contextmanager
def _pruning_lock():
    with _lock_file(CACHE / "pruning") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _hash(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


def _lock_file(cluster):
    return cluster.with_suffix(".lock").open("w")


@contextmanager
def _draft(cluster):
    """A cluster is made and removed under this other name, so that no run finds half of one."""
    draft = cluster.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    yield draft
    shutil.rmtree(draft, ignore_errors=True)


def _copy(source, target):
    """Unlike shutil, cp keeps the owner, which PostgreSQL checks."""
    subprocess.run(["cp", "-a", source, target], check=True)
