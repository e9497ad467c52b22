"""What the layout around every page needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from larkspur.core import clock
from larkspur.core.accounts.queries import is_reader
from larkspur.core.roles import Role


@dataclass(frozen=True)
class Item:
    """An entry of the menu. It comes first for `roles`, and is folded away for everyone else."""

    label: str
    url_name: str
    icon: str
    roles: Sequence[Role] = ()

    @cached_property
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

    def own_items(self) -> list[Item]:
        """Return the entries that this user's roles work with."""
        user: Any = self.request.user
        items = (item for section in self.menu.values() for item in section)
        return [item for item in items if user.is_authenticated and user.has_role(*item.roles)]

    def other_sections(self) -> dict[str, list[Item]]:
        """Return the rest of the menu, without the sections that this leaves empty."""
        own = self.own_items()
        others = {name: [i for i in items if i not in own] for name, items in self.menu.items()}
        return {name: items for name, items in others.items() if items}

    def current(self) -> Item | None:
        path = self.request.path
        items = (item for section in self.menu.values() for item in section)
        above = [i for i in items if path == i.url or (i.url != "/" and path.startswith(i.url))]
        return max(above, key=lambda item: len(item.url), default=None)


def layout(request: HttpRequest, menu: Mapping[str, Sequence[Item]]) -> dict[str, Any]:
    return {"layout": Layout(request, menu)}
