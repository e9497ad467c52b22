"""What the layout around every page needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from larkspur.core import clock
from larkspur.core.accounts.queries import is_reader
from larkspur.core.roles import Role


@dataclass(frozen=True)
class Item:
    label: str
    url_name: str
    icon: str

    @property
    def url(self) -> str:
        return reverse(self.url_name)


@dataclass(frozen=True)
class Layout:
    """Templates ask for these one by one, so a fragment that shows none costs no query."""

    request: HttpRequest
    menu: Mapping[str, Sequence[Item]]

    def may_read(self) -> bool:
        user = getattr(self.request, "user", None)
        return bool(user and user.is_authenticated and is_reader(user))

    def may_move_clock(self) -> bool:
        user = getattr(self.request, "user", None)
        return bool(user and user.is_authenticated and user.has_role(Role.ADMIN))

    def sandbox_clock(self) -> Any:
        return clock.now() if clock.is_sandbox() else None

    def current(self) -> Item | None:
        path = self.request.path
        items = (item for section in self.menu.values() for item in section)
        above = [i for i in items if path == i.url or (i.url != "/" and path.startswith(i.url))]
        return max(above, key=lambda item: len(item.url), default=None)


def layout(request: HttpRequest, menu: Mapping[str, Sequence[Item]]) -> dict[str, Any]:
    return {"layout": Layout(request, menu)}
