"""The latest day for which each source has sent each meter point's reads."""

import numpy as np

from billing.metering.engine.meterdays import MeterDays
from billing.metering.models import Presence
from larkspur.core.engine.columns import find
from larkspur.core.store.arrays import copy_in, day_sql, execute, fetch, number_sql, with_ids


def note(source: int, reads: MeterDays) -> None:
    """Record that a source has sent these reads.

    Their sites are locked, so nobody else can add the same row, and no slower upsert is needed.
    """
    meters, position = np.unique(reads.meter, return_inverse=True)
    last_days = np.zeros_like(meters)
    np.maximum.at(last_days, position, reads.day)
    rows, params = with_ids(Presence._meta.db_table, meters, "meter_point_id")
    known = fetch(
        f"{rows} WHERE source_id = %(source)s",
        params | {"source": source},
        {"id": "id"},
        small={"meter": "meter_point_id", "day": number_sql("last_day")},
    )
    is_new = find(meters, known["meter"]) < 0
    copy_in(Presence, meter_point=meters[is_new], last_day=last_days[is_new], source=source)
    days = last_days[find(known["meter"], meters)]
    if (later := days > known["day"]).any():
        execute(
            f"""WITH moved AS (
                    UPDATE {Presence._meta.db_table} AS presence SET last_day = {day_sql("day")}
                    FROM unnest(%(ids)s::bigint[], %(days)s::integer[]) AS heard (id, day)
                    WHERE presence.id = heard.id)
                SELECT 1""",
            {"ids": known["id"][later], "days": days[later]},
        )
