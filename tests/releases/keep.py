"""Run once for a release that changes what is stored: manage.py test tests/releases/keep.py"""

import json
import tomllib
from pathlib import Path

from larkspur.console.operations import backups
from larkspur.runtime.services import SOURCE_ROOT
from tests.releases import reading
from tests.security.conftest import (
    names,  # noqa: F401
    story,  # noqa: F401
)


def test_keep_a_backup_made_by_this_release(story):  # noqa: F811
    version = tomllib.loads((SOURCE_ROOT / "pyproject.toml").read_text())["project"]["version"]
    answers, columns = reading.answers(), reading.columns()
    held = {"columns": columns, "rows": reading.rows(columns), "answers": answers}
    assert all(answers.values())

    backups.back_up(backup := Path(__file__).with_name(f"{version}.backup"))
    backup.with_suffix(".json").write_text(json.dumps(held, indent=1) + "\n")
