"""Writing a manifest, and deciding on it."""

from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.urls import reverse

from larkspur.core.roles import Role
from larkspur.core.web.actions import ActionPage, FormPage, ReasonPage
from larkspur.core.web.signing import SignPage
from replays import queries, refusals
from replays.models import Manifest
from replays.operations import manifests, signing
from replays.queries import summaries, undoing
from replays.web.forms import BOTH, OTHER, ManifestForm
from replays.web.manifests import OfManifest

_NEVER_FILLED_IN = ("mode", "knowledge_horizon", "other_horizon")


class AddManifest(FormPage):
    """`?deliveries=` fills in their parked days, and `?like=` another manifest's scope.

    `?undo=` fills in all that it takes to undo a published manifest, mode and horizon included.
    """

    title = "Write a manifest"
    intro = "The only way to change closed days. Nothing changes until its preview is signed."
    template_name = "replays/manifest_form.html"
    parent = ("Manifests", "manifests")
    roles = [Role.ANALYST]
    form_class = ManifestForm
    button = "Preview"

    @cached_property
    def like(self) -> Manifest | None:
        ids = _ids(self.request.GET.getlist("like"))
        return queries.manifest(ids[0]) if ids else None

    @cached_property
    def undone(self) -> tuple[Manifest, undoing.Undo] | None:
        if not (ids := _ids(self.request.GET.getlist("undo"))):
            return None
        manifest = queries.manifest(ids[0])
        if not (undo := undoing.undo_of(manifest)):
            raise refusals.NothingToUndo
        return manifest, undo

    @cached_property
    def named(self) -> list[int]:
        return self.like.deliveries if self.like else _ids(self.request.GET.getlist("deliveries"))

    @cached_property
    def deliveries(self) -> list[Any]:
        return queries.releasable(self.named)

    def get_initial(self) -> dict[str, Any]:
        if self.undone:
            return _undoing(*self.undone)
        linked = {k: v for k, v in super().get_initial().items() if k not in _NEVER_FILLED_IN}
        filled = _scope_of(self.like) if self.like else _backfill_of(self._chosen())
        return filled | linked | {"deliveries": self.named}

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        return ManifestForm(self.deliveries, initial=self.get_initial(), **kwargs)

    def facts(self) -> dict[str, Any]:
        undone, undo = self.undone or (None, None)
        unsigned = [each for each in self._chosen() if not each.is_signed_off]
        return {"unsigned": unsigned, "undone": undone, "undo": undo}

    def perform(self, data: dict[str, Any]) -> Manifest:
        if data["mode"] != BOTH:
            return manifests.write_manifest(**data, by=self.user)
        details = {name: value for name, value in data.items() if name != "mode"}
        return manifests.compare_modes(**details, by=self.user)[0]

    def get_success_url(self, result: Manifest) -> str:
        return reverse(
            "manifest-compare" if result.alternative_id else "manifest", args=[result.pk]
        )

    def _chosen(self) -> list[Any]:
        return [delivery for delivery in self.deliveries if delivery.pk in self.named]


def _ids(given: list[str]) -> list[int]:
    texts = [text for each in given for text in each.split(",") if text]
    if not all(text.isdecimal() and len(text) < 19 for text in texts):
        raise BadRequest("That is not a list of ids.")
    return [int(text) for text in texts]


def _backfill_of(deliveries: list[Any]) -> dict[str, Any]:
    parked = [each.still_parked for each in deliveries if each.still_parked]
    if not parked:
        return {}
    names = ", ".join(f"{each} from {each.source}" for each in deliveries)
    return {
        "first_day": min(each["first_day"] for each in parked),
        "last_day": max(each["last_day"] for each in parked),
        "reason": f"Release the parked reads of {names}.",
    }


def _scope_of(manifest: Manifest) -> dict[str, Any]:
    same = {
        name: getattr(manifest, name)
        for name in ("first_day", "last_day", "subjects", "reestimate", "reason")
    }
    return same | {name: "\n".join(getattr(manifest, name)) for name in ("sites", "meter_points")}


def _undoing(manifest: Manifest, undo: undoing.Undo) -> dict[str, Any]:
    return {
        "mode": Manifest.Mode.RESTATE,
        "knowledge_horizon": OTHER,
        "other_horizon": str(undo.horizon),
        "subjects": undo.subjects,
        "first_day": manifest.first_day,
        "last_day": manifest.last_day,
        "sites": "\n".join(undoing.changed_sites(manifest)),
        "reason": f"Undo {manifest}, back to assertion {undo.horizon}.",
    }


class PreviewManifest(OfManifest, ActionPage):
    title = "Preview {object}"
    intro = "Works out what it would change. Signatures on an earlier preview no longer count."
    button = "Preview"
    roles = [Role.ANALYST]

    def perform(self, data: dict[str, Any]) -> Manifest:
        return manifests.preview_manifest(manifest=self.object, by=self.user)


class EstimateAgain(OfManifest, ActionPage):
    title = "Estimate again after {object}"
    intro = "Previews a manifest that also remakes the estimates based on the reads that change."
    button = "Estimate again"
    roles = [Role.ANALYST]

    def perform(self, data: dict[str, Any]) -> Manifest:
        return manifests.estimate_again(manifest=self.object, by=self.user)


class CancelManifest(OfManifest, ReasonPage):
    title = "Cancel {object}"
    template_name = "replays/cancel.html"
    button = "Cancel the manifest"
    done = "Cancelled {object}. No figure has changed."
    danger = True
    roles = manifests.MAY_DECIDE

    def perform(self, data: dict[str, Any]) -> Manifest:
        return manifests.cancel_manifest(manifest=self.object, **data, by=self.user)


class ChooseManifest(OfManifest, ActionPage):
    title = "Choose {object}"
    intro = "Its alternative is cancelled. Nothing is published until this one is signed."
    button = "Choose"
    done = "You chose {object.mode}, and the other manifest is cancelled."
    roles = manifests.MAY_DECIDE

    def perform(self, data: dict[str, Any]) -> Manifest:
        return manifests.choose(manifest=self.object, by=self.user)


def describe_boundary(name: str) -> str:
    boundary = summaries.crossed(name)
    return f"{name}, owned by the {boundary.owner.lower()}. {boundary.cost}."


class SignManifest(OfManifest, SignPage):
    template_name = "replays/sign.html"
    roles = manifests.MAY_DECIDE

    def require_signable(self) -> None:
        if self.object.state != Manifest.State.AWAITING_SIGNATURES:
            raise signing.why_not_signable(self.object)

    def describe_boundary(self, name: str) -> str:
        return describe_boundary(name)

    def facts(self) -> dict[str, Any]:
        is_last = len(self.signable.missing_roles()) == 1
        return super().facts() | {
            "outcome": summaries.PreviewSummary.of(self.object),
            "is_last": is_last,
            "void": self.object.state == Manifest.State.STALE,
            "closed": self.object.state != Manifest.State.AWAITING_SIGNATURES,
        }

    def perform(self, data: dict[str, Any]) -> Manifest:
        quoted: dict[str, Any] = {"boundaries": [], **data}
        return signing.sign_manifest(manifest=self.object, **quoted, by=self.user)
