"""How allauth's own pages behave here: nobody signs themselves up."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.shortcuts import resolve_url

from larkspur.core import activity
from larkspur.core.accounts.queries import has_second_factor
from larkspur.core.models import User

_UNREMARKABLE = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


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

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        activity.log("user.password_set", "changed their password", by=user, subject=user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return resolve_url("home")
