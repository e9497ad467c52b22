"""Loading the notices that an old system sent, so that nobody is told twice."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import IO

from django.db import transaction

from billing.notices.models import EarlierNotice, Notice
from billing.notices.operations import locking, voiding
from larkspur.core import activity, clock
from larkspur.core.engine.halfhours import require_day
from larkspur.core.engine.wording import counted
from larkspur.core.models import User
from larkspur.core.refusals import require_reason
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import Column, Row, TableOptions, UnreadableFile, read_table
from larkspur.core.tables.refusals import EmptyFile, quoted
from tariffs.engine.contracts import CUSTOMER, ENDED, PLAN
from tariffs.engine.steps import Steps
from tariffs.formats.uploads import content_of, without_a_source
from tariffs.models import Contract, Site
from tariffs.store.changes import load_steps
from tariffs.store.rows import lookup

LARGEST_MB, MOST_ROWS = 16, 50_000
COLUMNS = [
    Column("site", ("site_code", "site_id", "nmi", "mpan", "icp")),
    Column("sent_on", ("sent", "date_sent", "sent_date", "notice_date", "date")),
    Column("effective_on", ("effective_date", "effective"), required=False),
    Column("reference", ("notice", "notice_number", "number"), required=False),
]
ALREADY_TOLD = "The old system had already told this customer."


@dataclass(frozen=True)
class LoadedNotices:
    """`still_to_move` are the sites whose contract doesn't yet change plan as their notice said."""

    loaded: int
    already_loaded: int
    voided: list[int]
    still_to_move: list[str]
    ignored_columns: list[str]


@transaction.atomic
def load_earlier_notices(
    *, file: IO[bytes], options: TableOptions | None = None, by: User | None, reason: str
) -> LoadedNotices:
    """Record a sheet of notices, all or none, and void any unsent notice that would repeat one."""
    require_role(by, Role.BILLING_OPS)
    reason = require_reason(reason)
    content = io.BytesIO(content_of(file, "A sheet of notices", LARGEST_MB))
    with without_a_source(), read_table(content, COLUMNS, options) as table:
        rows = list(islice(table.rows(), MOST_ROWS + 1))
        if not rows:
            raise EmptyFile
        if len(rows) > MOST_ROWS:
            raise UnreadableFile(cause=f"it has more than {MOST_ROWS:,} rows. Split it")
        known = lookup(Site, (row.code("site") for row in rows), "id")
        sites = {code: pk for code, (pk,) in known.items()}
        live = locking.live_notices(list(sites.values()))
        contracts = load_steps(Contract, sites.values())
        read = (_notice(row, sites, contracts, by) for row in rows)
        given = {(notice.site_id, notice.sent_on): notice for notice in read}
        ignored = table.ignored_columns
    stored = EarlierNotice.objects.filter(site__in=sites.values()).values_list("site", "sent_on")
    new = [given[key] for key in sorted(given.keys() - set(stored))]
    EarlierNotice.objects.bulk_create(new, 2000)
    unsent = [n for n in live if n.state == Notice.State.PENDING and not n.mail_accepted_at]
    repeats = told_before(unsent)
    voiding.void(repeats, {notice.pk: ALREADY_TOLD for notice in repeats}, by=by)
    if new:
        text = f"loaded {counted(len(new), 'notice')} that the old system sent: {reason}"
        activity.log("notices.loaded", text, by=by)
    codes = {pk: code for code, pk in sites.items()}
    waiting = {
        codes[each.site_id]
        for each in given.values()
        if each.effective_on
        and contracts[each.site_id].on(each.effective_on) == (each.plan_id, each.customer_id)
    }
    voided = [notice.pk for notice in repeats]
    return LoadedNotices(len(new), len(rows) - len(new), voided, sorted(waiting), ignored)


def _notice(
    row: Row, sites: dict[str, int], contracts: dict[int, Steps], by: User | None
) -> EarlierNotice:
    """Return a row's notice, for whoever was the customer on the day that it was sent."""
    code, sent_on = row.code("site"), row.day("sent_on")
    if code not in sites:
        raise row.refusal("site", f"there is no site {quoted(code)}")
    if sent_on > clock.today():
        raise row.refusal("sent_on", f"{sent_on} is in the future")
    contract = contracts[sites[code]].on(sent_on) or ENDED
    if contract[CUSTOMER] is None:
        cause = f"site {code} has no customer on {sent_on}. Enter its contract for that day first"
        raise row.refusal("sent_on", cause)
    effective_on = require_day(row.day("effective_on"), "file") if row.has("effective_on") else None
    if effective_on and effective_on < sent_on:
        raise row.refusal("effective_on", f"{effective_on} is before the notice was sent")
    return EarlierNotice(
        site_id=sites[code],
        customer_id=contract[CUSTOMER],
        plan_id=contract[PLAN],
        sent_on=sent_on,
        effective_on=effective_on,
        reference=row.text("reference")[:200],
        loaded_by=by,
        loaded_at=clock.now(),
    )


def last_told(site_ids: Sequence[int]) -> dict[tuple[int, int, int], date]:
    """Return the day of the last move announced, else of sending, by site, customer and plan."""
    found: dict[tuple[int, int, int], date] = {}
    for each in EarlierNotice.objects.filter(site__in=site_ids):
        key, day = (each.site_id, each.customer_id, each.plan_id), each.effective_on or each.sent_on
        found[key] = max(day, found.get(key, day))
    return found


def repeats_one(notice: Notice, told: dict[tuple[int, int, int], date]) -> bool:
    """Say whether the old system gave this customer notice on this plan, within its window."""
    day = told.get((notice.site_id, notice.customer_id, notice.plan_id))
    return day is not None and day >= notice.first_day


def told_before(notices: Sequence[Notice]) -> list[Notice]:
    told = last_told([notice.site_id for notice in notices])
    return [notice for notice in notices if repeats_one(notice, told)]


@transaction.atomic
def remove_earlier_notice(*, notice: EarlierNotice, by: User | None, reason: str) -> None:
    """Remove one that was loaded by mistake. The next run looks at its site again."""
    require_role(by, Role.BILLING_OPS)
    text = f"removed the old system's notice of {notice.sent_on}: {require_reason(reason)}"
    activity.log("notices.unloaded", text, by=by, subject=notice.site)
    notice.delete()
