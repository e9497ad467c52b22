from typing import Any

from rest_framework import serializers

from billing.notices import operations, queries
from billing.notices.api.notices import ChosenNotices, NoticeSerializer
from billing.notices.models import NoticeError, Retraction
from billing.notices.operations.retractions import MAY_CANCEL
from billing.notices.web.filters import ErrorFilters, RetractionFilters
from larkspur.core.api.fields import DayField, InstantField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Reason, Route, Serializer, route
from larkspur.core.api.signatures import NewSignature, SignatureSerializer
from larkspur.core.documents import PDF
from larkspur.core.models import Signature
from larkspur.core.roles import Role
from larkspur.core.web.downloads import download

RETRACTIONS = queries.retractions().prefetch_related("notices")


class NewRetraction(ChosenNotices, Reason):
    pass


class DayOfPosting(Serializer):
    posted_on = DayField(default=None, allow_null=True, help_text="By default, today.")


class RetractionSerializer(Serializer):
    id = serializers.IntegerField()
    notices = serializers.SerializerMethodField()
    state = serializers.ChoiceField(Retraction.State.values)
    digest = serializers.CharField()
    reason = serializers.CharField()
    requested_by = UserField()
    snapshot = serializers.IntegerField(allow_null=True, help_text="If a publication drafted it.")
    created_at = InstantField()
    decided_at = InstantField(allow_null=True)
    cancel_reason = serializers.CharField()
    assertion = serializers.IntegerField(source="assertion_id", allow_null=True)

    def get_notices(self, retraction: Retraction) -> list[int]:
        return sorted(notice.pk for notice in retraction.notices.all())


class SignedRetractionSerializer(RetractionSerializer):
    signatures = SignatureSerializer(source="signable.signatures", many=True)


class NoticeErrorSerializer(Serializer):
    id = serializers.IntegerField()
    notice = NoticeSerializer()
    retraction = serializers.IntegerField(source="retraction_id")
    reason = serializers.CharField(source="retraction.reason")
    entered_on = DayField()
    took_effect = serializers.BooleanField()
    channel = serializers.CharField(help_text="`mail` or `letter`.")
    told_at = InstantField(allow_null=True)


class Retractions(ListRoute):
    """Newest first. Each needs the signatures of an analyst and a billing lead."""

    roles = [Role.BILLING_OPS]
    queryset = RETRACTIONS
    serializer_class, filterset_class = RetractionSerializer, RetractionFilters

    @route(takes=NewRetraction, answers=SignedRetractionSerializer, status=201)
    def post(self, data: dict[str, Any]) -> Retraction:
        return operations.request_retraction(
            notice_ids=data["notices"], reason=data["reason"], by=self.user
        )


class RetractionDetail(DetailRoute):
    """A retraction and its signatures."""

    queryset = RETRACTIONS
    serializer_class = SignedRetractionSerializer


class Sign(Route):
    """The last signature retracts the notices, and removes their contracts."""

    roles = Retraction.SIGNERS
    queryset = queries.retractions()

    @route(takes=NewSignature, answers=SignedRetractionSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Retraction:
        return operations.sign_retraction(
            retraction=self.object, **data, by=self.user, via=Signature.Via.TOKEN
        )


class Cancel(Route):
    """Leaves the notices standing."""

    roles = MAY_CANCEL
    queryset = queries.retractions()

    @route(takes=Reason, answers=SignedRetractionSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Retraction:
        return operations.cancel_retraction(retraction=self.object, **data, by=self.user)


class Errors(ListRoute):
    """The register of notice errors, newest first."""

    queryset = queries.errors()
    serializer_class, filterset_class = NoticeErrorSerializer, ErrorFilters


class ErrorPdf(Route):
    """The written retraction."""

    queryset = queries.errors()

    @route(answers=PDF)
    def get(self, pk: int) -> Any:
        name, content, media_type = operations.print_retraction(error=self.object, by=self.user)
        return download(content, name, media_type)


class MarkErrorPosted(Route):
    """Records the written retraction as posted."""

    roles = [Role.BILLING_OPS]
    queryset = queries.errors()

    @route(takes=DayOfPosting, answers=NoticeErrorSerializer)
    def post(self, pk: int, data: dict[str, Any] | None = None) -> NoticeError:
        return operations.mark_retraction_posted(error=self.object, **data or {}, by=self.user)
