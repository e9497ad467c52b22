"""Users and their tokens. `by=None` is the command line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from allauth.mfa.models import Authenticator
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from knox.models import AuthToken

from larkspur.core import activity
from larkspur.core.accounts import credentials, refusals
from larkspur.core.accounts.models import Issuance, Token
from larkspur.core.accounts.operations import identities
from larkspur.core.accounts.queries import admins, identity_of, live_tokens, version_of
from larkspur.core.models import Counter, User
from larkspur.core.roles import Role, require_role

USUAL_TOKEN_DAYS = 90
LONGEST_TOKEN_DAYS = 730


@transaction.atomic
def add_user(
    name: str,
    roles: Iterable[str],
    password: str | None = None,
    by: User | None = None,
    *,
    email: str = "",
    full_name: str = "",
) -> User:
    """Add a user. Without a password, they can only use tokens or single sign-on."""
    lock_users(by)
    with _faults_of("name"):
        name = User._meta.get_field("username").clean(User.normalize_username(name), None)
    if User.objects.filter(username__iexact=name).exists():
        raise refusals.NameTaken(name=name)
    user = User(username=name, roles=_known(roles))
    _set_full_name(user, full_name)
    _set_email(user, email)
    _set_password(user, password)
    user.save()
    if password:
        _record_issuer(user, Issuance.Kind.PASSWORD, by)
    if email:
        _record_issuer(user, Issuance.Kind.EMAIL, by)
    activity.log("user.added", f"added {user} as {', '.join(user.roles)}", by=by, subject=user)
    return user


@transaction.atomic
def edit_user(
    user: User,
    *,
    roles: Iterable[str],
    email: str,
    version: str,
    by: User | None,
    full_name: str | None = None,
) -> User:
    """Change a user's details, unless they have changed since `version`."""
    user = _locked(user, by)
    if version != version_of(user):
        raise refusals.EditedMeanwhile(user=user)
    before = _details(user)
    user.roles = _known(roles)
    if Role.ADMIN not in user.roles:
        _require_another_admin(user)
    is_new_address = email.lower() != user.email.lower()
    _set_email(user, email)
    if is_new_address:  # Single sign-on goes by the address.
        _record_issuer(user, Issuance.Kind.EMAIL, by)
        identities.unlink(user, by=by)
    if full_name is not None:
        _set_full_name(user, full_name)
    user.save(update_fields=["roles", "email", "first_name"])
    for what, now in _details(user).items():
        if now != before[what]:
            text = f"changed {user}'s {what} from {before[what]} to {now}"
            activity.log("user.edited", text, by=by, subject=user)
    return user


@transaction.atomic
def deactivate_user(user: User, *, by: User | None) -> User:
    """Deactivate a user. Their tokens and password go too, so reactivation revives neither."""
    user = _locked(user, by)
    if user.is_active:
        _require_another_admin(user)
        for token in live_tokens().filter(user=user):
            revoke_token(token, by=by)
        user.is_active = False
        user.set_unusable_password()
        user.save(update_fields=["is_active", "password"])
        Issuance.objects.filter(user=user, kind=Issuance.Kind.PASSWORD).delete()
        activity.log("user.deactivated", f"deactivated {user}", by=by, subject=user)
    return user


@transaction.atomic
def reactivate_user(user: User, *, by: User | None) -> User:
    user = _locked(user, by)
    if not user.is_active:
        user.is_active = True
        user.save(update_fields=["is_active"])
        activity.log("user.reactivated", f"reactivated {user}", by=by, subject=user)
    return user


@transaction.atomic
def set_password(user: User, password: str, *, by: User | None) -> User:
    """Set a user's password, which ends all their sessions."""
    user = _locked(user, by)
    _set_password(user, password)
    user.save(update_fields=["password"])
    _record_issuer(user, Issuance.Kind.PASSWORD, by)
    activity.log("user.password_set", f"set a new password for {user}", by=by, subject=user)
    return user


@transaction.atomic
def remove_second_factor(user: User, *, by: User | None) -> User:
    user = _locked(user, by)
    removed, _ = Authenticator.objects.filter(user=user).delete()
    if removed:
        text = f"removed {user}'s authenticator app"
        activity.log("user.second_factor_removed", text, by=by, subject=user)
    return user


