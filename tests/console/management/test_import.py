import csv
import re
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command

from larkspur.console.management import importing
from larkspur.core import jobs
from tests.clients import browsing
from tests.rating.factories import csv_file, rows
from tests.rating.reading import words

AEMO = "nem12/aemo/NEM12#000000000000001#CNRGYMDP#NEMMCO.zip"


@pytest.fixture
def run(db, capsys, monkeypatch):
    """The command in this process, which does the workers' jobs instead of waiting for them."""
    monkeypatch.setattr(importing, "sleep", lambda seconds: jobs.drain())

    def run(*arguments):
        call_command("import", *map(str, arguments))
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("name", "site"),
    [
        (AEMO, "NEM1201002"),
        ("london/MAC000016.csv", "MAC000016"),
        ("london/MAC000003.csv", "MAC000003"),
        ("ausgrid/ausgrid_sample.csv", "1"),
    ],
)
def test_a_real_file_prints_its_totals_and_the_site_shows_them(run, shared_data, name, site):
    with (shared_data / "expected.csv").open() as file:
        expected = [row for row in csv.DictReader(file) if row["file"] == name]

    printed = run(shared_data / name, "--register")

    page = words(browsing("auditor").get(f"/sites/{site}/")).replace(",", "")
    # This household has seven decimals here and there, and each half-hour is rounded to six.
    allowed = Decimal("0.00001") if site == "MAC000003" else 0
    assert expected
    for row in expected:
        for text in (printed, page):
            figures = map(Decimal, re.findall(r"([\d.]+) kWh", text))
            assert min(abs(kwh - Decimal(row["total_kwh"])) for kwh in figures) <= allowed


def test_reads_without_a_site_wait_for_a_second_run_that_registers_it(run, tmp_path):
    path = tmp_path / "reads.csv"
    path.write_bytes(csv_file(rows("M1", "2024-06-10", at={"08:00": "5"})).read())

    first, second = run(path), run(path, "--register")

    assert "0 applied, 0 parked, 0 duplicate, 48 unmatched, 0 rejected" in first
    assert "--register" in first and "imported before" in second
    assert "Imported 28.5 kWh, exported 0 kWh" in second
    assert "Coincident peak 10.6 kW on 10 Jun 2024, 08:00 UTC" in second


def test_a_spike_that_holds_a_bill_is_printed(run, tmp_path):
    path = tmp_path / "reads.csv"
    usual = [row for day in range(1, 10) for row in rows("M1", f"2024-06-0{day}")]
    path.write_bytes(csv_file(usual + rows("M1", "2024-06-10", at={"08:00": "50000"})).read())

    assert re.search(r"at M1, .*2024.* \(on hold\): .*/read-findings/", run(path, "--register"))


def test_a_file_that_is_not_there_does_not_stop_the_rest(run, tmp_path, capsys):
    (tmp_path / "good.csv").write_bytes(csv_file(rows("M1", "2024-06-10")).read())

    with pytest.raises(CommandError, match="1 file could not be imported"):
        run(tmp_path / "none.csv", tmp_path / "good.csv", "--register")

    out, err = capsys.readouterr()
    assert "none.csv: No such file or directory" in err and "Imported 24 kWh" in out


def test_the_real_command_starts_its_own_servers_and_names_a_bad_line(db, larkspur, tmp_path):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    good.write_bytes(csv_file(rows("M1", "2024-06-10")).read())
    bad.write_bytes(csv_file(rows("M2", "2024-06-10", at={"00:30": "lots"})).read())

    done = larkspur().run("import", bad, good, "--register")

    assert done.returncode == 1
    assert "bad.csv: Line 3, column kwh: 'lots'" in done.stderr
    assert "Imported 24 kWh" in done.stdout and "M2" not in done.stdout
