"""Voiding notices and undoing their moves. Callers must have locked the sites."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from billing.notices.models import Notice
from billing.notices.operations import drafting, rechecks
from billing.rating.engine.spans import Spans
from billing.rating.store import boundaries, undecided
from larkspur.core import activity, clock
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import day_number
from larkspur.core.models import User
from larkspur.core.outbox import operations as outbox
from larkspur.core.outbox.models import Mail
from tariffs.models import Assertion, Contract
from tariffs.operations.contracts import remove_contracts
from tariffs.queries import horizons


def void_unfit(pending: Sequence[Notice], sent_at: datetime | None = None) -> list[Notice]:
    """Void those that must not go, and return the rest.

    One whose mail had no address left to go to becomes a letter.
    """
    unaddressed = [notice for notice in pending if notice.mail and notice.mail.lost_its_address]
    for notice in unaddressed:
        notice.mail = None
    Notice.objects.bulk_update(unaddressed, ["mail"], 500)
    stopped = {
        n.pk: n.mail.cause for n in pending if n.mail and n.mail.state == Mail.State.WITHDRAWN
    }
    causes = rechecks.before_sending(pending, sent_at) | stopped
    void(pending, causes)
    return [notice for notice in pending if notice.pk not in causes]


def void(notices: Sequence[Notice], causes: Mapping[int, str], *, by: User | None = None) -> None:
    """Void those of these notices that have a cause."""
    for cause in sorted(set(causes.values())):
        some = [notice for notice in notices if causes.get(notice.pk) == cause]
        outbox.withdraw([notice.mail_id for notice in some if notice.mail_id], cause)
        drafting.leave_out(some, "Its notices are void.")
        end(some, Notice.State.VOID, cause)
        undo_moves(some, by=by, reason=f"The notice is void. {cause}")
        for notice in some:
            activity.log(
                "notice.voided", f"voided notice {notice.pk}. {cause}", by=by, subject=notice
            )


def end(notices: Sequence[Notice], state: Notice.State, cause: str = "") -> None:
    ids = [notice.pk for notice in notices]
    Notice.objects.filter(pk__in=ids).update(state=state, ended_at=clock.now(), void_cause=cause)
    boundaries.lift(boundaries.Kind.NOTICE, map(str, ids))


def undo_moves(notices: Sequence[Notice], *, by: User | None, reason: str) -> Assertion | None:
    """Remove the notices' contracts, except any that someone has since made into another."""
    moves = {(n.site_id, n.effective_on, n.moves_to_id) for n in notices if n.effective_on}
    if not moves:
        return None
    horizons.lock()
    stored = Contract.objects.filter(site__in=[site for site, _, _ in moves])
    standing = sorted(moves & set(stored.values_list("site", "first_day", "plan")))
    keys = [(site, first_day) for site, first_day, _ in standing]
    assertion = remove_contracts(keys, by=by, reason=reason)
    if assertion:
        _hold_invoices(assertion)
    return assertion


def _hold_invoices(assertion: Assertion) -> None:
    today = clock.today()
    begun = Contract.history.filter(assertion_id=assertion.number, first_day__lte=today)
    rows = list(begun.values_list("site_id", "first_day"))
    spans = Spans(
        ints(site for site, _ in rows),
        ints(day_number(first_day) for _, first_day in rows),
        ints(day_number(today) for _ in rows),
    )
    undecided.hold_invoices(spans, assertion=assertion.number)
