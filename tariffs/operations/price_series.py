"""Loading the prices of a series, such as a wholesale market's."""

import io
from datetime import tzinfo
from typing import IO

from django.db import transaction

from larkspur.core import activity, clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.wording import counted, listed
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from larkspur.core.tables import TableOptions
from tariffs.engine import prices, remarks
from tariffs.engine.codes import require_page_code
from tariffs.formats.price_sheets import read_prices
from tariffs.formats.uploads import content_of, name_of_file
from tariffs.models import Assertion, PriceSeries, PriceSheet, SeriesDay
from tariffs.operations.asserting import asserting

LARGEST_MB = 16


@transaction.atomic
def load_prices(
    *,
    series: str,
    file: IO[bytes],
    options: TableOptions | None = None,
    unit: str = "",
    stamps_in: tzinfo | None = None,
    by: User | None,
    reason: str,
) -> Assertion | None:
    """Add or revise the prices of the half-hours in a sheet. A new code creates the series."""
    require_role(by, Role.TARIFF)
    require_page_code(series, "series")
    content, zone = content_of(file, "A sheet of prices", LARGEST_MB), clock.zone()
    options = options or TableOptions(zone)
    given = read_prices(
        io.BytesIO(content), options, zone, series=series, unit=unit, stamps_in=stamps_in
    )
    with asserting(by, reason) as change:
        owner, _ = PriceSeries.objects.get_or_create(code=series)
        stored = dict(owner.days.filter(day__in=list(given)).values_list("day", "prices"))
        days = {
            day: prices.merged(stored.get(day), of_day, halfhours.count(day, zone))
            for day, of_day in given.items()
        }
        changed = change.put(SeriesDay, [(owner.pk, *each) for each in days.items()])
        change.summary = f"loaded a sheet that changed {counted(changed, 'day')} of series {series}"
    if partial := [day for day, of_day in days.items() if prices.MISSING in of_day]:
        remarks.note(
            f"Some prices are still missing on {listed(partial)}. Those days can't be rated."
        )
    PriceSheet.objects.create(
        series=owner,
        name=name_of_file(file),
        content=content,
        received_at=change.at,
        received_by=by,
        assertion=change.assertion,
    )
    if change.assertion is None:
        text = f"loaded a sheet that agrees with series {series}"
        activity.log("sheet.agreed", text, by=by, subject=owner)
    return change.assertion
