from typing import Any
from uuid import uuid4

from allauth.mfa.base.forms import AuthenticateForm, ReauthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms

from larkspur.core.accounts.operations import LONGEST_TOKEN_DAYS, USUAL_TOKEN_DAYS
from larkspur.core.accounts.operations.identities import LONGEST_IDENTITY
from larkspur.core.accounts.queries import USERS
from larkspur.core.roles import Role

DUTIES = {
    Role.TARIFF: "edits calendars and plans",
    Role.ANALYST: "manages reads, closes days, submits to the market, writes and signs manifests",
    Role.BILLING_OPS: "manages sites, customers and contracts, and runs bills and eligibility",
    Role.BILLING_LEAD: "does what billing ops do, and signs restatements and retractions",
    Role.FEED: "a program that posts deliveries, and sees no page",
    Role.AUDITOR: "reads everything and changes nothing",
    Role.ADMIN: "manages users, tokens and the schedule, and signs nothing",
}


def _name() -> forms.Field:
    return forms.CharField(max_length=150, help_text="To sign in with. It can't be changed later.")


def _full_name() -> forms.Field:
    return forms.CharField(max_length=150, required=False, help_text="Shown beside their work.")


def _email() -> forms.Field:
    return forms.EmailField(required=False, help_text="For reminders, and for single sign-on.")


def _roles() -> forms.Field:
    choices = [(role.value, f"{role.label}: {duty}") for role, duty in DUTIES.items()]
    return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple)


def _password(*, required: bool = True, help_text: str = "") -> forms.Field:
    return forms.CharField(
        required=required,
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=f"At least 12 characters. {help_text}",
    )


class NewUserForm(forms.Form):
    name = _name()
    full_name = _full_name()
    email = _email()
    roles = _roles()
    password = _password(required=False, help_text="Leave it out for a feed or single sign-on.")


class UserForm(forms.Form):
    full_name = _full_name()
    email = _email()
    roles = _roles()
    version = forms.CharField(widget=forms.HiddenInput)


class PasswordForm(forms.Form):
    password = _password()


class IdentityForm(forms.Form):
    identity = forms.CharField(
        max_length=LONGEST_IDENTITY,
        help_text="The provider's “sub” claim. The sign-in page shows it to them when they try "
        "single sign-on. Take it only from the person themselves.",
    )


class TokenForm(forms.Form):
    user = forms.ModelChoiceField(
        USERS.filter(is_active=True),
        to_field_name="username",
        empty_label="Choose…",
        help_text="The token acts as this user, with their roles.",
    )
    name = forms.CharField(max_length=100, help_text="What will use it.")
    days = forms.IntegerField(
        label="Days until it expires",
        initial=USUAL_TOKEN_DAYS,
        min_value=1,
        max_value=LONGEST_TOKEN_DAYS,
    )
    form_id = forms.UUIDField(initial=uuid4, required=False, widget=forms.HiddenInput)


class SetupForm(forms.Form):
    code = forms.CharField(
        label="Set-up code", help_text="It is in the link that “larkspur serve” printed."
    )
    name = _name()
    full_name = _full_name()
    email = _email()
    password = _password()


class _SpacedCodeForm(forms.Form):
    """Takes a code as authenticator apps show it: "123 456"."""

    def clean_code(self) -> Any:
        self.cleaned_data["code"] = "".join(self.cleaned_data["code"].split())
        return super().clean_code()  # type: ignore[misc]


class SignInCodeForm(_SpacedCodeForm, AuthenticateForm):
    pass


class ConfirmCodeForm(_SpacedCodeForm, ReauthenticateForm):
    pass


class EnrolCodeForm(_SpacedCodeForm, ActivateTOTPForm):
    pass
