"""The page on which something is signed."""

from functools import cached_property
from typing import Any

from django import forms

from larkspur.core.accounts.queries import require_second_factor
from larkspur.core.models import Signature, User
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role, require_role
from larkspur.core.signatures import Signable, SignedTwice
from larkspur.core.web.actions import FormPage


class SignatureForm(forms.Form):
    """No boundary is ever ticked beforehand: the signer names each one."""

    role = forms.ChoiceField(label="Sign as", widget=forms.RadioSelect)
    boundaries = forms.MultipleChoiceField(
        label="Name each boundary that you agree to cross",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    digest = forms.CharField(
        label="Fingerprint",
        widget=forms.Textarea({"readonly": True, "rows": 3, "class": "font-monospace"}),
        help_text="It identifies what you have read. Your signature counts only for that.",
    )

    def __init__(self, roles: list[Role], boundaries: dict[str, str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        fields: dict[str, Any] = self.fields
        fields["role"].choices = [(role.value, role.label) for role in roles]
        fields["boundaries"].choices = list(boundaries.items())
        if not boundaries:
            del fields["boundaries"]


class SignPage(FormPage):
    """`self.object` has a `signable`. `perform` gets `role`, `digest`, `via` and any `boundaries`.

    Link to it with `?digest=`, so that what is signed is what was read.
    """

    template_name = "kit/sign_page.html"
    title = "Sign {object}"
    button = "Sign"
    done = "You have signed {object}."
    form_class = SignatureForm

    @cached_property
    def signable(self) -> Signable:
        signable: Signable = self.object.signable
        return signable

    def describe_boundary(self, name: str) -> str:
        return name

    def require_signable(self) -> None:
        """Raise the refusal that a signature would meet whoever gave it."""

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        signable = self.signable
        roles = signable.roles_open_to(self.user) or list(signable.roles)
        initial = {
            "role": roles[0] if len(roles) == 1 else None,
            "digest": self.request.GET.get("digest", signable.digest),
        }
        boundaries = {name: self.describe_boundary(name) for name in signable.boundaries}
        form = SignatureForm(roles, boundaries, initial=initial, **kwargs)
        if form.is_bound and form.is_valid():
            form.cleaned_data["via"] = Signature.Via.PAGE
        return form

    def facts(self) -> dict[str, Any]:
        return {"signable": self.signable, "obstacle": self._obstacle(self.user)}

    def _obstacle(self, user: User) -> str:
        """Return what would refuse this person's signature, said before they fill anything in."""
        try:
            self.require_signable()
            if self.signable.signatures().filter(signer=user).exists():
                raise SignedTwice
            require_role(user, *self.signable.missing_roles() or self.signable.roles)
            require_second_factor(user)
            self.signable.require_separate_admins(user)
        except Refusal as refusal:
            return refusal.detail
        return ""
