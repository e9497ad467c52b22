"""Runs the commands of docs/api.md as they are printed, and expects the answers that it shows."""

import re
import subprocess
import sys

import pytest

from larkspur.runtime.services import SOURCE_ROOT

pytestmark = pytest.mark.full

PAGE = (SOURCE_ROOT / "docs" / "api.md").read_text()
END = "--- end of a command ---"


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


def steps():
    """A command follows `$ `, and goes on over indented lines. The rest is its answer."""
    return re.findall(r"^\$ (.*\n(?: .*\n)*)((?:[^$].*\n)*)", blocks("console"), re.MULTILINE)


def test_the_tutorial_from_an_empty_sandbox_to_an_invoice(live, tmp_path):
    script = [
        f'larkspur() {{ "{sys.executable}" "{SOURCE_ROOT}/manage.py" "$@"; }}',
        blocks("bash").replace("http://127.0.0.1:8000", live.url),
        *(f"{command}echo '{END}'" for command, _ in steps()),
    ]

    done = subprocess.run(
        ["bash", "-c", "\n".join(script)],
        cwd=tmp_path,
        env=live.workers.env | {"no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=300,
    )

    answers = done.stdout.split(END)[:-1]
    assert len(answers) == PAGE.count("\n$ "), done.stderr
    for (command, shown), answer in zip(steps(), answers, strict=True):
        pattern = ".*".join(map(re.escape, shown.strip().split("…")))
        assert re.fullmatch(pattern, answer.strip()), f"$ {command}{answer}\n{done.stderr}"
