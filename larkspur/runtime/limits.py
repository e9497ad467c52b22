"""How much of the machine this process may use. A container or a systemd unit may get a share."""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

MEMBERSHIP = Path("/proc/self/cgroup")
CGROUPS = Path("/sys/fs/cgroup")


def cores() -> int:
    """Return the cores that it may run on, or its CPU quota, rounded up, if that is less."""
    present = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    quotas = (
        _numbers(group, "cpu.max") or _numbers(group, "cpu.cfs_quota_us", "cpu.cfs_period_us")
        for group in _groups("cpu")
    )
    return min([present, *(math.ceil(quota[0] / quota[1]) for quota in quotas if quota)])


def memory_bytes() -> int:
    present = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limits = (
        _numbers(group, "memory.max") or _numbers(group, "memory.limit_in_bytes")
        for group in _groups("memory")
    )
    return min([present, *(limit[0] for limit in limits if limit)])


def _groups(controller: str) -> Iterator[Path]:
    """Yield the folder of this process's control group and of each above it, since all apply.

    Version 1 has a tree for each controller, and version 2 one tree with no name. A container may
    be told the host's path for its group, and find that group at the top of the tree.
    """
    for line in _text(MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(path.lstrip("/"))
            tree = CGROUPS / controller if controllers else CGROUPS
            yield from (tree / folder for folder in (group, *group.parents))


def _numbers(group: Path, *files: str) -> list[int]:
    """Return the numbers in these files, or none if they are missing or say "max" or -1."""
    words = [word for file in files for word in _text(group / file).split()]
    return [int(word) for word in words] if all(map(str.isdecimal, words)) else []


def _text(file: Path) -> str:
    try:
        return file.read_text()
    except OSError:
        return ""
