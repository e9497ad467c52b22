"""How allauth's own pages behave here: nobody signs themselves up, and each step is logged."""

from datetime import timedelta
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.internal.flows.login import get_authentication_records
from allauth.mfa import signals
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_save
from django.http import HttpRequest
from django.shortcuts import resolve_url
from django.utils import timezone

from larkspur.core import activity, encryption
from larkspur.core.accounts import credentials
from larkspur.core.accounts.credentials import Kind
from larkspur.core.accounts.operations import keys
from larkspur.core.accounts.queries import has_second_factor
from larkspur.core.models import User

_UNREMARKABLE = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")
_CODES = {
    Authenticator.Type.TOTP: "an authenticator app",
    Authenticator.Type.RECOVERY_CODES: "a recovery code",
}


class Accounts(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(
        self, request: HttpRequest, level: int, message_template: Any = None, *args: Any, **kw: Any
    ) -> None:
        if message_template not in _UNREMARKABLE:
            super().add_message(request, level, message_template, *args, **kw)

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Ask for no proof from someone who has neither a password nor an authenticator app."""
        user = self.request.user
        can_be_asked = user.has_usable_password() or has_second_factor(user)
        return can_be_asked and bool(super().is_reauthentication_required(**kwargs))

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        """Note the credential as it is checked. It could be replaced while a code is awaited."""
        by_provider = "sociallogin" in (kwargs.get("signal_kwargs") or {})
        credentials.remember(request, user, Kind.SINGLE_SIGN_ON if by_provider else Kind.PASSWORD)
        return super().pre_login(request, user, **kwargs)

    def login(self, request: HttpRequest, user: User) -> None:
        steps = get_authentication_records(request, user)
        code = _CODES[steps[-1]["type"]] if steps and steps[-1]["method"] == "mfa" else ""
        with transaction.atomic():
            super().login(request, user)
            fix_the_end_of(request)
            credential = dict(Kind.choices).get(credentials.in_use(user).kind)
            how = " and ".join(filter(None, [credential, code]))
            text = f"signed in with {how}, from {self.get_client_ip(request)}"
            activity.log("sign_in.succeeded", text, by=user, subject=user)
        # `larkspur migrate` leaves this undone if it isn't sure that it has the servers' key.
        keys.encrypt_stored_secrets()

    def logout(self, request: HttpRequest) -> None:
        if isinstance(user := request.user, User):
            activity.log("sign_in.ended", "signed out", by=user, subject=user)
        super().logout(request)

    def authentication_failed(self, request: HttpRequest, **typed: Any) -> None:
        """Log a wrong password. An unknown name is not logged, as it may be a password."""
        if user := User.objects.filter(username__iexact=typed.get("username", "")).first():
            log_refusal(request, f"a wrong password for {user}", user)

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        activity.log("user.password_set", "changed their password", by=user, subject=user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return resolve_url("home")


class Authenticators(DefaultMFAAdapter):
    def encrypt(self, text: str) -> str:
        return encryption.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        return encryption.decrypt(encrypted_text)


def fix_the_end_of(request: HttpRequest) -> None:
    """End the session at a set time. Django would count afresh from each change to it."""
    request.session.set_expiry(timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE))


def log_refusal(request: HttpRequest, what: str, user: User | None = None) -> None:
    text = f"refused {what}, from {Accounts(request).get_client_ip(request)}"
    activity.log("sign_in.refused", text, by=None, subject=user)


def listen() -> None:
    """Log what allauth's pages do to authenticators, which only its signals tell."""
    # allauth's signals for new ones come after the commit, where a crash would lose the entry.
    post_save.connect(_log_new_authenticator, Authenticator)
    signals.authenticator_removed.connect(_log_removed_authenticator)
    signals.authentication_failed.connect(_log_wrong_code)


def _log_new_authenticator(instance: Authenticator, created: bool, **_: Any) -> None:
    user = instance.user
    if created and instance.type == Authenticator.Type.TOTP:
        text = "set up an authenticator app"
        activity.log("user.second_factor_added", text, by=user, subject=user)
    elif created:
        activity.log("user.recovery_codes_made", "made new recovery codes", by=user, subject=user)


def _log_removed_authenticator(user: User, authenticator: Authenticator, **_: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        text = "removed their authenticator app"
        activity.log("user.second_factor_removed", text, by=user, subject=user)


def _log_wrong_code(request: HttpRequest, user: User, **_: Any) -> None:
    log_refusal(request, f"a wrong code for {user}", user)
