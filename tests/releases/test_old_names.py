"""A program written against a release keeps working. Never change a list of names beside this."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from larkspur import moved
from larkspur.runtime.services import SOURCE_ROOT
from tests.releases import names

# In a process of its own, so that no other test finds an old path already imported.
CHECK = """
import sys, django
django.setup()
from tests.releases import names
print(*filter(None, map(names.broken, sys.stdin.read().splitlines())), sep="\\n", end="")
"""


def test_every_public_name_imports_from_its_old_path_and_takes_its_old_arguments():
    frozen = Path(__file__).with_name("1.0.0.names").read_text()

    command = [sys.executable, "-c", CHECK]
    ran = subprocess.run(command, input=frozen, text=True, capture_output=True, cwd=SOURCE_ROOT)

    assert (ran.returncode, ran.stdout.splitlines()) == (0, []), ran.stdout + ran.stderr


@pytest.mark.parametrize(
    ("now", "still_works"),
    [
        (lambda day, zone=None, *, by: 0, True),
        (lambda day, zone=None, limit=1, *, by, reason="": 0, True),
        (lambda day, zone, *, by: 0, False),
        (lambda zone, day=None, *, by: 0, False),
        (lambda on, zone=None, *, by: 0, False),
        (lambda day, *, zone=None, by: 0, False),
        (lambda day, zone=None, *, by, reason: 0, False),
    ],
)
def test_the_check_tells_an_addition_from_a_break(now, still_works):
    assert names.takes(now, "(day, zone=, *, by)") is still_works


def paths_used(tree):
    """Each `module:name` that a module imports, or reaches through a module that it imports."""
    imported = {
        alias.asname or alias.name: (node.module, alias.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    yield from imported.values()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imported:
            yield ".".join(imported[node.value.id]), node.attr


def test_larkspur_itself_uses_only_the_new_paths():
    trees = dict(names.source_modules(SOURCE_ROOT))
    gone = moved.OLD_MODULES - trees.keys()

    old = [
        f"{module} uses {source}:{name}"
        for module, tree in trees.items()
        for source, name in paths_used(tree)
        if ({source, f"{source}.{name}"} & gone and f"{source}.{name}" not in trees)
        or f"{source}:{name}" in moved.MOVED
    ]

    assert old == []
