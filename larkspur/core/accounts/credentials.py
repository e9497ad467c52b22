"""Which credential someone is using, and which admins are behind it.

An admin who sets a password, issues a token or links an identity could use it. So could whoever is
behind the credential that this admin was using, and so on back to the command line. Changing one's
own password or linking one's own identity clears nobody: any of them could have done that too.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from allauth.core import context
from django.http import HttpRequest
from django.utils import timezone

from larkspur.core.accounts.models import Issuance, Token
from larkspur.core.models import Signature, User

SESSION_KEY = "credential"
Kind = Signature.Credential


@dataclass(frozen=True)
class Credential:
    """`issuers` are user names: who issued it, then who issued theirs. `kind` may be unknown."""

    kind: str
    issuers: list[str]


def in_use(user: User) -> Credential:
    """Return what the user is acting with. Outside a request, it may be any that they hold."""
    request = context.request
    if request is not None and getattr(request, "user", None) == user:
        if key := getattr(request, "auth", None):
            issuers = Token.objects.filter(credential=key).values_list("issuers", flat=True)
            return Credential(Kind.TOKEN, issuers.first() or [])
        if (noted := request.session.get(SESSION_KEY, {})).get("user") == user.pk:
            return Credential(noted["kind"], noted["issuers"])
    return Credential("", behind_any_of(user))


def behind_any_of(user: User) -> list[str]:
    """Return the admins who are behind any credential that the user holds."""
    issued = Issuance.objects.filter(user=user).exclude(kind=Issuance.Kind.EMAIL)
    tokens = Token.objects.filter(user=user, revoked_at=None, expires_at__gt=timezone.now())
    lists = (found.order_by("id").values_list("issuers", flat=True) for found in (issued, tokens))
    return _once_each(chain.from_iterable(chain.from_iterable(lists)))


def issuers_when_given(by: User | None) -> list[str]:
    """Return who is behind a credential that this admin, or the command line, issues now."""
    return _once_each([by.username, *in_use(by).issuers]) if by else []


def issuers_of(user: User, kind: str) -> list[str]:
    found = Issuance.objects.filter(user=user, kind=kind)
    return found.values_list("issuers", flat=True).first() or []


def record(user: User, kind: Issuance.Kind, issuers: list[str]) -> None:
    Issuance.objects.update_or_create(user=user, kind=kind, defaults={"issuers": issuers})


def remember(request: HttpRequest, user: User, kind: str) -> None:
    """Note in a new session what it was opened with."""
    issuers = issuers_of(user, kind)
    request.session[SESSION_KEY] = {"user": user.pk, "kind": str(kind), "issuers": issuers}


def _once_each(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
