"""The pages of standing authorisations."""

from typing import Any

from django import forms

from billing.metering.models import Source
from larkspur.core.web import tables
from larkspur.core.web.actions import FormPage, ReasonPage
from larkspur.core.web.forms import ReasonField
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page
from larkspur.core.web.signing import SignPage
from replays.models import StandingAuthorisation
from replays.operations import authorisations as operations_authorisations
from replays.queries import authorisations
from replays.web.filters import AuthorisationFilters, ManifestFilters
from replays.web.tables import ManifestTable

PARENT = ("Standing authorisations", "authorisations")
ROWS_SHOWN = 10


class AuthorisationTable(tables.Table):
    id = tables.Column("Number", linkify=True)
    state = tables.StateColumn()
    covers = tables.TextColumn(order_by=("kind", "source__code"))
    reason = tables.TextColumn(orderable=False)
    published_manifests = tables.NumberColumn("Manifests published")
    last_published_at = tables.InstantColumn("Last published")

    def render_id(self, value: int) -> str:
        return f"Authorisation\N{NO-BREAK SPACE}{value}"

    def value_id(self, value: int) -> int:
        return value

    def render_covers(self, value: str) -> str:
        return value[0].upper() + value[1:]


class PublishedTable(ManifestTable):
    released = tables.NumberColumn("Half-hours released", accessor="preview__released_half_hours")
    published_at = tables.InstantColumn("Published", accessor="snapshot__published_at")

    class Meta:
        exclude = ("state", "mode", "money", "crosses", "author")


class AuthorisationForm(forms.Form):
    kind = forms.ChoiceField(
        label="What it covers", choices=StandingAuthorisation.Kind.choices, widget=forms.RadioSelect
    )
    source = forms.ModelChoiceField(
        Source.objects.order_by("code"),
        to_field_name="code",
        required=False,
        help_text="For late reads only.",
    )
    max_age_days = forms.IntegerField(
        label="Greatest age, in days",
        help_text="With 7, it may change yesterday and the six days before it.",
    )
    stands_in_for_sign_off = forms.BooleanField(
        label="Release late reads without the metering agent's sign-off",
        required=False,
        help_text="Otherwise each delivery waits until its sign-off is recorded.",
    )
    reason = ReasonField()


class AuthorisationList(ListPage):
    title = "Standing authorisations"
    intro = "Routine corrections to closed days, signed for once and then published automatically."
    queryset = authorisations.authorisations()
    table_class, filterset_class = AuthorisationTable, AuthorisationFilters
    actions = ["authorisation-add"]
    empty = (
        "Every correction to a closed day needs its own signatures. Propose an authorisation for "
        "a source's late reads, or for backdated moves and changes of plan."
    )


class OfAuthorisation(Page):
    parent = PARENT
    queryset = authorisations.authorisations()


class AuthorisationPage(OfAuthorisation):
    title = "Standing authorisation {object.pk}"
    template_name = "replays/authorisation.html"

    def facts(self) -> dict[str, Any]:
        published = list(authorisations.published_under(self.object)[:ROWS_SHOWN])
        return {
            "may_sign": self.object.signable.roles_open_to(self.user),
            "published": published and PublishedTable(published, orderable=False),
            "left_to_people": authorisations.left_to_people(self.object)[:ROWS_SHOWN],
        }


class PublishedList(OfAuthorisation, ListPage):
    title = "Published under {object}"
    table_class, filterset_class = PublishedTable, ManifestFilters
    empty = "It has published nothing."

    def get_object(self) -> Any:
        return Page.get_object(self)

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [*super().get_breadcrumbs(), (str(self.object), self.object.get_absolute_url())]

    def get_queryset(self) -> Any:
        return authorisations.published_under(self.object)


class ProposeAuthorisation(FormPage):
    title = "Propose a standing authorisation"
    intro = "It covers nothing until an analyst and a billing lead have signed it."
    parent = PARENT
    roles = operations_authorisations.SIGNERS
    form_class = AuthorisationForm
    button = "Propose"

    def perform(self, data: dict[str, Any]) -> StandingAuthorisation:
        return operations_authorisations.propose_authorisation(**data, by=self.user)


class SignAuthorisation(OfAuthorisation, SignPage):
    template_name = "replays/authorisation_sign.html"
    roles = operations_authorisations.SIGNERS

    def require_signable(self) -> None:
        operations_authorisations.require_signable(self.object)

    def perform(self, data: dict[str, Any]) -> StandingAuthorisation:
        return operations_authorisations.sign_authorisation(
            authorisation=self.object, **data, by=self.user
        )


class RevokeAuthorisation(OfAuthorisation, ReasonPage):
    title = "Revoke {object}"
    intro = "What it has published stays. From now on, those manifests need signatures again."
    button = "Revoke"
    done = "Revoked {object}."
    danger = True
    roles = operations_authorisations.SIGNERS

    def perform(self, data: dict[str, Any]) -> StandingAuthorisation:
        return operations_authorisations.revoke_authorisation(
            authorisation=self.object, **data, by=self.user
        )
