"""Tables, and columns that read well on a page and stay exact in CSV."""

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import django_tables2 as tables
from django.utils.html import format_html

from larkspur.core import clock
from larkspur.core.engine import units
from larkspur.core.engine.wording import with_written_days
from larkspur.core.models.users import name_of
from larkspur.core.web import formats, markup

Column = tables.Column


class Table(tables.Table):
    """The template and the placeholder of an empty cell are the same for every table."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("template_name", "kit/table.html")
        kwargs.setdefault("default", formats.NOTHING)
        super().__init__(*args, **kwargs)

    def rows_of_cells(self) -> list[list[tuple[str, Any]]]:
        """Return each cell with its attributes, which are worked out once for its column."""
        attributes = [column.attrs["td"].as_html() for column in self.columns]
        return [list(zip(attributes, row, strict=True)) for row in self.paginated_rows]


class _Styled(tables.Column):
    css = "text-nowrap"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("attrs", {"cell": {"class": self.css}})
        super().__init__(*args, **kwargs)


class TextColumn(tables.Column):
    """What people typed, which may be one long word."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, attrs={"td": {"class": "text-break"}}, **kwargs)


class SentenceColumn(TextColumn):
    """One of Larkspur's own sentences. Its days are written out, and stay ISO in CSV."""

    def render(self, value: str) -> str:
        return with_written_days(value)

    def value(self, value: str) -> str:
        return value


class UserColumn(tables.Column):
    """Who did something. Nobody means Larkspur itself."""

    def __init__(self, field: str, heading: str | None = None) -> None:
        super().__init__(heading, field, default="Larkspur", order_by=f"{field}__username")

    def render(self, value: Any) -> str:
        return name_of(value)

    def value(self, value: Any) -> str:
        return str(value)


class NumberColumn(_Styled):
    """`convert` turns what is stored into what is meant, as `units.kwh` does.

    kWh and kW are shown to three places at most, and other figures in full, unless `places` is set.
    """

    css = "figure-cell"

    def __init__(
        self,
        *args: Any,
        convert: Callable[[Any], Decimal] = Decimal,
        places: int | None = None,
        signed: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.convert, self.places, self.signed = convert, places, signed

    def render(self, value: Any) -> str:
        figure = self.convert(value)
        if self.places is None and self.convert not in (units.kwh, units.kw):
            return self._sign(figure) + formats.number(figure)
        return markup.figure(figure, places=self.places, signed=self.signed)

    def _sign(self, figure: Decimal) -> str:
        return "+" if self.signed and figure > 0 else ""

    def value(self, value: Any) -> str:
        return f"{self.convert(value):f}"


class MoneyColumn(NumberColumn):
    def render(self, value: Any) -> str:
        amount = self.convert(value)
        return self._sign(amount) + formats.money(amount)


class DayColumn(_Styled):
    def render(self, value: date) -> str:
        return formats.day(value)

    def value(self, value: date) -> str:
        return value.isoformat()


class InstantColumn(_Styled):
    def render(self, value: datetime) -> str:
        return formats.instant(value)

    def value(self, value: datetime) -> str:
        return value.astimezone(clock.zone()).isoformat()


class StateColumn(_Styled):
    def render(self, value: object) -> str:
        return markup.badge(value)

    def value(self, value: object) -> str:
        return str(value)


class SelectColumn(tables.Column):
    """Tick boxes for a bulk action. `ListPage` adds it where there are `bulk_actions`."""

    def __init__(self) -> None:
        header = format_html(
            '<input type="checkbox" class="form-check-input" data-select-all aria-label="{}">',
            "Select every row on this page",
        )
        super().__init__(
            header,
            accessor="pk",
            orderable=False,
            exclude_from_export=True,
            attrs={"cell": {"class": "w-1"}},
        )

    def render(self, value: object, record: object) -> str:
        return format_html(
            '<input type="checkbox" class="form-check-input" form="selection" name="selected" '
            'value="{}" aria-label="Select {}">',
            value,
            record,
        )
