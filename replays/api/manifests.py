"""Writing, reading, signing and cancelling manifests."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from larkspur.core.api.fields import DayField, InstantField, MoneyField, ReasonField, UserField
from larkspur.core.api.routes import (
    DetailRoute,
    ListRoute,
    Made,
    Reason,
    Route,
    Serializer,
    route,
    started,
)
from larkspur.core.api.signatures import NewSignature, SignatureSerializer
from larkspur.core.models import Signature
from larkspur.core.roles import Role
from replays import queries, refusals
from replays.models import Manifest
from replays.operations import in_bulk, manifests, signing
from replays.queries import undoing
from replays.web.filters import ManifestFilters

HORIZON = {"oneOf": [{"type": "integer"}, {"type": "string"}]}
# Leaving one of these out has a refusal of its own, which the operation raises.
_LEFT_TO_THE_OPERATION: dict[str, Any] = {"default": "", "allow_blank": True, "allow_null": True}


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=64), **options)


def _id() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**63 - 1)


@extend_schema_field(HORIZON)
class KnowledgeHorizonField(serializers.CharField):
    def to_representation(self, value: str) -> Any:
        return int(value) if value.isdecimal() else value


class NewComparison(Serializer):
    knowledge_horizon = KnowledgeHorizonField(
        max_length=64,
        help_text="Required: `as_rated`, an assertion's number, or an instant.",
        **_LEFT_TO_THE_OPERATION,
    )
    first_day = DayField()
    last_day = DayField()
    reason = ReasonField(help_text="Required.", **_LEFT_TO_THE_OPERATION)
    subjects = _texts(required=False, help_text="`calendars`, `plans`, `contracts`; default all.")
    deliveries = serializers.ListField(child=_id(), required=False)
    sites = _texts(required=False)
    meter_points = _texts(required=False)
    reestimate = serializers.BooleanField(
        default=False, help_text="Make the estimates in scope again."
    )

    def validate_reason(self, reason: str | None) -> str:
        return reason or ""


class NewManifest(NewComparison):
    mode = serializers.CharField(
        help_text="Required: `REPRODUCE` or `RESTATE`.", **_LEFT_TO_THE_OPERATION
    )


class NewManifestSignature(NewSignature):
    boundaries = _texts(default=list, help_text="Exactly the manifest's `boundaries`.")


class ManifestRefusal(Serializer):
    code = serializers.CharField(source="state_code")
    detail = serializers.CharField(source="state_detail")


def _found(field: Any, name: str, **options: Any) -> Any:
    """Return a field for one of a preview's results, which is null until the preview finishes."""
    return field(source=f"finished_preview.{name}", allow_null=True, **options)


class ManifestScope(Serializer):
    sites = _found(serializers.IntegerField, "sites")
    meter_points = _found(serializers.IntegerField, "meter_points")
    added_meter_points = serializers.SerializerMethodField()

    def get_added_meter_points(self, manifest: Manifest) -> int | None:
        preview = manifest.finished_preview
        return len(preview.added_meter_points) if preview else None


