"""Locks are taken in this order: sites, their notices' mail, retractions, the assertion counter."""

from collections.abc import Iterable

from billing.notices import queries, refusals
from billing.notices.models import Notice, Retraction
from billing.rating.store.sites import lock_sites
from larkspur.core.engine.columns import ints
from larkspur.core.engine.wording import listed
from larkspur.core.outbox.models import Mail


def live_notices(site_ids: Iterable[int]) -> list[Notice]:
    """Lock these sites, wait for any notice email under way, and return their live notices."""
    sites = list(site_ids)
    lock_sites(ints(sites))
    pending = Notice.objects.filter(site__in=sites, state=Notice.State.PENDING)
    mails = Mail.objects.filter(pk__in=pending.values("mail")).order_by("id")
    list(mails.select_for_update(no_key=True).values("pk"))
    return list(queries.notices().filter(site__in=sites, state__in=Notice.LIVE).order_by("id"))


def chosen(notice_ids: Iterable[int], state: Notice.State) -> tuple[list[Notice], list[int]]:
    """Lock these notices, and return those in the given state and the ids of the others."""
    wanted = set(notice_ids)
    if not wanted:
        raise refusals.NoNoticesChosen
    sites = dict(Notice.objects.filter(pk__in=wanted).values_list("pk", "site"))
    if unknown := wanted - sites.keys():
        raise refusals.UnknownNotices(which=listed(sorted(unknown)))
    found = [n for n in live_notices(sites.values()) if n.pk in wanted and n.state == state]
    return found, sorted(wanted - {notice.pk for notice in found})


def undecided(retraction: Retraction) -> Retraction:
    retraction = Retraction.objects.select_for_update(no_key=True).get(pk=retraction.pk)
    if retraction.is_decided:
        raise refusals.RetractionDecided(state=retraction.state)
    return retraction
