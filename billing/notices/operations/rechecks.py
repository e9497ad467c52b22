"""The last checks on notices: their peak, and the contract that they would change."""

from collections.abc import Sequence
from datetime import date, datetime

import numpy as np

from billing.notices import store
from billing.notices.documents import letters
from billing.notices.models import Notice
from billing.notices.queries import peak_evidence
from billing.rating.queries import latest_snapshot
from billing.rating.queries.holds import site_days_on_hold
from larkspur.core import clock
from larkspur.core.engine.columns import find, ints
from larkspur.core.engine.halfhours import day_number
from tariffs.engine.contracts import ENDED
from tariffs.models import Contract
from tariffs.store.changes import load_steps

NO_LONGER_ABOVE = "Its peak is no longer above the threshold."
READS_ON_HOLD = "An open finding holds the reads of its peak."
CUSTOMER_LEFT = "The customer leaves the site before it takes effect."
CONTRACT_CHANGED = "The site's contract or plan has changed since the run."


def before_sending(notices: Sequence[Notice], sent_at: datetime | None = None) -> dict[int, str]:
    """Return why any of these must not go, by id, and update the peaks that the rest cite."""
    if not notices:
        return {}
    causes = _lost_or_cited_anew(notices)
    causes |= dict.fromkeys(_under_other_terms(notices, sent_at or clock.now()), CONTRACT_CHANGED)
    return causes | dict.fromkeys(left_first(notices, sent_at), CUSTOMER_LEFT)


def left_first(notices: Sequence[Notice], sent_at: datetime | None = None) -> list[int]:
    contracts = load_steps(Contract, [notice.site_id for notice in notices])
    once_sent = letters.effective_day(sent_at or clock.now())

    def customer_on(notice: Notice, day: date) -> int | None:
        return (contracts[notice.site_id].on(day) or ENDED)[1]

    return [
        notice.pk
        for notice in notices
        if customer_on(notice, notice.effective_on or once_sent) != notice.customer_id
    ]


def not_moving(sent: Sequence[Notice]) -> list[Notice]:
    """Return the notices whose site is still on the old plan on the day of the move."""
    contracts = load_steps(Contract, [notice.site_id for notice in sent])
    return [
        notice
        for notice in sent
        if notice.effective_on
        and (contracts[notice.site_id].on(notice.effective_on) or ENDED)[0] == notice.plan_id
    ]


def _lost_or_cited_anew(notices: Sequence[Notice]) -> dict[int, str]:
    snapshot = latest_snapshot()
    ground = peak_evidence.current_evidence(notices, snapshot=snapshot)
    on_hold, lost = np.isin(ground.keys, site_days_on_hold(ground.site).key), {}
    for row, (notice, stands) in enumerate(zip(notices, ground.exists, strict=True)):
        if not stands or on_hold[row]:
            lost[notice.pk] = READS_ON_HOLD if stands else NO_LONGER_ABOVE
            continue
        cited = peak_evidence.citation(ground, row)
        if any(getattr(notice, name) != value for name, value in cited.items()):
            Notice.objects.filter(pk=notice.pk).update(**cited, snapshot=snapshot)
            notice.refresh_from_db(fields=[*cited, "snapshot"])
    return lost


def _under_other_terms(notices: Sequence[Notice], sent_at: datetime) -> list[int]:
    windows = peak_evidence.windows_of(notices)
    then = store.site_thresholds(
        letters.effective_day(sent_at), windows.site, run_day=clock.today()
    )
    then = then.at(find(windows.site, then.site))
    differs = (
        (then.plan != ints(notice.plan_id for notice in notices))
        | (then.moves_to != ints(notice.moves_to_id for notice in notices))
        | (then.threshold_pico_kw == 0)
        | (then.threshold_pico_kw >= ints(notice.peak_pico_kw for notice in notices))
        | (then.moved_in > ints(day_number(notice.peak_day) for notice in notices))
    )
    changed: list[int] = windows.id[differs].tolist()
    return changed
