"""An installation may require an authenticator app of everyone who signs."""

from allauth.mfa.models import Authenticator
from django.conf import settings

from larkspur.core.models import User
from larkspur.core.refusals import Refusal


class SecondFactorRequired(Refusal):
    code = "second_factor_required"
    message = (
        "Signers must use an authenticator app. "
        "Set one up under “Two-factor sign-in” in your menu, then sign again."
    )
    status = 403


def has_second_factor(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists())


def require_second_factor(user: User) -> None:
    if settings.LARKSPUR_SIGNERS_NEED_TOTP and not has_second_factor(user):
        raise SecondFactorRequired
