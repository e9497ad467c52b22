"""Finds PostgreSQL and Redis on the machine, or fetches them from conda-forge."""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from larkspur.runtime.errors import CannotRun

OLDEST_POSTGRES = 15
FETCHED_POSTGRES = 17
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
)


def postgres_program(name: str, major: int | None = None) -> Path:
    """Return one of PostgreSQL's programs: of that major version if given, else of the newest."""
    installed = {major_version(program): program for program in _installed(name)}
    wanted = major or max(installed, default=0)
    if wanted >= OLDEST_POSTGRES and wanted in installed:
        return installed[wanted]
    return _fetched("postgresql", str(major or FETCHED_POSTGRES)) / name


def postgres_client(name: str, at_least: int) -> Path:
    """Return the oldest installed `pg_dump` or `pg_restore` that will do, or else fetch one."""
    installed = {major_version(program): program for program in _installed(name)}
    if usable := [major for major in installed if major >= at_least]:
        return installed[min(usable)]
    return _fetched("postgresql", str(at_least)) / name


def redis_server() -> Path:
    installed = shutil.which("redis-server") or shutil.which("valkey-server")
    return Path(installed) if installed else _fetched("redis-server") / "redis-server"


def _installed(name: str) -> Iterator[Path]:
    if on_path := shutil.which(name):
        yield Path(on_path)
    for folder in POSTGRES_FOLDERS:
        yield from Path("/").glob(f"{folder}/{name}")


def major_version(program: Path) -> int:
    answer = subprocess.run([program, "--version"], capture_output=True, text=True)
    number = re.search(r"\d+", answer.stdout)
    return int(number[0]) if number else 0


def _cache() -> Path:
    if chosen := os.environ.get("LARKSPUR_CACHE_DIR"):
        return Path(chosen).expanduser().resolve()
    if os.geteuid() == 0:  # PostgreSQL then runs as a user who can't enter root's home.
        return Path("/var/cache/larkspur")
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "larkspur"


def _fetched(package: str, version: str = "") -> Path:
    prefix = _cache() / f"{package}{version}"
    complete = prefix / ".complete"
    if complete.exists():
        return prefix / "bin"
    print(f"Fetching {package} from conda-forge into {prefix} (once).", file=sys.stderr)
    umask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        with prefix.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                asyncio.run(_install(f"{package} {version}.*" if version else package, prefix))
                complete.touch()
    except Exception as error:  # The solver's, the network's and the disk's have no common base.
        raise CannotRun(
            f"Could not fetch {package} from conda-forge: {error}\n"
            f"Install PostgreSQL {version or OLDEST_POSTGRES} and Redis (apt install postgresql "
            "redis-server; brew install postgresql@17 redis), or set DATABASE_URL and REDIS_URL."
        ) from error
    finally:
        os.umask(umask)
    return prefix / "bin"


async def _install(spec: str, prefix: Path) -> None:
    import rattler  # Slow to load, and needed once.

    records = await rattler.solve(
        ["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, cache_dir=_cache() / "packages", show_progress=False)