class ManifestSerializer(Serializer):
    id = serializers.IntegerField()
    mode = serializers.ChoiceField(Manifest.Mode.values)
    knowledge_horizon = KnowledgeHorizonField()
    horizon = serializers.IntegerField(allow_null=True, help_text="Null for `as_rated`.")
    first_day = DayField()
    last_day = DayField()
    reason = serializers.CharField()
    subjects = _texts()
    deliveries = serializers.ListField(child=serializers.IntegerField())
    sites = _texts()
    meter_points = _texts()
    reestimate = serializers.BooleanField()
    author = UserField()
    created_at = InstantField()
    drafted_for = serializers.IntegerField(source="drafted_for_id", allow_null=True)
    alternative = serializers.IntegerField(source="alternative_id", allow_null=True)
    authorisation = serializers.IntegerField(
        source="authorised_by.pk",
        allow_null=True,
        help_text="The standing authorisation that publishes it, in place of signatures.",
    )
    not_covered = serializers.CharField(help_text="Why a standing authorisation did not.")
    state = serializers.ChoiceField(Manifest.State.values)
    state_detail = serializers.CharField(help_text="Why it is refused, stale or cancelled.")
    refusal = serializers.SerializerMethodField()
    job = serializers.IntegerField(source="preview.job_id", allow_null=True)
    digest = _found(serializers.CharField, "digest")
    boundaries = _texts(source="signable.boundaries")
    scope = ManifestScope(source="*")
    changed_site_days = _found(serializers.IntegerField, "changed_site_days")
    released_half_hours = _found(serializers.IntegerField, "released_half_hours")
    left_parked_half_hours = _found(serializers.IntegerField, "left_parked_half_hours")
    outdated_estimates = _found(
        serializers.IntegerField,
        "outdated_estimates",
        help_text="Meter point days estimated from reads that it changes. See `reestimate/`.",
    )
    invoice_difference = _found(MoneyField, "invoice_difference")
    crossing_up = _texts(source="finished_preview.crossing_up", default=list)
    crossing_down = _texts(source="finished_preview.crossing_down", default=list)
    signatures = serializers.SerializerMethodField()
    snapshot = serializers.IntegerField(source="snapshot_id", allow_null=True)

    @extend_schema_field(ManifestRefusal(allow_null=True))
    def get_refusal(self, manifest: Manifest) -> Any:
        return ManifestRefusal(manifest).data if manifest.state == Manifest.State.REFUSED else None

    @extend_schema_field(SignatureSerializer(many=True))
    def get_signatures(self, manifest: Any) -> Any:
        signed = manifest.signed if hasattr(manifest, "signed") else manifest.signable.signatures()
        return SignatureSerializer(signed, many=True).data


class Compared(Serializer):
    reproduce = Made()
    restate = Made()


class ManifestsToPreview(Serializer):
    manifests = serializers.ListField(child=_id(), max_length=in_bulk.MOST_AT_ONCE)


class QuotedManifest(Serializer):
    id = _id()
    digest = serializers.CharField(max_length=200)
    boundaries = _texts(default=list, help_text="Exactly the manifest's `boundaries`.")


class ManifestsToSign(Serializer):
    role = serializers.CharField(max_length=32, help_text="`analyst` or `billing_lead`.")
    manifests = serializers.ListField(child=QuotedManifest(), max_length=in_bulk.MOST_AT_ONCE)


class ResultRefusal(Serializer):
    code = serializers.CharField()
    detail = serializers.CharField()


class ManifestResult(Serializer):
    id = serializers.IntegerField(source="manifest.pk")
    state = serializers.ChoiceField(Manifest.State.values, source="manifest.state")
    job = serializers.IntegerField(source="manifest.preview.job_id", allow_null=True)
    refusal = ResultRefusal(allow_null=True, help_text="Why this one was left as it is.")


class ManifestResults(Serializer):
    results = ManifestResult(many=True)


class ManifestUndo(Serializer):
    knowledge_horizon = serializers.IntegerField(source="undo.horizon")
    subjects = _texts(source="undo.subjects")
    first_day = DayField(source="manifest.first_day")
    last_day = DayField(source="manifest.last_day")
    sites = _texts()
    exact = serializers.BooleanField(
        source="undo.is_exact", help_text="False if the days had horizons that disagree."
    )


def _previewing(manifest: Manifest) -> Any:
    return started(manifest.preview.job if manifest.preview else None, manifest)


class ManifestRoute(Route):
    queryset = queries.MANIFESTS

    def get_object(self) -> Manifest:
        return queries.manifest(self.kwargs["pk"])


class ManifestListRoute(ListRoute):
    queryset = queries.MANIFESTS
    serializer_class, filterset_class = ManifestSerializer, ManifestFilters

    def enrich(self, records: list[Any]) -> None:
        signatures = queries.signatures_of(records)
        for manifest in records:
            manifest.signed = signatures[manifest.pk]


