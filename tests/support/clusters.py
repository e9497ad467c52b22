"""Migrated PostgreSQL clusters, kept between runs because migrating is slower than copying."""

import fcntl
import hashlib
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

CACHE = Path(tempfile.gettempdir()) / f"larkspur-test-clusters-{os.geteuid()}"
KEPT = 12


def fingerprint():
    """Return a hash of everything that shapes a newly migrated cluster."""
    files = [Path(__file__), Path(servers.__file__)]
    for app in apps.get_app_configs():
        files += sorted(Path(app.path).glob("migrations/*.py"))
    facts = [
        [file.name for file in files],
        settings.INSTALLED_APPS,
        settings.CACHES,
        [metadata.version(name) for name in ("django", "django-pgtrigger")],
        binaries.postgres_program("initdb"),
    ]
    content = b"".join(file.read_bytes() for file in files)
    return hashlib.sha256(repr(facts).encode() + content).hexdigest()[:20]


def provide(data, build):
    """Fill `data` from the cache, or have `build` leave a stopped cluster there and keep a copy."""
    CACHE.mkdir(mode=0o700, exist_ok=True)
    assert CACHE.lstat().st_uid == os.geteuid(), f"{CACHE} belongs to someone else."
    cluster = CACHE / f"{fingerprint()}.cluster"
    with _lock_file(cluster) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if cluster.exists():
            os.utime(cluster)
            _copy(cluster, data)
        else:
            build()
            with _draft(cluster) as draft:
                _copy(data, draft)
                draft.rename(cluster)
            _prune()


def _prune():
    """Remove the clusters that were used longest ago, unless a run is copying them."""
    with _lock_file(CACHE / "pruning") as pruning:
        fcntl.flock(pruning, fcntl.LOCK_EX)
        for cluster in sorted(CACHE.glob("*.cluster"), key=os.path.getmtime)[:-KEPT]:
            with _lock_file(cluster) as lock:
                if try_lock(lock):
                    with _draft(cluster) as draft:
                        cluster.rename(draft)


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
