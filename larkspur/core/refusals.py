"""A refusal is an exception with a stable code and a sentence that says what to do next."""

from typing import Any, ClassVar


class Refusal(Exception):
    """Subclasses set `code` and `message`; keyword arguments fill the message's blanks.

    `field` names the input at fault. `errors` lists several faults, by field or by line.
    """

    code: ClassVar[str]
    message: ClassVar[str]
    status: ClassVar[int] = 400
    field: str | None = None

    def __init__(
        self, *, field: str | None = None, errors: dict[str, list[str]] | None = None, **facts: Any
    ) -> None:
        self.facts = facts
        self.detail = self.message.format(**facts)
        self.field = field or self.field
        self.errors = errors or ({self.field: [self.detail]} if self.field else {})
        super().__init__(self.detail)


class Conflict(Refusal):
    """The request is well formed, but the present state of things rules it out."""

    status = 409


class NotFound(Refusal):
    code = "not_found"
    message = "There is no {what}."
    status = 404


class ReasonRequired(Refusal):
    code = "reason_required"
    message = "Say why: the reason is kept with the change."
    field = "reason"


class DaysOutOfOrder(Refusal):
    code = "days_out_of_order"
    message = "The last day, {last_day}, is before the first, {first_day}."
    field = "last_day"


class TooManyDays(Refusal):
    code = "too_many_days"
    message = "That is {count:,} days, and the limit is {limit:,}. Take a shorter range."
    field = "last_day"


class DayOutOfRange(Refusal):
    code = "day_out_of_range"
    message = "{day} is outside the days that Larkspur holds, {earliest} to {latest}."


def require_reason(reason: str) -> str:
    if not reason.strip():
        raise ReasonRequired
    return reason.strip()
