"""Checking whether a preview's inputs have changed. Unrelated activity doesn't count."""

import hashlib
from decimal import Decimal

import numpy as np
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet

from billing.invoices.queries import rebills
from billing.metering.store import reads, releases
from billing.rating import queries, store
from billing.rating.models import Decision
from billing.rating.queries.changes import Change, InvoiceDifference
from billing.rating.store import boundaries
from billing.rating.store.sites import sites_per_batch
from larkspur.core import activity, clock
from larkspur.core.engine.columns import day_keys, every_key, ints
from larkspur.core.engine.halfhours import day_number
from replays.models import Consequence, Manifest, Preview
from replays.store import changed_in_scope
from tariffs.store import reference

State = Manifest.State
MOST_SITES_CHECKED_ON_EACH_VIEW = 5000


def boundaries_on(manifest: Manifest) -> str:
    """Return a fingerprint of the boundaries that stand on a manifest's scope."""
    return hashlib.sha256(boundaries.ids_on_scope(manifest.pk).tobytes()).hexdigest()


def refresh(manifests: QuerySet[Manifest]) -> None:
    """Bring the state of these up to date before they are shown.

    It waits for whoever has one locked, since they may be about to find it stale.
    """
    awaiting = Manifest.objects.filter(state=State.AWAITING_SIGNATURES)
    for pk in manifests.filter(state=State.AWAITING_SIGNATURES).values_list("pk", flat=True):
        with transaction.atomic():
            if locked := awaiting.filter(pk=pk).select_for_update(no_key=True).first():
                mark_if_stale(locked, for_display=True)


def mark_if_stale(manifest: Manifest, *, for_display: bool = False) -> bool:
    """Mark a locked manifest as stale if it is, and return whether it was.

    The answer is final only if its sites are locked too.
    """
    if manifest.state != State.AWAITING_SIGNATURES or not manifest.preview:
        return False
    if why := _why_stale(manifest, manifest.preview, for_display):
        manifest.become(State.STALE, "manifest_stale", why)
        activity.log("manifest.stale", f"found {manifest} stale. {why}", by=None, subject=manifest)
    return bool(why)


def _why_stale(manifest: Manifest, preview: Preview, for_display: bool) -> str:
    if why := _changed_site_day(preview):
        return why
    if _boundaries_moved(manifest, preview, for_display):
        return "The boundaries on its site-days have changed since the preview."
    worth_a_look = not for_display or releases.may_be_overtaken(manifest.deliveries)
    if worth_a_look and releases.is_overtaken(
        preview.release, ints(preview.released_ids), preview.repeats_seen, lock=not for_display
    ):
        return "Reads that it releases were rejected, released or overtaken since the preview."
    if preview.gained_decisions and _gains_overtaken(preview):
        return "A meter point that it brings into a site-day has changed since the preview."
    if _write_offs_moved(preview):
        return "The back-billing limit has moved since the preview, and changes what is invoiced."
    return ""


def _boundaries_moved(manifest: Manifest, preview: Preview, for_display: bool) -> bool:
    """For many sites this is slow, so pages reuse a look for a minute. A signature never does."""
    key = f"boundaries-unmoved:{preview.pk}"
    may_reuse = for_display and preview.sites > MOST_SITES_CHECKED_ON_EACH_VIEW
    if may_reuse and cache.get(key):
        return False
    moved = boundaries_on(manifest) != preview.boundaries_seen
    if may_reuse and not moved:
        cache.set(key, True, timeout=60)
    return moved


def _write_offs_moved(preview: Preview) -> bool:
    """Price again, once a day, the invoices of the months that the limit has moved through."""
    today = clock.today()
    checked_on = preview.fresh_on or preview.made_at.astimezone(clock.zone()).date()
    if today == checked_on:
        return False
    was, now = (settings.TERMS.oldest_back_billable_day(day) for day in (checked_on, today))
    shown = preview.consequences.filter(kind=Consequence.Kind.INVOICE)
    reached = shown.filter(facts__month__gte=str(was.replace(day=1)), facts__month__lt=str(now))
    site_ids = sorted(set(reached.values_list("site", flat=True)))
    size = sites_per_batch(len(preview.manifest.days))
    for first in range(0, len(site_ids), size):
        some = site_ids[first : first + size]
        rows = shown.filter(site__in=some).values_list("site", "facts__month", "difference")
        if sorted(rows) != _invoice_differences(preview, some):
            return True
    preview.fresh_on = today
    preview.save(update_fields=["fresh_on"])
    return False


def _invoice_differences(preview: Preview, site_ids: list[int]) -> list[tuple[int, str, Decimal]]:
    change_set, base = preview.change_set_id or 0, preview.base_snapshot
    rows = store.ids_in(change_set)
    after = store.by_id(np.sort(rows["id"][np.isin(rows["site"], site_ids)]))
    change = Change(change_set, base, store.current(after.keys, snapshot=base), after)
    return sorted(
        (effect.site, str(effect.month), effect.total_after - effect.total_before)
        for effect in rebills.impact(change).effects
        if isinstance(effect, InvoiceDifference)
    )


def _changed_site_day(preview: Preview) -> str:
    """Name a site-day in scope that has changed, looking only at snapshots not yet checked."""
    latest = queries.latest_snapshot()
    if latest == preview.fresh_at_snapshot:
        return ""
    if found := changed_in_scope(preview.manifest_id, preview.fresh_at_snapshot):
        return f"{found[0]} on {found[1]} has changed since the preview."
    preview.fresh_at_snapshot = latest
    preview.save(update_fields=["fresh_at_snapshot"])
    return ""


def _gains_overtaken(preview: Preview) -> bool:
    """Return whether a meter point new to a site-day has since got reads, or another site."""
    gained = list(Decision.objects.filter(id__in=preview.gained_decisions))
    meters, days = ints(d.meter_point_id for d in gained), ints(day_number(d.day) for d in gained)
    keys = day_keys(meters, days)
    if (reads.current(keys, preview.release_id).id != ints(d.read_id for d in gained)).any():
        return True
    site_days = every_key(reference.sites_ever_linked(meters), np.unique(days))
    counted = store.with_decisions(store.current(site_days, including=preview.change_set_id or 0))
    return int(np.isin(counted.decisions.keys, keys).sum()) != len(keys)
