from typing import Any

from rest_framework import serializers

from larkspur.core.api.fields import InstantField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Made, Serializer, route, started
from larkspur.core.models import Job
from replays import queries
from replays.operations import verification


class VerificationSerializer(Serializer):
    id = serializers.IntegerField(help_text="Also its job's.")
    state = serializers.ChoiceField(Job.State.values)
    started_by = UserField()
    created_at = InstantField()
    revisions = serializers.IntegerField(source="result.revisions", allow_null=True)
    count = serializers.IntegerField(
        source="result.count", allow_null=True, help_text="Of differences; null until it is done."
    )


class VerificationInFull(VerificationSerializer):
    differences = serializers.ListField(
        child=serializers.CharField(),
        source="result.differences",
        allow_null=True,
        help_text=f"The first {verification.MOST_NAMED:,}.",
    )


class Verifications(ListRoute):
    """List the verifications, newest first."""

    roles = verification.MAY_VERIFY
    queryset = queries.VERIFICATIONS
    serializer_class = VerificationSerializer

    @route(answers=Made)
    def post(self) -> Any:
        """Recompute everything that is stored, and name what differs. It changes nothing."""
        job = verification.verify(by=self.user)
        return started(job, job)


class OneVerification(DetailRoute):
    """Show a verification, with each difference as a sentence."""

    queryset = queries.VERIFICATIONS
    serializer_class = VerificationInFull
