#!/usr/bin/env python3
"""Larkspur's command line, run from a checkout. It builds .venv first if packages are missing."""

import fcntl
import hashlib
import os
import re
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / "bin" / "python"
NESTED = ["run.txt", "test.txt", "dev.txt"]  # Each holds all of the one before.


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the file that an old Python meets
        sys.exit(f"Larkspur needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = sys.argv[1:2] == ["test"]
    requirements = ROOT / "requirements" / ("test.txt" if testing else "run.txt")
    if Path(sys.prefix).resolve() == VENV.resolve():
        prepare_venv(requirements)
    elif not has_packages(testing):
        prepare_venv(requirements)
        os.execv(VENV_PYTHON, [str(VENV_PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]])

    from larkspur.runtime import cli

    cli.main()


def has_packages(testing: bool) -> bool:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["test"] * testing
    try:
        return all(metadata.version(re.split(r"[^\w.-]", package)[0]) for package in wanted)
    except metadata.PackageNotFoundError:
        return False


def prepare_venv(requirements: Path) -> None:
    """Leaves a stamp when it is done, so an interrupted or outdated install is made again."""
    if stamp_of(requirements).exists() and VENV_PYTHON.exists():
        return
    with requirements.with_name("run.txt").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (VENV / "bin" / "pip").exists() or not VENV_PYTHON.exists():
            create_venv()
        print(f"Installing Larkspur's packages into {VENV} (once).", file=sys.stderr)
        pip = [str(VENV_PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        options = ["--no-compile", "--no-deps", "--require-hashes", "-r", str(requirements)]
        if subprocess.run([*pip, *options], stdout=sys.stderr).returncode:
            sys.exit("pip could not install the packages: see above. Run this again to retry.")
        # Unlike pip, this compiles on every core.
        subprocess.run([VENV_PYTHON, "-m", "compileall", "-qq", "-j0", VENV / "lib"])
        for name in NESTED[: NESTED.index(requirements.name) + 1]:
            stamp_of(requirements.with_name(name)).touch()


def stamp_of(requirements: Path) -> Path:
    return VENV / f"installed-{hashlib.sha256(requirements.read_bytes()).hexdigest()[:16]}"


def create_venv() -> None:
    if not (util.find_spec("venv") and util.find_spec("ensurepip")):
        sys.exit(
            "This Python can't make a virtualenv. On Debian and Ubuntu, install the missing part:\n"
            f"    sudo apt install python3.{sys.version_info.minor}-venv"
        )
    if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
        sys.exit(f"Could not make {VENV}: see above.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
