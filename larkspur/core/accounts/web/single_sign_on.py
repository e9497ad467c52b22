"""OpenID Connect, for users whom an admin has added."""

import logging
from collections.abc import Callable
from typing import Any

from allauth.account.internal.flows.reauthentication import is_reauthentication_required
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect import views
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from larkspur.core.accounts import operations
from larkspur.core.accounts.operations.identities import PROVIDER
from larkspur.core.accounts.queries import identity_of, offers_single_sign_on
from larkspur.core.accounts.web.sign_in import log_refusal
from larkspur.core.models import User
from larkspur.core.refusals import Refusal
from larkspur.core.web.pages import Page

logger = logging.getLogger(__name__)
View = Callable[..., HttpResponse]


class Adapter(DefaultSocialAccountAdapter):
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """Link the identity to the user who asked for that, or sign in the user whose it is."""
        sociallogin.state["process"] = "login"  # allauth's own linking would log nothing.
        if linking_for := sociallogin.state.get("data"):
            raise ImmediateHttpResponse(_link(request, sociallogin.account.uid, linking_for))
        if not sociallogin.is_existing:
            _link_by_address(request, sociallogin)

    def on_authentication_error(self, request: HttpRequest, provider: Any, **cause: Any) -> None:
        raise ImmediateHttpResponse(_failed(request, cause.get("exception") or cause.get("error")))


class _Exchange(views.OpenIDConnectOAuth2Adapter):
    def get_access_token_data(self, request: HttpRequest, app: Any, client: Any, **kw: Any) -> Any:
        """Send the client's secret the other way if the first is refused.

        Each client is registered for HTTP Basic or for the form, and discovery doesn't say which.
        """
        try:
            return super().get_access_token_data(request, app, client, **kw)
        except OAuth2Error as error:
            if "invalid_client" not in str(error):
                raise
        client.basic_auth = not client.basic_auth
        return super().get_access_token_data(request, app, client, **kw)


def _callback(request: HttpRequest, provider_id: str) -> Any:
    if provider_id != PROVIDER or not offers_single_sign_on():
        raise Http404
    return OAuth2CallbackView.adapter_view(_Exchange(request, provider_id))(request)


class OwnIdentity(Page):
    """Where a signed-in user links their identity, for a provider that verifies no address."""

    template_name = "accounts/own_identity.html"
    title = "Single sign-on"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Or a browser left open would be enough to get a lasting way in.
        if offers_single_sign_on() and is_reauthentication_required(request, app=""):
            return redirect(reverse("account_reauthenticate", query={"next": request.path}))
        return super().dispatch(request, *args, **kwargs)

    def facts(self) -> dict[str, Any]:
        return {"identity": identity_of(self.user), "is_offered": offers_single_sign_on()}

    def post(self, request: HttpRequest) -> HttpResponse:
        if not offers_single_sign_on() or identity_of(self.user):
            return redirect("own-identity")
        provider = Adapter(request).get_provider(request, PROVIDER)
        try:
            leaving: HttpResponse = provider.redirect(request, "login", data=self.user.pk)
        except OSError as error:
            return _failed(request, error)
        return leaving


def _link(request: HttpRequest, identity: str, user_id: int) -> HttpResponse:
    user = request.user
    if not isinstance(user, User) or user.pk != user_id or identity_of(user):
        return _failed(request, "the user who began linking is signed out, or linked already")
    try:
        operations.link_own_identity(user, identity)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    else:
        messages.success(request, "Linked. From now on you can use single sign-on.")
    return redirect("own-identity")


def _link_by_address(request: HttpRequest, sociallogin: Any) -> None:
    identity = sociallogin.account.uid
    verified = next((each.email for each in sociallogin.email_addresses if each.verified), "")
    try:
        if operations.link_by_address(identity, verified):
            sociallogin.lookup()
            return
        advice = (
            "No user is linked to you yet. If you have a password, sign in with it and choose "
            f"“Single sign-on” in your menu. Otherwise give an admin your identity: {identity}"
        )
    except Refusal as refusal:
        advice = refusal.detail
    log_refusal(request, f"single sign-on by the unlinked identity {identity}")
    messages.error(request, advice)
    raise ImmediateHttpResponse(redirect("account_login"))


def _failed(request: HttpRequest, cause: object) -> HttpResponse:
    logger.warning("Single sign-on failed: %s", cause)
    messages.error(request, "Single sign-on didn't work. Try again, or use a password.")
    return redirect("own-identity" if request.user.is_authenticated else "account_login")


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
come_back = _surviving_an_outage(_callback)
