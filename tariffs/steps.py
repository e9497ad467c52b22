"""Facts that store only their first day, and last until the next one begins. Pure."""

from datetime import date, timedelta
from typing import Any

Content = tuple[Any, ...]


class Steps(dict[date, Content]):
    """One site's contracts or nodes, a meter point's links, or a plan's terms, by first day."""

    def on(self, day: date) -> Content | None:
        begun = [first for first in self if first <= day]
        return self[max(begun)] if begun else None

    def before(self, day: date) -> Content | None:
        begun = [first for first in self if first < day]
        return self[max(begun)] if begun else None

    def after(self, day: date) -> list[date]:
        return sorted(first for first in self if first > day)

    def last_day(self, day: date) -> date | None:
        """Of whatever holds on `day`, if a later row ends it."""
        later = self.after(day)
        return later[0] - timedelta(days=1) if later else None

    def begin(self, day: date, content: Content) -> None:
        """Hold `content` from `day` until the next real change.

        A later row that only repeats what held before is no change, and must not end this one.
        """
        old = self.on(day)
        if content == old:
            return
        for later in self.after(day):
            if self[later] not in (old, content):
                break
            if self.pop(later) == content:
                old = content
        if content == self.before(day):
            del self[day]
        else:
            self[day] = content

    def reach_back(self, day: date) -> None:
        """Start earlier. The old first row stays, so that its days keep their version."""
        if self and day < min(self):
            self[day] = self[min(self)]
