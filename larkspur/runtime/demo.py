"""How the demo's pages ask for a reset.

A view checks `is_demo()`, calls `request_reset()` and redirects anywhere. From then on
`is_resetting()` holds, and every page is a notice that refreshes itself. Meanwhile the supervisor
stops the workers, drops the database, builds a new one and runs `load_demo` again.
"""

import os
from pathlib import Path

from larkspur.runtime.folder import DataFolder

FLAG = "LARKSPUR_IS_DEMO"


def is_demo() -> bool:
    """Return whether `larkspur demo` started this process."""
    return FLAG in os.environ


def request_reset() -> None:
    if not is_demo():
        raise RuntimeError("Only the demo can be reset.")
    reset_marker(DataFolder.chosen()).touch()


def is_resetting() -> bool:
    return is_demo() and reset_marker(DataFolder.chosen()).exists()


def reset_marker(folder: DataFolder) -> Path:
    """It stays until the demo is whole, so a load that was interrupted starts afresh."""
    return folder.file("run/reset")


def demo_folder() -> DataFolder:
    return DataFolder(DataFolder.chosen().path / "demo")
