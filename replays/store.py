"""The raw SQL of manifests: three reads that are too large or too frequent for the ORM."""

from collections.abc import Sequence
from datetime import date

from billing.metering.models import WaitingRead
from billing.rating.models import Revision, Snapshot, Undecided
from larkspur.core.engine.halfhours import Ints
from larkspur.core.store.arrays import execute, fetch, number_sql
from tariffs.engine.timelines import Subject
from tariffs.models import Site

_REVISIONS, _SNAPSHOTS = Revision._meta.db_table, Snapshot._meta.db_table


def parked_reads(deliveries: Sequence[int]) -> dict[str, Ints]:
    """Return the `id`, `meter`, `day` and `half_hours` of these deliveries' parked reads."""
    source = f"""{WaitingRead._meta.db_table}
        WHERE delivery_id = ANY(%(deliveries)s::bigint[]) AND state = {WaitingRead.State.PARKED}"""
    numbers = {
        "id": "id",
        "meter": "meter_point_id",
        "day": number_sql("day"),
        "half_hours": "half_hours",
    }
    return fetch(source, {"deliveries": list(deliveries)}, numbers)


def changed_in_scope(manifest: int, since_snapshot: int) -> tuple[str, date] | None:
    """Return the site code and day of a closed site-day in scope that a later snapshot changed."""
    found = execute(
        f"""SELECT site.code, revision.day
            FROM {_REVISIONS} AS revision
            JOIN {Undecided._meta.db_table} AS scope USING (site_id)
            JOIN {Site._meta.db_table} AS site ON site.id = site_id
            WHERE revision.change_set_id = ANY(ARRAY(
                      SELECT change_set_id FROM {_SNAPSHOTS} WHERE number > %(seen)s))
              AND revision.closed AND scope.manifest = %(manifest)s
              AND revision.day BETWEEN scope.first_day AND scope.last_day LIMIT 1""",
        {"seen": since_snapshot, "manifest": manifest},
    )
    return (found[0], found[1]) if found else None


def replaced_horizons(change_set: int) -> dict[str, set[int]]:
    """Return, for each subject that a change set moves, the horizons of record that it replaces."""
    moved = ", ".join(f"nullif(old.horizon_{s}, new.horizon_{s}) AS {s}" for s in Subject)
    source = f"""(
        SELECT DISTINCT {moved}
        FROM {_REVISIONS} AS new
        JOIN {_REVISIONS} AS old
          ON (old.day, old.site_id, old.number) = (new.day, new.site_id, new.number - 1)
        JOIN {_SNAPSHOTS} AS published ON published.change_set_id = old.change_set_id
        WHERE new.change_set_id = %(change_set)s) AS replaced"""
    numbers = {subject.value: f"coalesce({subject}, 0)" for subject in Subject}
    found = fetch(source, {"change_set": change_set}, numbers)
    return {name: set(column.tolist()) - {0} for name, column in found.items() if column.any()}
