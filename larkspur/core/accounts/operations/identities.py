"""Linking a user to their identity at the OpenID provider. Each has at most one."""

from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from larkspur.core import activity
from larkspur.core.accounts import credentials, refusals
from larkspur.core.accounts.models import Issuance
from larkspur.core.models import User

PROVIDER = "sso"
LONGEST_IDENTITY = 191


@transaction.atomic
def link(user: User, identity: str, *, issuers: list[str], text: str, by: User | None) -> None:
    """Link the identity in place of any other. The caller has locked the users."""
    if not (0 < len(identity) <= LONGEST_IDENTITY and identity.isprintable()):
        fault = f"An identity has 1 to {LONGEST_IDENTITY} characters, on one line."
        raise refusals.BadDetail(field="identity", fault=fault)
    if not user.is_active:
        raise refusals.UserDeactivated(user=user)
    if linked := SocialAccount.objects.filter(provider=PROVIDER, uid=identity).first():
        if linked.user != user:
            raise refusals.IdentityTaken(other=linked.user)
        return
    unlink(user, by=by)
    SocialAccount.objects.create(user=user, provider=PROVIDER, uid=identity)
    credentials.record(user, Issuance.Kind.SINGLE_SIGN_ON, issuers)
    activity.log("user.linked", text, by=by, subject=user)


@transaction.atomic
def unlink(user: User, *, by: User | None) -> None:
    """Unlink the user's identity, and end the sessions that it opened."""
    linked = SocialAccount.objects.filter(user=user)
    if not (identities := list(linked.values_list("uid", flat=True))):
        return
    linked.delete()
    Issuance.objects.filter(user=user, kind=Issuance.Kind.SINGLE_SIGN_ON).delete()
    for session in Session.objects.filter(expire_date__gt=timezone.now()):
        noted = session.get_decoded().get(credentials.SESSION_KEY, {})
        if (noted.get("user"), noted.get("kind")) == (user.pk, credentials.Kind.SINGLE_SIGN_ON):
            session.delete()
    text = f"unlinked {user} from the identity {', '.join(identities)}"
    activity.log("user.unlinked", text, by=by, subject=user)
