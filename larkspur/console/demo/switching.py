"""Changing between the demo's users, who all have one password anyway."""

from django.http import HttpRequest

from larkspur.console.demo.people import WHO_SIGN_IN
from larkspur.core import clock
from larkspur.core.roles import Role
from larkspur.runtime.demo import is_demo


def is_running() -> bool:
    return is_demo() and clock.is_sandbox()


def offered(request: HttpRequest) -> list[Role]:
    """Nobody, unless `larkspur demo` runs this and one of its own users is signed in."""
    user = getattr(request, "user", None)
    is_cast = user is not None and user.is_authenticated and user.username in WHO_SIGN_IN
    return list(WHO_SIGN_IN) if is_cast and is_running() else []
