"""What the addresses in the environment, and the machine's own files, are taken to mean."""

import os
import subprocess
import sys
from importlib.resources import files
from urllib.parse import quote

import psycopg
import pytest

from larkspur.runtime.services import SOURCE_ROOT
from tests.support.configured import settings_under

HALF_HOURS_AS_CLOCKS_GO_BACK = """
import datetime, zoneinfo, larkspur.settings
from larkspur.core.engine import halfhours
print(halfhours.count(datetime.date(2026, 4, 5), zoneinfo.ZoneInfo("Australia/Sydney")))
"""


@pytest.mark.parametrize(
    ("url", "port", "tls"),
    [
        ("smtps://mail.example:465", 465, "at once"),
        ("smtps://mail.example", 465, "at once"),
        ("smtps://mail.example:2465", 2465, "at once"),
        ("smtp+ssl://mail.example", 465, "at once"),
        ("smtp+tls://mail.example:465", 465, "at once"),
        ("smtps://mail.example:587", 587, "STARTTLS"),
        ("smtp+tls://mail.example", 587, "STARTTLS"),
        ("smtp://mail.example", 25, None),
    ],
)
def test_the_mail_servers_address_says_when_tls_begins(url, port, tls):
    mail = settings_under("mail", EMAIL_URL=url)

    assert mail["EMAIL_PORT"] == port
    assert (mail["EMAIL_USE_SSL"], mail["EMAIL_USE_TLS"]) == (tls == "at once", tls == "STARTTLS")


@pytest.mark.parametrize("given_in", ["DATABASE_URL", "PGOPTIONS"])
def test_an_operators_options_join_larkspurs_own_and_win(postgres, data_folder, given_in):
    theirs, url = (
        "-c lock_timeout=7s -c client_connection_check_interval=9s",
        data_folder.database_url,
    )
    given = {"DATABASE_URL": f"{url}?options={quote(theirs)}", "PGOPTIONS": theirs}[given_in]
    options = settings_under("servers", **{given_in: given})["DATABASES"]["default"]["OPTIONS"]

    with psycopg.connect(url, dbname="postgres", **options) as session:
        names = ("jit", "lock_timeout", "client_connection_check_interval")
        values = [session.execute(f"SHOW {name}").fetchone()[0] for name in names]

    assert values == ["off", "7s", "9s"]


def test_the_machines_own_time_zone_files_are_not_read(tmp_path):
    (tmp_path / "Australia").mkdir()
    never_changes = (files("tzdata.zoneinfo") / "Australia/Brisbane").read_bytes()
    (tmp_path / "Australia/Sydney").write_bytes(never_changes)

    counted = subprocess.check_output(
        [sys.executable, "-c", HALF_HOURS_AS_CLOCKS_GO_BACK],
        env=os.environ | {"PYTHONTZPATH": str(tmp_path)},
        cwd=SOURCE_ROOT,
    )

    assert int(counted) == 50


def test_market_runs_that_are_out_of_order_are_named_in_a_sentence():
    with pytest.raises(
        SystemExit, match=r"RUNS is wrong\. The market run Final must cut off after"
    ):
        settings_under("business", LARKSPUR_MARKET_RUNS="Revision=20w, Final=4d")
