"""What a manifest must ask for in order to undo a published RESTATE."""

from dataclasses import dataclass

from billing.rating.models import Revision
from replays import store
from replays.models import Manifest


@dataclass(frozen=True)
class Undo:
    """An undo is not exact where the days had been rated under horizons that disagree."""

    horizon: int
    subjects: list[str]
    is_exact: bool


def undo_of(manifest: Manifest) -> Undo | None:
    """Return the way back, or None unless the manifest has changed what some days mean."""
    preview = manifest.finished_preview
    if manifest.state != Manifest.State.PUBLISHED or not preview:
        return None
    moved = (*preview.brought_in, *preview.undone)
    if not moved or not (earlier := store.replaced_horizons(preview.change_set_id or 0)):
        return None
    horizons = {horizon for some in earlier.values() for horizon in some}
    fitting = [
        horizon
        for horizon in horizons
        if all(horizon < number for number in preview.brought_in)
        and all(horizon >= number for number in preview.undone)
    ]
    is_exact = not any(min(horizons) < number <= max(horizons) for number in moved)
    return Undo(max(fitting, default=min(horizons)), list(earlier), is_exact)


def changed_sites(manifest: Manifest) -> list[str]:
    assert manifest.preview
    revisions = Revision.objects.filter(change_set=manifest.preview.change_set_id or 0)
    return sorted(revisions.values_list("site__code", flat=True).distinct())
