"""Facts that store only their first day, and last until the next one begins. Pure.

A row sets some of its fields on purpose, and carries the rest along from the row before it. So each
field has its own timeline of choices, and the rows follow from those. A row whose first field is
`None` is an end, such as the end of supply: the other fields are carried across it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import Any

Content = tuple[Any, ...]
# Values by their field's position in a row's content.
Values = Mapping[int, Any]
Choices = dict[tuple[date, int], Any]

_UNSET = object()


class Steps(dict[date, Content]):
    """One site's contracts or nodes, a meter point's links, or a plan's terms, by first day.

    `chosen` has the fields that each row is known to have set on purpose. A field that differs from
    the row before counts as chosen too, so rows that were stored without this record need none.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.chosen: dict[date, frozenset[int]] = {}

    def on(self, day: date) -> Content | None:
        begun = [first for first in self if first <= day]
        return self[max(begun)] if begun else None

    def before(self, day: date) -> Content | None:
        begun = [first for first in self if first < day]
        return self[max(begun)] if begun else None

    def after(self, day: date) -> list[date]:
        return sorted(first for first in self if first > day)

    def last_day(self, day: date) -> date | None:
        """Return the last day of whatever applies on `day`, if a later row ends it."""
        later = self.after(day)
        return later[0] - timedelta(days=1) if later else None

    def reach_back(self, day: date) -> None:
        """Start earlier. The old first row stays, so that its days keep their version."""
        if self and day < min(self):
            self[day] = self[min(self)]

    def choices(self) -> Choices:
        """Return each value that was set on purpose, by its first day and field, in day order."""
        found: Choices = {}
        carried: dict[int, Any] = {}
        for day, row in sorted(self.items()):
            for field, value in enumerate(row[:1] if row[0] is None else row):
                if carried.get(field, _UNSET) != value or field in self.chosen.get(day, ()):
                    found[day, field] = carried[field] = value
        return found

    def begin(self, day: date, content: Content) -> None:
        """Apply `content` from `day` until the next real change, which keeps all its values."""
        self.choose(day, dict(enumerate(content)), carry_forward=False)

    def choose(
        self, day: date, values: Values, *, named: Collection[int] = (), carry_forward: bool = True
    ) -> None:
        """Set the fields that differ from `day`, each until the next row that set it on purpose.

        If any differs, the `named` fields are set on purpose too, even to the value that they have.
        """
        choices = self.choices()
        in_force, day_before = _values(choices, day), _values(choices, day - timedelta(days=1))
        changed = {field for field in values if in_force.get(field, _UNSET) != values[field]}
        if not changed:
            return
        following = min((first for first, _ in choices if first > day), default=None)
        was_a_change = following and self[following] != self.on(day)
        for field in changed.union(named):
            choices[day, field] = values[field]
            if field not in named and day_before.get(field, _UNSET) == values[field]:
                del choices[day, field]
            if following and not carry_forward:
                choices[following, field] = self[following][field]
        self.follow(choices)
        if following and was_a_change and self.get(following, _UNSET) == self.on(day):
            del self[following]  # That change has been brought forward.

    def withdraw(self, keys: Collection[tuple[date, int]]) -> None:
        """Take back these choices, so that their days carry the value from before."""
        self.follow({key: value for key, value in self.choices().items() if key not in keys})

    def movable_to(self, day: date, values: Values) -> list[date]:
        """Return the earlier days, latest first, whose choices gave these values to `day`."""
        choices = self.choices()
        latest = {field: first for first, field in choices if first <= day and field in values}
        return [
            first
            for first in sorted(set(latest.values()) - {day, min(self, default=day)}, reverse=True)
            if all(
                latest[field] == first and choices[first, field] == value
                for field, value in values.items()
                if (first, field) in choices
            )
        ]

    def postpone(self, first_day: date, day: date, fields: Collection[int]) -> None:
        """Move to a later day those of a row's choices that nothing replaces by then."""
        choices = self.choices()
        latest = {field: first for first, field in choices if first <= day}
        for field in fields:
            if latest.get(field) == first_day:
                choices[day, field] = choices.pop((first_day, field))
        self.follow(choices)

    def undo(self, before: "Steps", after: "Steps") -> int:
        """Undo the choices that turned `before` into `after`. Count the rows changed since."""
        was, made, now = before.choices(), after.choices(), self.choices()
        kept = set()
        for key in sorted(was.keys() | made.keys()):
            old, new, current = (each.get(key, _UNSET) for each in (was, made, now))
            if old in (new, current):
                continue
            if current != new or (current is _UNSET and _has_ended_since(was, now, key)):
                kept.add(key[0])
            elif old is _UNSET:
                del now[key]
            else:
                now[key] = old
        # A row that it added may also hold old values, which a change before it did not reach.
        added = {day for day in after.keys() - before.keys() if self.get(day) == after[day]} - kept
        self.follow({key: value for key, value in now.items() if key[0] not in added})
        return len(kept)

    def follow(self, choices: Choices) -> None:
        """Rewrite the rows so that they make these choices, and carry every other value along."""
        rows, had_choices = dict(self), {day for day, _ in self.choices()}
        by_day: dict[date, dict[int, Any]] = defaultdict(dict)
        for (day, field), value in choices.items():
            by_day[day][field] = value
        width = max([*map(len, rows.values()), *(field + 1 for _, field in choices)], default=0)
        self.clear()
        carried: dict[int, Any] = {}
        for day in sorted(rows.keys() | by_day.keys()):
            own = by_day[day]
            if not own and (day in had_choices or rows[day] != self.on(day)):
                continue
            if not self:  # The first row has nothing to carry, so it keeps the values that it has.
                own = dict(enumerate(rows.get(day, ()))) | own
                if len(own) < width or own[0] is None:
                    continue
            if own.get(0, _UNSET) is None:
                own = {0: None}
            differing = {field for field in own if carried.get(field, _UNSET) != own[field]}
            carried |= own
            if carried[0] is None and 0 not in own:
                continue
            self[day] = tuple(None if carried[0] is None else carried[f] for f in range(width))
            # An unchanged row is saved again only if its choices could not be told otherwise.
            implied = own.keys() if day == min(rows, default=None) else differing
            recorded = self.chosen.get(day, frozenset())
            if self[day] != rows.get(day) or recorded.union(implied) != own.keys():
                self.chosen[day] = frozenset(own)


def _values(choices: Choices, day: date) -> dict[int, Any]:
    return {field: choices[first, field] for first, field in sorted(choices) if first <= day}


def _has_ended_since(was: Choices, now: Choices, key: tuple[date, int]) -> bool:
    """Say whether a choice that was made during supply would now fall outside it, and resume it."""
    day, field = key
    day -= timedelta(days=field == 0)
    return _values(was, day).get(0) is not None and _values(now, day).get(0) is None
