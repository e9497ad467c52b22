"""`<day:name>` in a URL pattern gives the view a date that Larkspur can hold."""

from datetime import date

from larkspur.core.engine.halfhours import ALL_DAYS


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        day = date.fromisoformat(value)
        if day not in ALL_DAYS:
            raise ValueError(value)
        return day

    def to_url(self, value: date | str) -> str:
        return str(value)
