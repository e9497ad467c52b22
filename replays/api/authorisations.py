"""The routes of standing authorisations."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from billing.metering.models import Source
from larkspur.core.api.fields import InstantField, ReasonField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Route, Serializer, route
from larkspur.core.api.signatures import NewSignature, SignatureSerializer
from larkspur.core.models import Signature
from larkspur.core.signatures import signatures_of
from replays.api.manifests import ManifestListRoute
from replays.models import StandingAuthorisation
from replays.operations import authorisations as operations_authorisations
from replays.queries import authorisations
from replays.web.filters import AuthorisationFilters


class NewAuthorisation(Serializer):
    kind = serializers.CharField(max_length=32, help_text="`late_reads` or `contracts`.")
    source = serializers.SlugRelatedField(  # type: ignore[assignment]
        "code", queryset=Source.objects.all(), required=False, help_text="For `late_reads`."
    )
    max_age_days = serializers.IntegerField(help_text="How many days back it may change.")
    stands_in_for_sign_off = serializers.BooleanField(
        default=False, help_text="Release late reads without the metering agent's sign-off."
    )
    reason = ReasonField()


class Revocation(Serializer):
    reason = ReasonField(required=False)


class AuthorisationSerializer(Serializer):
    id = serializers.IntegerField()
    kind = serializers.CharField(help_text="`late_reads` or `contracts`.")
    source = serializers.CharField(source="source.code", allow_null=True)  # type: ignore[assignment]
    max_age_days = serializers.IntegerField()
    stands_in_for_sign_off = serializers.BooleanField()
    reason = serializers.CharField()
    author = UserField()
    created_at = InstantField()
    digest = serializers.CharField()
    state = serializers.CharField(help_text="`awaiting_signatures`, `active` or `revoked`.")
    signatures = serializers.SerializerMethodField()
    activated_at = InstantField(allow_null=True)
    revoked_at = InstantField(allow_null=True)
    revoked_by = serializers.CharField(source="revoked_by.username", allow_null=True)
    revoked_because = serializers.CharField()
    published_manifests = serializers.IntegerField()
    changed_site_days = serializers.IntegerField()
    released_half_hours = serializers.IntegerField()
    last_published_at = InstantField(allow_null=True)

    @extend_schema_field(SignatureSerializer(many=True))
    def get_signatures(self, one: Any) -> Any:
        signed = one.signed if hasattr(one, "signed") else one.signable.signatures()
        return SignatureSerializer(signed, many=True).data


def _with_totals(authorisation: StandingAuthorisation) -> Any:
    return authorisations.authorisations().get(pk=authorisation.pk)


class AuthorisationRoute(Route):
    roles = operations_authorisations.SIGNERS
    queryset = authorisations.authorisations()


class Authorisations(AuthorisationRoute, ListRoute):
    """List the standing authorisations, newest first."""

    serializer_class, filterset_class = AuthorisationSerializer, AuthorisationFilters

    def enrich(self, records: list[Any]) -> None:
        signatures = signatures_of([each.signable for each in records])
        for each in records:
            each.signed = signatures[each.pk]

    @route(takes=NewAuthorisation, answers=AuthorisationSerializer, status=201)
    def post(self, data: dict[str, Any]) -> Any:
        """Propose a standing authorisation. It covers nothing until it is signed."""
        return _with_totals(operations_authorisations.propose_authorisation(**data, by=self.user))


class OneAuthorisation(AuthorisationRoute, DetailRoute):
    """Show an authorisation's terms, its signatures, and the totals of what it has published."""

    serializer_class = AuthorisationSerializer


class PublishedManifests(ManifestListRoute):
    """List the manifests that an authorisation has published, newest first."""

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset
        return authorisations.published_under(
            get_object_or_404(StandingAuthorisation, **self.kwargs)
        )


class SignAuthorisation(AuthorisationRoute):
    """Sign it. The last signature puts it in force, also for what is already waiting."""

    @route(takes=NewSignature, answers=AuthorisationSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        signed = operations_authorisations.sign_authorisation(
            authorisation=self.object, **data, by=self.user, via=Signature.Via.TOKEN
        )
        return _with_totals(signed)


class RevokeAuthorisation(AuthorisationRoute):
    """End it. What it has published stays."""

    @route(takes=Revocation, answers=AuthorisationSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        revoked = operations_authorisations.revoke_authorisation(
            authorisation=self.object, **data, by=self.user
        )
        return _with_totals(revoked)
