"""Users and tokens, who may read, and who has an authenticator app."""

from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from larkspur.core.accounts.models import Token
from larkspur.core.accounts.refusals import BadDetail, SecondFactorRequired
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role

USERS = User.objects.order_by("username")
TOKENS = Token.objects.select_related("user", "issued_by").order_by("-id")


def admins() -> QuerySet[User]:
    return User.objects.filter(is_active=True, roles__contains=[Role.ADMIN])


def live_tokens() -> QuerySet[Token]:
    return TOKENS.filter(revoked_at=None, expires_at__gt=timezone.now())


def version_of(user: User) -> str:
    """Return a fingerprint of what an admin can edit, so an edit can say what it started from."""
    editable = (user.email, user.roles, user.is_active, user.full_name)
    return salted_hmac("user", repr(editable)).hexdigest()[:16]


def named(name: str) -> User:
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        raise BadDetail(field="user", fault=f"There is no user called {name}.")
    return user


READERS = tuple(role for role in Role if role != Role.FEED)


def is_reader(user: User) -> bool:
    return user.has_role(*READERS)


def require_reader(user: User) -> None:
    require_role(user, *READERS)


def has_second_factor(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists())


def offers_single_sign_on() -> bool:
    return bool(getattr(settings, "SOCIALACCOUNT_PROVIDERS", None))


def identity_of(user: User) -> str | None:
    """Return the `sub` by which the OpenID provider knows the user, if one is linked."""
    linked = SocialAccount.objects.filter(user=user).order_by("-id")
    identity: str | None = linked.values_list("uid", flat=True).first()
    return identity


def require_second_factor(user: User) -> None:
    if settings.LARKSPUR_SIGNERS_NEED_TOTP and not has_second_factor(user):
        raise SecondFactorRequired
