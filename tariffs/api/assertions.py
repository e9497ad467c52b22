"""The routes that list, show and revert assertions."""

from typing import Any

from rest_framework import serializers

from larkspur.core.api.fields import InstantField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Serializer, route
from larkspur.core.roles import Role
from tariffs import operations, queries
from tariffs.api.base import AssertedSerializer, Asserting, AssertingRoute
from tariffs.models import Assertion
from tariffs.queries import effects, history
from tariffs.web.filters import AssertionFilters


class AssertionSerializer(Serializer):
    number = serializers.IntegerField()
    asserted_at = InstantField()
    author = UserField()
    reason = serializers.CharField()
    summary = serializers.CharField()
    reverts = serializers.IntegerField(source="reverts_id", allow_null=True)


class AssertionInFullSerializer(AssertionSerializer):
    changes = serializers.SerializerMethodField()
    notes = serializers.SerializerMethodField()

    def get_notes(self, assertion: Assertion) -> list[str]:
        return effects.notes_on(assertion)

    def get_changes(self, assertion: Assertion) -> list[str]:
        return history.sentences_of(assertion)


class Assertions(ListRoute):
    """List every change to reference data, newest first."""

    queryset = queries.assertions()
    serializer_class, filterset_class = AssertionSerializer, AssertionFilters


class OneAssertion(DetailRoute):
    """Show an assertion, and what it changed in sentences."""

    queryset = queries.assertions()
    serializer_class = AssertionInFullSerializer


class Revert(AssertingRoute):
    """Undo an assertion by a new one. What has been changed again since is kept."""

    roles = [Role.TARIFF, Role.BILLING_OPS]
    queryset = queries.assertions()

    @route(takes=Asserting, answers=AssertedSerializer)
    def post(self, data: dict[str, Any], number: int) -> Any:
        return self.act(operations.revert, data, assertion=self.object)
