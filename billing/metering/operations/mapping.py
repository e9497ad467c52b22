"""Saying how a table is to be read: first on trial, then for all files of its layout."""

from dataclasses import asdict, replace
from typing import Any

from django.db import transaction

from billing.metering import operations, queries, refusals
from billing.metering.formats import MAPPABLE_COLUMNS, ReadOptions
from billing.metering.formats.options import Layout
from billing.metering.formats.previews import FilePreview, preview_file
from billing.metering.formats.words import MEANINGS
from billing.metering.models import Delivery, Source
from billing.metering.operations.corrections import read_again_in_place
from billing.metering.store import files
from larkspur.core import activity
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine.codes import require_code

# The rest of a mapping belongs to the source, or, for the meter point, to the one delivery.
_OF_THE_LAYOUT = ("columns", "values", "ignored", "unit", "net_values")


def preview_mapping(
    *, delivery: Delivery, by: User | None, meter_point: str = "", **mapping: Any
) -> FilePreview:
    """Return what the file would give under this mapping, and store nothing."""
    require_role(by, Role.ANALYST)
    layout, settings = _parts(delivery, mapping)
    with files.opened(delivery) as file:
        return preview_file(file, _options(delivery, layout, settings, meter_point))


@transaction.atomic
def map_columns(
    *, delivery: Delivery, by: User | None, meter_point: str = "", **mapping: Any
) -> Delivery:
    """Keep the mapping for the source's files that have these headers, and read this one again."""
    require_role(by, Role.ANALYST)
    layout, settings = _parts(delivery, mapping)
    source = operations.change_source(source=delivery.source, by=by, **settings)
    others = [saved for saved in source.layouts if not layout.fits(saved["headers"])]
    Source.objects.filter(pk=source.pk).update(layouts=[*others, asdict(layout)])
    text = f"mapped the columns of {delivery}, for all files of its layout from {source}"
    activity.log("source.changed", text, by=by, subject=source)
    code = meter_point and require_code(meter_point, "meter_point")
    if delivery.state != Delivery.State.REFUSED:
        return read_again_in_place(delivery=delivery, meter_point=code, by=by)
    if code:
        Delivery.objects.filter(pk=delivery.pk).update(meter_point=code)
    return operations.read_again(delivery=delivery, by=by)


def _parts(delivery: Delivery, mapping: dict[str, Any]) -> tuple[Layout, dict[str, Any]]:
    """Return the mapping as a layout, and the source's settings that it gives."""
    headers = queries.first_rows(delivery)[0]
    layout = Layout(headers, **{name: mapping[name] for name in _OF_THE_LAYOUT if name in mapping})
    places = {f"#{place}" for place in range(1, len(headers) + 1)}
    for name in layout.columns.keys() - MAPPABLE_COLUMNS.keys():
        raise refusals.UnknownColumn(name=name[:64], names=", ".join(MAPPABLE_COLUMNS))
    for header in ({*layout.columns.values()} - places | {*layout.ignored}) - {*headers}:
        raise refusals.NoSuchHeader(header=header[:64])
    for name, meanings in layout.values.items():
        if name not in MEANINGS or not {*meanings.values()} <= {*MEANINGS[name]}:
            direction, quality = (", ".join(MEANINGS[of]) for of in ("direction", "quality"))
            raise refusals.UnknownMeaning(direction=direction, quality=quality)
    settings = {n: value for n, value in mapping.items() if value and n not in _OF_THE_LAYOUT}
    operations.check_settings(settings)
    return layout, settings


def _options(
    delivery: Delivery, layout: Layout, settings: dict[str, Any], meter_point: str
) -> ReadOptions:
    trial = Delivery.objects.select_related("source").get(pk=delivery.pk)
    for name, value in settings.items():
        setattr(trial.source, name, value)
    options = queries.read_options(trial)
    return replace(options, layouts=[layout], meter_point=meter_point or options.meter_point)
