"""Previewing or signing several manifests at once. One that is refused doesn't stop the others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from django.db import transaction

from billing.rating.store import undecided
from billing.rating.store.sites import lock_for_rating
from larkspur.core.accounts.queries import require_second_factor
from larkspur.core.models import User
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role, require_role
from larkspur.core.signatures import RoleDoesNotSign
from replays import refusals
from replays.models import Manifest
from replays.operations import manifests as operations_manifests
from replays.operations import signing
from replays.queries import MANIFESTS

MOST_AT_ONCE = 200


@dataclass(frozen=True)
class Quoted:
    """This is what a signer has read of one manifest."""

    id: int
    digest: str
    boundaries: Sequence[str] = ()


@dataclass(frozen=True)
class Result:
    manifest: Manifest
    refusal: Refusal | None


def chosen(ids: Sequence[int]) -> list[Manifest]:
    """Return these manifests, oldest first, or refuse the whole choice."""
    if not 0 < len(ids) <= MOST_AT_ONCE:
        raise refusals.BadSelection(limit=MOST_AT_ONCE)
    found = list(MANIFESTS.filter(pk__in=ids).order_by("id"))
    if unknown := set(ids) - {manifest.pk for manifest in found}:
        raise refusals.UnknownInScope(what="manifest", names=min(unknown), field="manifests")
    return found


def preview_manifests(*, ids: Sequence[int], by: User | None) -> list[Result]:
    require_role(by, Role.ANALYST)
    return _each(
        ids, lambda manifest: operations_manifests.preview_manifest(manifest=manifest, by=by)
    )


def sign_manifests(*, quoted: Sequence[Quoted], role: str, by: User, via: str) -> list[Result]:
    """Sign each as if alone. Of two on the same site-days, publishing one makes the other stale."""
    require_role(by, *operations_manifests.MAY_DECIDE)
    if role not in operations_manifests.MAY_DECIDE:
        raise RoleDoesNotSign(roles=" and ".join(operations_manifests.MAY_DECIDE))
    require_role(by, Role(role))
    require_second_factor(by)
    by_id = {each.id: each for each in quoted}

    def sign(manifest: Manifest) -> Manifest:
        read = by_id[manifest.pk]
        return signing.sign_manifest(
            manifest=manifest,
            role=role,
            digest=read.digest,
            boundaries=read.boundaries,
            by=by,
            via=via,
        )

    with transaction.atomic():
        _lock(chosen(list(by_id)))
        return _each(list(by_id), sign)


def _lock(manifests: Sequence[Manifest]) -> None:
    """Take every site and manifest before the first publication takes the snapshot counter."""
    lock_for_rating(np.concatenate([undecided.of_manifest(each.pk).site for each in manifests]))
    for manifest in manifests:
        operations_manifests.locked(manifest)


def _each(ids: Sequence[int], act: Callable[[Manifest], Manifest]) -> list[Result]:
    refused = {}
    for manifest in chosen(ids):
        try:
            act(manifest)
        except Refusal as refusal:
            refused[manifest.pk] = refusal
    return [Result(manifest, refused.get(manifest.pk)) for manifest in chosen(ids)]
