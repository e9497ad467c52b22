"""Steps that tick themselves: of a new installation, and of the demo's guide."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.http import urlencode

from larkspur.core.roles import Role


@dataclass(frozen=True)
class Step:
    title: str
    detail: str
    role: Role
    url: str
    is_done: bool


@dataclass(frozen=True)
class Path:
    steps: Sequence[Step]

    @property
    def next(self) -> Step | None:
        return next((step for step in self.steps if not step.is_done), None)

    @property
    def done(self) -> int:
        return sum(step.is_done for step in self.steps)


def link(url_name: str, *args: Any, **query: Any) -> str:
    """A form's address, with what is known filled in."""
    known = {name: value for name, value in query.items() if value is not None}
    return reverse(url_name, args=args) + (f"?{urlencode(known)}" if known else "")
