"""What a manifest must ask for in order to undo a published RESTATE."""

from dataclasses import dataclass

from billing.rating.models import Revision
from larkspur.core.store.arrays import fetch
from replays.models import Manifest, Preview
from tariffs.engine.timelines import Subject


@dataclass(frozen=True)
class Undo:
    """`is_exact` is false where the days had been rated under horizons that disagree."""

    horizon: int
    subjects: list[str]
    is_exact: bool


def undo_of(manifest: Manifest) -> Undo | None:
    """Return the way back, or None unless the manifest has changed what some days mean."""
    preview = manifest.finished_preview
    if manifest.state != Manifest.State.PUBLISHED or not preview:
        return None
    earlier = _earlier_horizons(preview) if preview.brought_in or preview.undone else {}
    if not earlier:
        return None
    horizons = {horizon for some in earlier.values() for horizon in some}
    fitting = [
        horizon
        for horizon in horizons
        if all(horizon < number for number in preview.brought_in)
        and all(horizon >= number for number in preview.undone)
    ]
    moved = (*preview.brought_in, *preview.undone)
    is_exact = not any(min(horizons) < number <= max(horizons) for number in moved)
    return Undo(max(fitting, default=min(horizons)), list(earlier), is_exact)


def changed_sites(manifest: Manifest) -> list[str]:
    assert manifest.preview
    revisions = Revision.objects.filter(change_set=manifest.preview.change_set_id or 0)
    return sorted(revisions.values_list("site__code", flat=True).distinct())


def _earlier_horizons(preview: Preview) -> dict[str, set[int]]:
    """Return, for each subject that moved, the horizons of record that the publication replaced."""
    moved = {
        subject.value: f"nullif(old.horizon_{subject}, new.horizon_{subject})"
        for subject in Subject
    }
    source = f"""(
        SELECT DISTINCT {", ".join(f"{sql} AS {name}" for name, sql in moved.items())}
        FROM rating_revision AS new
        JOIN rating_revision AS old
          ON (old.day, old.site_id, old.number) = (new.day, new.site_id, new.number - 1)
        JOIN rating_snapshot ON rating_snapshot.change_set_id = old.change_set_id
        WHERE new.change_set_id = %(change_set)s) AS replaced"""
    numbers = {name: f"coalesce({name}, 0)" for name in moved}
    found = fetch(source, {"change_set": preview.change_set_id}, numbers)
    return {
        name: set(column[column > 0].tolist()) for name, column in found.items() if column.any()
    }
