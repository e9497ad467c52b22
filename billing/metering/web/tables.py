from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse

from larkspur.core.web import formats, markup, tables


class SourceTable(tables.Table):
    code = tables.Column("Source", linkify=True)
    allowed_lateness_hours = tables.NumberColumn("Allowed lateness, hours")
    time_zone = tables.Column()
    last_arrived_at = tables.InstantColumn("Latest delivery")


class SilentTable(tables.Table):
    meter_point = tables.Column(order_by="meter_point__code")
    site = tables.Column(linkify=lambda value: reverse("site", args=[value]))
    last_day = tables.DayColumn("Last day with reads")


class DeliveryTable(tables.Table):
    id = tables.Column("Delivery", linkify=True)
    file_name = tables.TextColumn("File", linkify=True, default="Reads")
    source = tables.Column(linkify=True, order_by="source__code")
    arrived_at = tables.InstantColumn("Arrived", order_by="id")
    state = tables.StateColumn("State", accessor="shown_state", order_by="state")
    applied = tables.NumberColumn()
    parked = tables.NumberColumn("Parked now", accessor="still_parked")
    duplicate = tables.NumberColumn()
    unmatched = tables.NumberColumn("Unmatched now", accessor="still_unmatched")
    rejected = tables.NumberColumn()


class RejectionTable(tables.Table):
    line = tables.Column()
    meter_code = tables.Column("Meter point")
    interval_start = tables.InstantColumn("Half-hour")
    cause = tables.Column()


class UnmatchedTable(tables.Table):
    code = tables.Column("Meter point")
    first_day = tables.DayColumn()
    last_day = tables.DayColumn()
    total = tables.NumberColumn("Half-hours")


class ParkedDeliveryTable(tables.Table):
    id = tables.Column("Delivery", linkify=True)
    source = tables.Column(linkify=True, order_by="source__code")
    parked_days = tables.Column("Days")
    parked_sites = tables.NumberColumn("Sites")
    parked_half_hours = tables.NumberColumn(
        "Half-hours", linkify=lambda record: f"{reverse('parked-reads')}?delivery={record.pk}"
    )
    is_signed_off = tables.Column("Sign-off")
    deadlines = tables.Column()
    release = tables.Column("Next", accessor="pk", orderable=False, exclude_from_export=True)

    def render_parked_days(self, value: list[Any]) -> str:
        return " to ".join(dict.fromkeys(map(formats.day, (value[0], value[-1]))))

    def render_is_signed_off(self, value: bool) -> str:
        return markup.badge("signed" if value else "waiting")

    def render_deadlines(self, value: list[Any]) -> str:
        return render_to_string("metering/_deadlines.html", {"deadlines": value})

    def value_deadlines(self, value: list[Any]) -> str:
        return "; ".join(f"{deadline.name} {deadline.on}" for deadline in value)

    def render_release(self, record: Any) -> str:
        context = {"delivery": record, "request": self.request, "style": "btn-sm"}
        return render_to_string("metering/_release.html", context)


class ParkedReadTable(tables.Table):
    day = tables.DayColumn(
        linkify=lambda record: reverse("site-day", args=[record.site.code, record.day])
    )
    site = tables.Column(linkify=True, order_by="site__code")
    meter_point = tables.Column(order_by="meter_point__code")
    half_hours = tables.NumberColumn("Half-hours")
    kwh = tables.NumberColumn("kWh", places=3)
    why = tables.Column()
    delivery = tables.Column(linkify=True)

    def render_delivery(self, record: Any) -> int:
        return int(record.delivery_id)
