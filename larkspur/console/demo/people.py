"""The demo's users, one named after each role, and switching between them."""

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from larkspur.core import clock
from larkspur.core.accounts.operations import add_user
from larkspur.core.models import User
from larkspur.core.roles import Role
from larkspur.runtime.demo import is_demo

WHO_SIGN_IN = [role for role in Role if role != Role.FEED]


def password() -> str:
    """Return the one password of all users.

    It comes from the installation's secret, so a restart can print it again.
    """
    digits = salted_hmac("larkspur.console.demo", "password", algorithm="sha256").hexdigest()
    return f"flex-{digits[:4]}-{digits[4:8]}"


def add_everyone() -> dict[Role, User]:
    return {
        role: add_user(
            role.value,
            [role.value],
            password() if role in WHO_SIGN_IN else None,
            email=f"{role.value}@example.com",
        )
        for role in Role
    }


def is_running() -> bool:
    return is_demo() and clock.is_sandbox()


def offered(request: HttpRequest) -> list[Role]:
    """Return the users to switch to, if `larkspur demo` runs this and one of its own users is
    signed in.
    """
    user = getattr(request, "user", None)
    is_cast = user is not None and user.is_authenticated and user.username in WHO_SIGN_IN
    return list(WHO_SIGN_IN) if is_cast and is_running() else []
