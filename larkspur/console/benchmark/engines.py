"""The rating job in other engines. Runs as a script, in a Python that has them and not Larkspur.

    python engines.py ENGINE FOLDER RUNS

Reads FOLDER/reads/ and FOLDER/calendar.csv, leaves site-days in FOLDER/ENGINE/, and prints the
seconds that each run took.
"""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

READS = "site VARCHAR(10), channel VARCHAR(2), day_number INT, slot INT, kwh DECIMAL(12, 6)"
CALENDAR = "day_number INT, slot INT, rate_class INT, multiplier DECIMAL(6, 2)"
SITE_DAYS = """
    SELECT site, day_number,
           SUM(CASE WHEN rate_class = 0 THEN kwh ELSE 0 END) AS off_peak_kwh,
           SUM(CASE WHEN rate_class = 1 THEN kwh ELSE 0 END) AS shoulder_kwh,
           SUM(CASE WHEN rate_class = 2 THEN kwh ELSE 0 END) AS peak_kwh,
           SUM(CASE WHEN rate_class = 3 THEN kwh ELSE 0 END) AS critical_peak_kwh,
           2 * MAX(CASE WHEN rate_class >= 2 THEN weighted ELSE 0 END) AS peak_kw
    FROM (SELECT site, reads_in.day_number, reads_in.slot, MAX(rate_class) AS rate_class,
                 SUM(kwh) AS kwh, SUM(kwh * multiplier) AS weighted
          FROM reads_in JOIN calendar
            ON calendar.day_number = reads_in.day_number AND calendar.slot = reads_in.slot
          GROUP BY site, reads_in.day_number, reads_in.slot) AS half_hours
    GROUP BY site, day_number"""


def flink(folder: Path) -> Callable[[], object]:
    from pyflink.table import EnvironmentSettings, TableEnvironment

    tables = TableEnvironment.create(EnvironmentSettings.in_batch_mode())
    tables.get_config().set("parallelism.default", str(os.cpu_count()))
    tables.get_config().set("taskmanager.memory.managed.size", "2g")
    figures = ", ".join(f"figure_{n} DECIMAL(38, 8)" for n in range(5))
    for name, columns, path in (
        ("reads_in", READS, "reads"),
        ("calendar", CALENDAR, "calendar.csv"),
        ("site_days", f"site VARCHAR(10), day_number INT, {figures}", "flink"),
    ):
        where = f"'connector' = 'filesystem', 'format' = 'csv', 'path' = '{folder / path}'"
        tables.execute_sql(f"CREATE TABLE {name} ({columns}) WITH ({where})")
    return lambda: tables.execute_sql(f"INSERT INTO site_days {SITE_DAYS}").wait()


def duckdb(folder: Path) -> Callable[[], object]:
    import duckdb

    database = duckdb.connect()
    for name, columns, path in (
        ("reads_in", READS, "reads/*"),
        ("calendar", CALENDAR, "calendar.csv"),
    ):
        database.execute(f"CREATE TABLE like_{name} ({columns})")
        types = {row[0]: row[1] for row in database.execute(f"DESCRIBE like_{name}").fetchall()}
        source = f"read_csv('{folder / path}', header = false, columns = {types})"
        database.execute(f"CREATE VIEW {name} AS SELECT * FROM {source}")
    return lambda: database.execute(
        f"COPY ({SITE_DAYS}) TO '{folder / 'duckdb/site-days.csv'}' (HEADER false)"
    )


def main(engine: str, folder: str, runs: str) -> None:
    run, answers = {"flink": flink, "duckdb": duckdb}[engine](Path(folder)), Path(folder, engine)
    seconds = []
    for _ in range(int(runs)):
        shutil.rmtree(answers, ignore_errors=True)
        answers.mkdir()
        began = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - began)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
