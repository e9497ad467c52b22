from typing import Any

from allauth.account.views import LoginView
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from larkspur.core.accounts import credentials, operations, refusals
from larkspur.core.accounts.models import IdempotencyKey, Issuance, Token
from larkspur.core.accounts.operations import setup
from larkspur.core.accounts.queries import (
    TOKENS,
    USERS,
    has_second_factor,
    identity_of,
    live_tokens,
    offers_single_sign_on,
    version_of,
)
from larkspur.core.accounts.web import forms, lists, sign_in
from larkspur.core.models import User
from larkspur.core.roles import Role
from larkspur.core.web.actions import ActionPage, FormPage
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Page


class SignIn(LoginView):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().get(request, *args, **kwargs) if User.objects.exists() else redirect("setup")

    def form_valid(self, form: Any) -> Any:
        answer = super().form_valid(form)
        sign_in.fix_the_end_of(self.request)  # allauth's form has just set a sliding one.
        return answer

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {"setup_is_open": setup.is_open()}


def no_password(request: HttpRequest) -> HttpResponse:
    """Refuse, as a password of the user's own would outlast their removal from the provider."""
    raise refusals.NoPassword


class Setup(FormPage):
    template_name = "accounts/setup.html"
    title = "Set up Larkspur"
    done = "You are the admin. Next, add a user for each role."
    success_url = "home"
    roles = ()
    form_class = forms.SetupForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not setup.is_open():
            raise refusals.AlreadySetUp
        return super().get(request, *args, **kwargs)

    def perform(self, data: dict[str, Any]) -> None:
        admin = setup.add_first_admin(**data)
        credentials.remember(self.request, admin, credentials.Kind.PASSWORD)
        sign_in.Accounts(self.request).login(self.request, admin)


class UserList(ListPage):
    title = "Users"
    queryset = USERS
    table_class = lists.UserTable
    filterset_class = lists.UserFilters
    actions = ["user-add"]


class UserPage(Page):
    template_name = "accounts/user.html"
    queryset = USERS
    parent = ("Users", "users")

    def facts(self) -> dict[str, Any]:
        return {
            "has_second_factor": has_second_factor(self.object),
            "identity": identity_of(self.object),
            "offers_single_sign_on": offers_single_sign_on(),
            "password_issuers": credentials.issuers_of(self.object, Issuance.Kind.PASSWORD),
            "identity_issuers": credentials.issuers_of(self.object, Issuance.Kind.SINGLE_SIGN_ON),
            "tokens": live_tokens().filter(user=self.object),
        }


class _UserAction(ActionPage):
    roles = [Role.ADMIN]
    queryset = USERS
    parent = ("Users", "users")


class AddUser(_UserAction):
    title = "Add a user"
    button = "Add user"
    done = "Added {result}."
    form_class = forms.NewUserForm

    def perform(self, data: dict[str, Any]) -> User:
        return operations.add_user(**data, by=self.user)


class EditUser(_UserAction):
    title = "Edit {object}"
    done = "Saved."
    form_class = forms.UserForm

    def get_initial(self) -> dict[str, Any]:
        user = self.object
        return {
            "full_name": user.full_name,
            "email": user.email,
            "roles": user.roles,
            "version": version_of(user),
        }

    def perform(self, data: dict[str, Any]) -> User:
        return operations.edit_user(self.object, **data, by=self.user)


class SetPassword(_UserAction):
    title = "Set a password for {object}"
    intro = "They are signed out everywhere. Ask them to change it once they are back in."
    button = "Set password"
    done = "The password is set."
    form_class = forms.PasswordForm

    def perform(self, data: dict[str, Any]) -> User:
        return operations.set_password(self.object, **data, by=self.user)


class RemoveSecondFactor(_UserAction):
    title = "Remove {object}'s authenticator app"
    intro = "For a lost device. Their password alone will sign them in until they set up another."
    button = "Remove authenticator"
    danger = True
    done = "The authenticator app and its recovery codes are removed."

    def perform(self, data: dict[str, Any]) -> User:
        return operations.remove_second_factor(self.object, by=self.user)


class LinkIdentity(_UserAction):
    title = "Link an identity to {object}"
    intro = "Whoever has this identity at your provider can then sign in as this user."
    button = "Link identity"
    done = "{object} can now use single sign-on."
    form_class = forms.IdentityForm

    def perform(self, data: dict[str, Any]) -> User:
        return operations.link_identity(self.object, **data, by=self.user)


class UnlinkIdentity(_UserAction):
    title = "Unlink {object}'s identity"
    intro = (
        "The sessions that it opened end at once. If your provider verifies their email address, "
        "their next sign-in links it again: change the address or deactivate them to stop that."
    )
    button = "Unlink identity"
    danger = True
    done = "The identity is unlinked."

    def perform(self, data: dict[str, Any]) -> User:
        return operations.unlink_identity(self.object, by=self.user)


class DeactivateUser(_UserAction):
    title = "Deactivate {object}"
    intro = (
        "They are signed out at once, their password is removed and their tokens are revoked. "
        "Their name stays on everything that they did."
    )
    button = "Deactivate"
    danger = True
    done = "{object} is deactivated."

    def perform(self, data: dict[str, Any]) -> User:
        return operations.deactivate_user(self.object, by=self.user)


class ReactivateUser(_UserAction):
    title = "Reactivate {object}"
    button = "Reactivate"
    done = "{object} is active again, and needs a new password or token."

    def perform(self, data: dict[str, Any]) -> User:
        return operations.reactivate_user(self.object, by=self.user)


class TokenList(ListPage):
    title = "Tokens"
    intro = "Programs call the REST API with these."
    queryset = TOKENS
    table_class = lists.TokenTable
    filterset_class = lists.TokenFilters
    actions = ["token-issue"]
    bulk_actions = ["tokens-revoke"]
    empty = "Issue a token to let a program use the REST API."


class IssueToken(FormPage):
    title = "Issue a token"
    button = "Issue token"
    roles = [Role.ADMIN]
    parent = ("Tokens", "tokens")
    form_class = forms.TokenForm

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> tuple[Token, str] | None:
        """Issue the token, or return None if this very form has issued one already."""
        if form_id := data.pop("form_id", None):
            _, is_new = IdempotencyKey.objects.get_or_create(user=self.user, key=f"form:{form_id}")
            if not is_new:
                return None
        return operations.issue_token(**data, by=self.user)

    def succeed(self, result: tuple[Token, str] | None) -> HttpResponse:
        """Show the secret directly, as a redirect would have to store it somewhere."""
        if result is None:
            text = "That token was issued already. If it is lost, revoke it and issue another."
            messages.warning(self.request, text)
            return redirect("tokens")
        context = self.get_context_data(title="Token issued", token=result[0], secret=result[1])
        return render(self.request, "accounts/token_issued.html", context)


class RevokeTokens(ActionPage):
    template_name = "accounts/tokens_revoke.html"
    title = "Revoke"
    intro = "Programs that use these tokens are refused from then on. It can't be undone."
    button = "Revoke"
    danger = True
    done = "Revoked."
    roles = [Role.ADMIN]
    parent = ("Tokens", "tokens")

    def facts(self) -> dict[str, Any]:
        return {"tokens": live_tokens().filter(pk__in=selected_ids(self.request))}

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> None:
        for token in self.facts()["tokens"]:
            operations.revoke_token(token, by=self.user)