@transaction.atomic
def link_identity(user: User, identity: str, *, by: User | None) -> User:
    """Let whoever has this identity (the provider's `sub`) sign in as the user."""
    user, identity = _locked(user, by), identity.strip()
    text = f"linked {user} to the identity {identity}"
    identities.link(user, identity, issuers=credentials.issuers_when_given(by), text=text, by=by)
    return user


@transaction.atomic
def unlink_identity(user: User, *, by: User | None) -> User:
    user = _locked(user, by)
    identities.unlink(user, by=by)
    return user


@transaction.atomic
def link_own_identity(user: User, identity: str) -> None:
    """Link the identity that a signed-in user has just shown to be theirs."""
    user, issuers = _locked(user, None), credentials.in_use(user).issuers
    text = f"linked their identity {identity}"
    identities.link(user, identity, issuers=issuers, text=text, by=user)


@transaction.atomic
def link_by_address(identity: str, verified_email: str) -> User | None:
    """Link an identity to the user to whom an admin gave its address, if there is one."""
    lock_users(None)
    if user := User.objects.filter(email__iexact=verified_email).exclude(email="").first():
        if identity_of(user) not in (None, identity):  # An address can pass to someone else.
            raise refusals.OtherIdentityLinked(identity=identity)
        issuers = credentials.issuers_of(user, Issuance.Kind.EMAIL)
        text = f"first used single sign-on, as the identity {identity}"
        identities.link(user, identity, issuers=issuers, text=text, by=user)
    return user


@transaction.atomic
def issue_token(
    user: User, *, name: str = "command line", days: int = USUAL_TOKEN_DAYS, by: User | None = None
) -> tuple[Token, str]:
    """Return the new token's record and its secret. Only a hash of the secret is stored."""
    user = _locked(user, by)
    if not user.is_active:
        raise refusals.UserDeactivated(user=user)
    if not 1 <= days <= LONGEST_TOKEN_DAYS:
        raise refusals.BadLifetime(most=LONGEST_TOKEN_DAYS)
    issuers = credentials.issuers_when_given(by)
    credential, secret = AuthToken.objects.create(user, timedelta(days=days))
    token = Token.objects.create(
        user=user,
        name=name,
        credential=credential,
        issued_by=by,
        issuers=issuers,
        expires_at=credential.expiry,
    )
    activity.log("token.issued", f"issued {token} for {days} days", by=by, subject=user)
    return token, secret


@transaction.atomic
def revoke_token(token: Token, *, by: User | None) -> Token:
    lock_users(by)
    token.refresh_from_db()
    if token.state == "active":
        AuthToken.objects.filter(token=token).delete()
        token.credential, token.revoked_at = None, timezone.now()
        token.save()
        activity.log("token.revoked", f"revoked {token}", by=by, subject=token.user)
    return token


def lock_users(by: User | None) -> None:
    """Make changes to users go one at a time, or two admins could each remove the other."""
    require_role(by, Role.ADMIN)
    Counter.advance("users", 0)


def _locked(user: User, by: User | None) -> User:
    lock_users(by)
    return User.objects.get(pk=user.pk)


def _record_issuer(user: User, kind: Issuance.Kind, by: User | None) -> None:
    credentials.record(user, kind, credentials.issuers_when_given(by))


def _known(roles: Iterable[str]) -> list[str]:
    wanted = set(roles)
    if not wanted or not wanted <= set(Role.values):
        raise refusals.UnknownRoles(known=", ".join(Role.values))
    return [role for role in Role.values if role in wanted]


def _details(user: User) -> dict[str, str]:
    return {
        "roles": ", ".join(user.roles),
        "email": user.email or "none",
        "full name": user.full_name or "none",
    }


def _require_another_admin(user: User) -> None:
    if list(admins()[:2]) == [user]:
        raise refusals.LastAdmin(user=user)


def _set_full_name(user: User, full_name: str) -> None:
    with _faults_of("full_name"):
        user.first_name = User._meta.get_field("first_name").clean(
            " ".join(full_name.split()), user
        )


def _set_email(user: User, email: str) -> None:
    with _faults_of("email"):
        User._meta.get_field("email").clean(email, user)
    if email and (other := User.objects.exclude(pk=user.pk).filter(email__iexact=email).first()):
        raise refusals.EmailTaken(other=other)
    user.email = email


def _set_password(user: User, password: str | None) -> None:
    if password:
        with _faults_of("password"):
            validate_password(password, user)
    user.set_password(password or None)


@contextmanager
def _faults_of(field: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise refusals.BadDetail(field=field, fault=" ".join(error.messages)) from error
