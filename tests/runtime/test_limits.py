import os
import sys

import pytest

from larkspur.runtime import limits, servers, services

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Control groups are Linux's.")

VERSION_1 = "4:memory:/docker/3f\n2:cpu,cpuacct:/docker/3f\n1:cpuset:/\n"


@pytest.fixture
def confine(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64))
    monkeypatch.setattr(limits, "CGROUPS", tmp_path)
    monkeypatch.setattr(limits, "MEMBERSHIP", tmp_path / "membership")

    def confine(membership, files):
        for name, text in {"membership": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return confine


@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        ("", {}, 64),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 64),
        ("0::/\n", {"cpu.max": "200000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "25000 100000\n"}, 1),
        ("0::/\n", {"cpu.max": "9000000 100000\n"}, 64),
        ("0::/a/b\n", {"a/cpu.max": "250000 100000\n", "a/b/cpu.max": "max 100000\n"}, 3),
        (VERSION_1, {"cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
        (VERSION_1, {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
    ],
)
def test_processes_are_counted_by_the_cpu_quota(confine, membership, files, cores):
    confine(membership, files)

    assert services.cores() == cores


@pytest.mark.parametrize(
    ("membership", "file"),
    [("0::/\n", "memory.max"), (VERSION_1, "memory/memory.limit_in_bytes")],
)
def test_the_embedded_postgresql_fits_the_memory_limit(confine, membership, file):
    confine(membership, {file: f"{2**30}\n"})

    assert servers._tuning()["shared_buffers"] == "128MB"
