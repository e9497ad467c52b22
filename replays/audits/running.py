"""An audit's job: one worker reads the file, all compare batches of whole sites, one sums up."""

from collections.abc import Iterator
from dataclasses import replace
from tempfile import TemporaryFile
from typing import Any

import numpy as np

from larkspur.core import clock
from larkspur.core.columns import ints
from larkspur.core.halfhours import Days, Ints
from larkspur.core.jobs import Batch
from larkspur.core.models import Job
from larkspur.core.tables import TableOptions, read_table
from replays.audits import findings, pieces
from replays.audits.comparing import Tariff, compare
from replays.audits.exports import COLUMNS, UNSTATED, Export, Rows
from replays.audits.models import Audit
from tariffs import reference
from tariffs.files.advice import without_a_source
from tariffs.files.options import with_options
from tariffs.models import MeterPoint, Node, Site


def options(audit: Audit) -> TableOptions:
    usual: TableOptions = with_options(audit.reading)["options"]
    return replace(usual, decimal_mark=audit.reading.get("decimal_mark", ""))


def begin(job: Job) -> Iterator[Batch]:
    audit = Audit.objects.get(pk=job.args["audit"])
    with pieces.opened(audit) as file, TemporaryFile() as scratch:
        with without_a_source(), read_table(file, COLUMNS, options(audit)) as table:
            export = Export(table, scratch, clock.zone())
        sites, meters = list(export.sites), list(export.meters)
        for rows in export.groups():
            _require_covered(audit, rows)
            piece = pieces.stage(audit, _with_directions(rows, meters))
            named = [(n, sites[n], export.nodes.get(n, "")) for n in np.unique(rows.site).tolist()]
            yield Batch({"piece": piece, "sites": named}, weight=len(rows))


def run(job: Job, piece: int, sites: list[tuple[int, str, str]]) -> None:
    audit, rows = Audit.objects.get(pk=job.args["audit"]), pieces.unstage(piece)
    compared = compare(rows, _tariff(audit, rows.day), audit.original_id, audit.current_id)
    known = _registered_nodes(audit, [code for _, code, node in sites if not node], rows.day)
    names = {number: (code, node or known.get(code, "")) for number, code, node in sites}
    findings.record(audit, compared, names)


def finish(job: Job) -> dict[str, Any]:
    audit = Audit.objects.get(pk=job.args["audit"])
    audit.summary = findings.sum_up(audit)
    audit.save()
    return {name: audit.summary[name] for name in ("sites", "site_days")}


def _tariff(audit: Audit, days: Ints) -> Tariff:
    calendar_days = reference.load_calendar_days(Days.spanning(days))
    return Tariff(audit.plan_id, reference.load_plans(), calendar_days)


def _require_covered(audit: Audit, rows: Rows) -> None:
    one_a_day = rows[np.unique(rows.day, return_index=True)[1]]
    tariff = _tariff(audit, one_a_day.day)
    for horizon in (audit.original_id, audit.current_id):
        tariff.meaning(one_a_day, horizon)


def _with_directions(rows: Rows, codes: list[str]) -> Rows:
    """Where the file doesn't say, a meter point imports unless it is registered as exporting."""
    numbers = {codes[number]: number for number in np.unique(rows.meter).tolist()}
    registered = MeterPoint.objects.filter(code__in=numbers, direction=MeterPoint.Direction.EXPORT)
    exporting = [numbers[code] for code in registered.values_list("code", flat=True)]
    unstated = rows.exports == UNSTATED
    return replace(rows, exports=np.where(unstated, np.isin(rows.meter, exporting), rows.exports))


def _registered_nodes(audit: Audit, codes: list[str], days: Ints) -> dict[str, str]:
    """On the export's last day, at the current horizon."""
    sites = dict(Site.objects.filter(code__in=codes).values_list("id", "code"))
    ids = ints(sites)
    placements = reference.load(ids, Days.spanning(ints())).placements
    placed = placements.resolve(
        ids, np.full_like(ids, days.max()), np.full_like(ids, audit.current_id)
    )
    nodes = dict(Node.objects.values_list("id", "code"))
    return {
        code: nodes.get(node, "")
        for code, node in zip(sites.values(), placed.node.tolist(), strict=True)
    }
