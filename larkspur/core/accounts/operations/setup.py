"""Creating the first admin, which takes a code that only the server's operator can see.

Trusting loopback wouldn't do: behind a reverse proxy every request comes from there.
"""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from larkspur.core.accounts import operations, refusals
from larkspur.core.accounts.queries import admins
from larkspur.core.models import User
from larkspur.core.roles import Role


def is_open() -> bool:
    return not admins().exists()


def path() -> str | None:
    """Return the set-up link for `serve` to print, or None once there is an admin."""
    return f"{reverse('setup')}?code={_code()}" if is_open() else None


@transaction.atomic
def add_first_admin(
    *, code: str, name: str, password: str, email: str = "", full_name: str = ""
) -> User:
    operations.lock_users(None)
    if not is_open():
        raise refusals.AlreadySetUp
    if not constant_time_compare(code, _code()):
        raise refusals.WrongSetupCode
    return operations.add_user(name, [Role.ADMIN], password, email=email, full_name=full_name)


def _code() -> str:
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:24]
