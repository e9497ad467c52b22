from django.urls import reverse

from larkspur.core.models.users import name_of
from larkspur.core.web import tables


def _page_of(name: str) -> object:
    return lambda value: reverse(name, args=[value]) if value else None


class AssertionTable(tables.Table):
    number = tables.Column(linkify=True)
    asserted_at = tables.InstantColumn("When")
    author = tables.Column("Who", empty_values=(), order_by="author__username")
    summary = tables.TextColumn("What")
    reason = tables.TextColumn("Why")

    def render_author(self, record: object) -> str:
        return name_of(record.author)  # type: ignore[attr-defined]


class CalendarTable(tables.Table):
    code = tables.Column(linkify=True)
    first_day = tables.DayColumn("First day")
    last_day = tables.DayColumn("Last day")
    day_count = tables.NumberColumn("Days covered")


class PlanTable(tables.Table):
    code = tables.Column(linkify=True)
    first_day = tables.DayColumn("Today's terms began")
    calendar = tables.Column(linkify=_page_of("calendar"))
    threshold_kw = tables.NumberColumn("Threshold, kW")
    moves_to = tables.Column("Sites above it move to", linkify=_page_of("plan"))


class SiteTable(tables.Table):
    code = tables.Column("Site", linkify=True)
    customer = tables.Column(linkify=_page_of("customer"))
    customer_name = tables.TextColumn("Name")
    plan = tables.Column(linkify=_page_of("plan"))
    node = tables.Column()
    meter_point_count = tables.NumberColumn("Meter points")


class CustomerTable(tables.Table):
    code = tables.Column(linkify=True)
    name = tables.TextColumn()
    email = tables.Column()
    address = tables.TextColumn()


class OccupancyTable(tables.Table):
    site = tables.Column(linkify=True, orderable=False)
    plan = tables.Column(linkify=True, orderable=False)
    first_day = tables.DayColumn("From", orderable=False)
    last_day = tables.DayColumn("Until", orderable=False)
