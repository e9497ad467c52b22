"""The demo's users: one for each role, and named after it."""

from django.utils.crypto import salted_hmac

from larkspur.core.accounts.operations import add_user
from larkspur.core.models import User
from larkspur.core.roles import Role

WHO_SIGN_IN = [role for role in Role if role != Role.FEED]


def password() -> str:
    """One for all. It comes from the installation's secret, so a restart can print it again."""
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