class Manifests(ManifestListRoute):
    """List the manifests, newest first."""

    roles = [Role.ANALYST]

    def get_queryset(self) -> Any:
        return self.queryset if getattr(self, "swagger_fake_view", False) else queries.manifests()

    @route(takes=NewManifest, answers=Made)
    def post(self, data: dict[str, Any]) -> Any:
        """Write a manifest and start its preview. Nothing changes until it is signed."""
        return _previewing(manifests.write_manifest(**data, by=self.user))


class CompareModes(Route):
    """Preview one scope twice: REPRODUCE as rated, and RESTATE to the horizon."""

    roles = [Role.ANALYST]

    @route(takes=NewComparison, answers=Compared, status=202)
    def post(self, data: dict[str, Any]) -> Any:
        reproduce, restate = manifests.compare_modes(**data, by=self.user)
        return {"reproduce": _previewing(reproduce), "restate": _previewing(restate)}


class OneManifest(ManifestRoute, DetailRoute):
    """Show what a manifest asked for, and what its preview found."""

    serializer_class = ManifestSerializer


class PreviewManifest(ManifestRoute):
    """Preview a draft, stale or refused manifest. Earlier signatures no longer count."""

    roles = [Role.ANALYST]

    @route(answers=Made)
    def post(self, pk: int) -> Any:
        return _previewing(manifests.preview_manifest(manifest=self.object, by=self.user))


class EstimateAgain(ManifestRoute):
    """Write the manifest that remakes its outdated estimates. It replaces an undecided one."""

    roles = [Role.ANALYST]

    @route(answers=Made)
    def post(self, pk: int) -> Any:
        return _previewing(manifests.estimate_again(manifest=self.object, by=self.user))


class CancelManifest(ManifestRoute):
    """Cancel a manifest. For a draft, this declines its assertion on the closed days."""

    roles = manifests.MAY_DECIDE

    @route(takes=Reason, answers=ManifestSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Manifest:
        return manifests.cancel_manifest(manifest=self.object, **data, by=self.user)


class ChooseManifest(ManifestRoute):
    """Keep this one of a compared pair, and cancel its `alternative`."""

    roles = manifests.MAY_DECIDE

    @route(answers=ManifestSerializer)
    def post(self, pk: int) -> Manifest:
        manifests.choose(manifest=self.object, by=self.user)
        return self.get_object()


class SignManifest(ManifestRoute):
    """Sign a manifest. The last signature publishes it."""

    roles = manifests.MAY_DECIDE

    @route(takes=NewManifestSignature, answers=ManifestSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Manifest:
        via = Signature.Via.TOKEN
        return signing.sign_manifest(manifest=self.object, **data, by=self.user, via=via)


class PreviewManifests(Route):
    """Preview several manifests. One that can't be previewed has a `refusal`."""

    roles = [Role.ANALYST]

    @route(takes=ManifestsToPreview, answers=ManifestResults, status=202)
    def post(self, data: dict[str, Any]) -> Any:
        return {"results": in_bulk.preview_manifests(ids=data["manifests"], by=self.user)}


class SignManifests(Route):
    """Sign several manifests, oldest first. One that can't be signed has a `refusal`."""

    roles = manifests.MAY_DECIDE
    operation_id = "manifests_sign_several"

    @route(takes=ManifestsToSign, answers=ManifestResults)
    def post(self, data: dict[str, Any]) -> Any:
        quoted = [in_bulk.Quoted(**each) for each in data["manifests"]]
        results = in_bulk.sign_manifests(
            quoted=quoted, role=data["role"], by=self.user, via=Signature.Via.TOKEN
        )
        return {"results": results}


class UndoOfManifest(ManifestRoute):
    """Show what a RESTATE must ask for in order to undo this one. Released reads stay."""

    @route(answers=ManifestUndo)
    def get(self, pk: int) -> Any:
        if not (undo := undoing.undo_of(self.object)):
            raise refusals.NothingToUndo
        return {"manifest": self.object, "undo": undo, "sites": undoing.changed_sites(self.object)}
