"""OpenID Connect, for users whom an admin has added."""

import logging
from collections.abc import Callable
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.openid_connect import views
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from larkspur.core import activity
from larkspur.core.models import User

logger = logging.getLogger(__name__)
View = Callable[..., HttpResponse]


class Adapter(DefaultSocialAccountAdapter):
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """Link a new identity to the user to whom an admin gave its verified email address."""
        sociallogin.state["process"] = "login"  # Nobody links an identity of their own choosing.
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

    def on_authentication_error(self, request: HttpRequest, provider: Any, **cause: Any) -> None:
        raise ImmediateHttpResponse(_failed(request, cause))


def _failed(request: HttpRequest, cause: object) -> HttpResponse:
    logger.warning("Single sign-on failed: %s", cause)
    messages.error(request, "Single sign-on didn't work. Try again, or use a password.")
    return redirect("account_login")


def _surviving_an_outage(view: View) -> View:
    """Wrap a view, as allauth lets a failure to fetch the provider's configuration escape."""

    @login_not_required
    def guarded(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except OSError as error:
            return _failed(request, error)

    return guarded


leave = _surviving_an_outage(views.login)
come_back = _surviving_an_outage(views.callback)
