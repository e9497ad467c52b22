"""How allauth behaves here: nobody signs themselves up."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect, resolve_url

from larkspur.core import activity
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

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        activity.log("user.password_set", "changed their password", by=user, subject=user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return resolve_url("home")


class SingleSignOn(DefaultSocialAccountAdapter):
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """A new identity becomes the user to whom an admin gave its verified address."""
        if sociallogin.is_existing:
            return
        verified = [address.email for address in sociallogin.email_addresses if address.verified]
        user = User.objects.filter(email__iexact=verified[0]).first() if verified else None
        if user is None:
            messages.error(request, "No user has your verified address. Ask an admin to add you.")
            raise ImmediateHttpResponse(redirect("account_login"))
        sociallogin.user = sociallogin.account.user = user
        sociallogin.account.save()
        activity.log("user.linked", "first used single sign-on", by=user, subject=user)
