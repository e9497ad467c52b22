"""A third party's calendar, which only ever arrives whole."""

import io
from typing import IO

from django.db import transaction

from larkspur.core import activity, clock
from larkspur.core.engine.wording import counted, listed
from larkspur.core.models import User
from larkspur.core.models.users import name_of
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import TableOptions
from tariffs.engine.time_of_use import NO_EXCEPTION, NO_EXCEPTIONS, wall_classes
from tariffs.formats.calendar_sheets import WallClasses, filled, read_sheet
from tariffs.formats.uploads import content_of, name_of_file
from tariffs.models import Assertion, Sheet
from tariffs.operations.asserting import asserting
from tariffs.operations.calendars import Layers, calendar_named, put_days, stored_days
from tariffs.queries import effects

LARGEST_MB = 16


@transaction.atomic
def load_sheet(
    *,
    calendar: str,
    file: IO[bytes],
    options: TableOptions | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Load a sheet as the regular classes of new days, and as exceptions on stored days."""
    require_role(by, Role.TARIFF)
    content = content_of(file, "A calendar sheet", LARGEST_MB)
    days = read_sheet(io.BytesIO(content), options or TableOptions(clock.zone()), clock.zone())
    with asserting(by, reason) as change:
        owner = calendar_named(calendar)
        stored = stored_days(owner, days)
        rows = {day: _merged(stored.get(day), classes) for day, classes in days.items()}
        changed = counted(put_days(change, owner, rows), "day")
        change.summary = f"loaded a sheet that changed {changed} of calendar {calendar}"
        if replaced := effects.replaced_by(change.number):
            authors = listed(sorted({name_of(earlier.author) for earlier in replaced}))
            change.summary += f", replacing changes by {authors}"
    Sheet.objects.create(
        calendar=owner,
        name=name_of_file(file),
        content=content,
        received_at=change.at,
        received_by=by,
        assertion=change.assertion,
    )
    if change.assertion is None:
        text = f"loaded a sheet that agrees with calendar {calendar}"
        activity.log("sheet.agreed", text, by=by, subject=owner)
    return change.assertion


def _merged(stored: Layers | None, classes: WallClasses) -> Layers:
    if stored is None:
        return filled(classes), NO_EXCEPTIONS
    regular, exceptions = stored[0], list(stored[1])
    for slot, rate_class in enumerate(wall_classes(*stored)):
        if classes.get(slot, rate_class) != rate_class:
            initial = classes[slot].initial
            exceptions[slot] = NO_EXCEPTION if initial == regular[slot] else initial
    return regular, "".join(exceptions)
