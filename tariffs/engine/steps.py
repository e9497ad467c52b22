"""Facts that store only their first day, and last until the next one begins. Pure.

A row sets some of its fields on purpose, and carries the rest along from the row before it. So each
field has its own timeline of choices, and the rows follow from those. A row whose first field is
`None` is an end, such as the end of supply: the other fields are carried across it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

Content = tuple[Any, ...]
# A field is a position in a row's content, unless a subclass names its fields.
Field = Any
Values = Mapping[Field, Any]
Choices = dict[tuple[date, Field], Any]

_UNSET = object()


class Steps(dict[date, Content]):
    """One site's contracts or nodes, a meter point's links, or a plan's terms, by first day.

    `chosen` has the fields that each row is known to have set on purpose. A field that differs from
    the row before counts as chosen too, so rows that were stored without this record need none.
    """

    # The value of a field that no row has set yet.
    ABSENT: Any = _UNSET

    def __init__(self, *args: Any, columns: Sequence[str] = ()) -> None:
        super().__init__(*args)
        self.columns = columns
        self.chosen: dict[date, frozenset[Field]] = {}

    def values_of(self, row: Content) -> dict[Field, Any]:
        return dict(enumerate(row[:1] if row[0] is None else row))

    def values_after(self, earlier: Values, row: Content) -> dict[Field, Any]:
        """Return a row's values, including any that say that an earlier field is now absent."""
        return self.values_of(row)

    def row_of(self, values: Values) -> Content | None:
        """Return the row that has these values, or `None` if they make none."""
        fields = range(max(len(self.columns), *(field + 1 for field in values)))
        return tuple(None if values.get(0) is None else values.get(field) for field in fields)

    def is_whole(self, values: Values) -> bool:
        """Say whether these values make a row with nothing carried from before."""
        return len(values) >= len(self.row_of(values) or ()) if values else False

    def can_return(self, key: tuple[date, Field], was: Choices, now: Choices) -> bool:
        """Say whether a choice that was made among `was` still has its meaning among `now`.

        One that was made during supply doesn't if it would now fall outside it, and resume it.
        """
        day, field = key
        day -= timedelta(days=field == 0)
        return values_on(was, day).get(0) is None or values_on(now, day).get(0) is not None

    def field_named(self, name: str) -> Field:
        return self.columns.index(name)

    def name_of(self, field: Field) -> str:
        return str(self.columns[field])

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
        carried: dict[Field, Any] = {}
        for day, row in sorted(self.items()):
            for field, value in self.values_after(carried, row).items():
                if carried.get(field, self.ABSENT) != value or field in self.chosen.get(day, ()):
                    found[day, field] = carried[field] = value
        return found

    def begin(self, day: date, content: Content) -> None:
        """Apply `content` from `day` until the next real change, which keeps all its values."""
        self.choose(day, self.values_from(day, content), carry_forward=False)

    def values_from(self, day: date, content: Content) -> dict[Field, Any]:
        """Return the values to choose so that exactly `content` applies from `day`."""
        return self.values_after(values_on(self.choices(), day), content)

    def choose(
        self,
        day: date,
        values: Values,
        *,
        named: Collection[Field] = (),
        carry_forward: bool = True,
    ) -> None:
        """Set the fields that differ from `day`, each until the next row that set it on purpose.

        If any differs, the `named` fields are set on purpose too, even to the value that they have.
        """
        choices = self.choices()
        in_force, day_before = values_on(choices, day), values_on(choices, day - timedelta(days=1))
        changed = {field for field in values if in_force.get(field, self.ABSENT) != values[field]}
        if not changed:
            return
        following = min((first for first, _ in choices if first > day), default=None)
        was_a_change = following and self[following] != self.on(day)
        for field in changed.union(named):
            choices[day, field] = values[field]
            if field not in named and day_before.get(field, self.ABSENT) == values[field]:
                del choices[day, field]
            if following and not carry_forward:
                choices[following, field] = self.values_of(self[following]).get(field)
        self.follow(choices)
        if following and was_a_change and self.get(following, _UNSET) == self.on(day):
            del self[following]  # That change has been brought forward.

    def withdraw(self, keys: Collection[tuple[date, Field]]) -> None:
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

    def postpone(self, first_day: date, day: date, fields: Collection[Field]) -> None:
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
        kept, returned = set(), []
        for key in sorted(was.keys() | made.keys()):
            old, new, current = (each.get(key, _UNSET) for each in (was, made, now))
            if old in (new, current):
                continue
            if current != new:
                kept.add(key[0])
            elif old is _UNSET:
                del now[key]
            else:
                now[key] = old
                if current is _UNSET:
                    returned.append(key)
        for key in returned:
            if not self.can_return(key, was, now):
                del now[key]
                kept.add(key[0])
        # A row that it added may also hold old values, which a change before it did not reach.
        added = {day for day in after.keys() - before.keys() if self.get(day) == after[day]} - kept
        self.follow({key: value for key, value in now.items() if key[0] not in added})
        return len(kept)

    def follow(self, choices: Choices) -> None:
        """Rewrite the rows so that they make these choices, and carry every other value along."""
        rows, had_choices = dict(self), {day for day, _ in self.choices()}
        by_day: dict[date, dict[Field, Any]] = defaultdict(dict)
        for (day, field), value in choices.items():
            by_day[day][field] = value
        self.clear()
        carried: dict[Field, Any] = {}
        for day in sorted(rows.keys() | by_day.keys()):
            own, stored = by_day[day], rows.get(day)
            if not own and (day in had_choices or stored != self.on(day)):
                continue
            # A first row has nothing to carry, and some values can't be combined. In either case
            # the row keeps the values that it has.
            if stored and not self and not (day == min(rows) and self.is_whole(own)):
                own = self.values_of(stored) | own
            if stored and self.row_of(carried | own) is None:
                own = self.values_after(carried, stored)
            if own.get(0, _UNSET) is None:
                own = {0: None}
            row = self.row_of(carried | own)
            if row is None:
                continue
            differing = {field for field in own if carried.get(field, self.ABSENT) != own[field]}
            carried |= own
            if self.values_of(row) == {0: None} and (0 not in own or not self):
                continue  # Nothing can be set after an end, and an end needs something to end.
            self[day] = row
            # An unchanged row is saved again only if its choices could not be told otherwise.
            implied = own.keys() if day == min(rows, default=None) else differing
            recorded = self.chosen.get(day, frozenset())
            if row != stored or recorded.union(implied) != own.keys():
                self.chosen[day] = frozenset(own)


def values_on(choices: Choices, day: date) -> dict[Field, Any]:
    return {field: choices[first, field] for first, field in sorted(choices) if first <= day}
