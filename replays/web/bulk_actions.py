"""Previewing and signing the manifests that were ticked in the list."""

from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from larkspur.core.engine.wording import counted
from larkspur.core.models import Signature
from larkspur.core.roles import Role
from larkspur.core.signatures import SignedTwice, WrongBoundaries
from larkspur.core.web.actions import ActionPage, FormPage
from larkspur.core.web.lists import selected_ids
from larkspur.core.web.signing import SignatureForm
from replays import queries
from replays.models import Manifest
from replays.operations import in_bulk, manifests, signing
from replays.queries.summaries import PreviewSummary
from replays.web.actions import describe_boundary

State = Manifest.State


class OfSelection(FormPage):
    parent = ("Manifests", "manifests")

    @cached_property
    def manifests(self) -> list[Manifest]:
        """Return the selected manifests, after marking any that have gone stale."""
        if not (ids := selected_ids(self.request)):
            return []
        in_bulk.chosen(ids)
        return list(queries.manifests(queries.MANIFESTS.filter(pk__in=ids)).order_by("id"))

    def report(self, results: list[in_bulk.Result]) -> list[Manifest]:
        """Tell the user of each refusal, and return the manifests that met none."""
        for result in results:
            if result.refusal:
                text = f"Manifest {result.manifest.pk}: {result.refusal.detail}"
                messages.warning(self.request, text)
        return [result.manifest for result in results if not result.refusal]


def _url(name: str, manifests: list[Manifest]) -> str:
    return f"{reverse(name)}?{urlencode([('selected', each.pk) for each in manifests])}"


class PreviewTogether(OfSelection, ActionPage):
    title = "Preview selected"
    intro = "Works out what each would change. Nothing is published until it is signed."
    template_name = "replays/preview_together.html"
    button = "Preview"
    roles = [Role.ANALYST]

    @cached_property
    def previewable(self) -> list[Manifest]:
        return [each for each in self.manifests if each.state in manifests.PREVIEWABLE]

    def facts(self) -> dict[str, Any]:
        others = [each for each in self.manifests if each not in self.previewable]
        return {"previewable": self.previewable, "others": others}

    def perform(self, data: dict[str, Any]) -> list[in_bulk.Result]:
        return in_bulk.preview_manifests(ids=[m.pk for m in self.previewable], by=self.user)

    def succeed(self, result: list[in_bulk.Result]) -> HttpResponse:
        self.report(result)
        return redirect(_url("manifests-sign", self.manifests))


class SignTogether(OfSelection):
    """The form carries each manifest's digest, so that what is signed is what was shown."""

    title = "Sign selected"
    intro = "Each signature holds for the preview shown here, as if it were given on its own page."
    template_name = "replays/sign_together.html"
    button = "Sign them all"
    roles = manifests.MAY_DECIDE

    @cached_property
    def obstacles(self) -> dict[Manifest, str]:
        return {each: why for each in self.manifests if (why := self._obstacle(each))}

    @cached_property
    def signable(self) -> list[Manifest]:
        return [each for each in self.manifests if each not in self.obstacles]

    @cached_property
    def boundaries(self) -> list[str]:
        return sorted({name for each in self.signable for name in each.signable.boundaries})

    def _obstacle(self, manifest: Manifest) -> str:
        if manifest.state != State.AWAITING_SIGNATURES:
            return signing.why_not_signable(manifest).detail
        if manifest.signable.signatures().filter(signer=self.user).exists():
            return SignedTwice.message
        return "" if manifest.signable.roles_open_to(self.user) else "It waits for another role."

    def get_form(self, **kwargs: Any) -> forms.BaseForm:
        roles = [role for role in manifests.MAY_DECIDE if self.user.has_role(role)]
        initial = {
            "role": roles[0] if len(roles) == 1 else None,
            "digest": " ".join(f"{each.pk}:{each.signable.digest}" for each in self.signable),
        }
        boundaries = {name: describe_boundary(name) for name in self.boundaries}
        form = SignatureForm(roles, boundaries, initial=initial, **kwargs)
        form.fields["digest"].widget = forms.HiddenInput()
        form.fields["digest"].help_text = ""
        return form

    def facts(self) -> dict[str, Any]:
        found = [outcome for each in self.signable if (outcome := PreviewSummary.of(each))]
        running = [each for each in self.manifests if each.state == State.PREVIEWING]
        again = [each for each in self.manifests if each.state in manifests.PREVIEWABLE]
        return {
            "outcomes": found,
            "invoice_difference": sum(outcome.preview.invoice_difference for outcome in found),
            "changed_site_days": sum(outcome.preview.changed_site_days for outcome in found),
            "overlapping": queries.sharing_site_days(self.signable),
            "obstacles": self.obstacles.items(),
            "running": running,
            "to_preview": [each.pk for each in again],
        }

    def perform(self, data: dict[str, Any]) -> list[in_bulk.Result]:
        if set(data.get("boundaries", ())) != set(self.boundaries):
            raise WrongBoundaries(crossed=", ".join(self.boundaries))
        digests = dict(pair.partition(":")[::2] for pair in data["digest"].split())
        quoted = [
            in_bulk.Quoted(each.pk, digests[str(each.pk)], each.signable.boundaries)
            for each in self.manifests
            if str(each.pk) in digests
        ]
        return in_bulk.sign_manifests(
            quoted=quoted, role=data["role"], by=self.user, via=Signature.Via.PAGE
        )

    def succeed(self, result: list[in_bulk.Result]) -> HttpResponse:
        published = [each.manifest for each in result if each.manifest.state == State.PUBLISHED]
        decided = [each for each in result if not self._was_brought_in(each, published)]
        if signed := self.report(decided):
            waiting = len(signed) - sum(each in published for each in signed)
            text = f"You have signed {counted(len(signed), 'manifest')}."
            still = f"{waiting:,} still {'needs' if waiting == 1 else 'need'} another signature."
            messages.success(self.request, f"{text} {still if waiting else 'All are published.'}")
        refused = [each.manifest for each in decided if each.refusal]
        return redirect(_url("manifests-sign", refused) if refused else self.get_back_url())

    def _was_brought_in(self, result: in_bulk.Result, published: list[Manifest]) -> bool:
        """Say so, and return true, if a draft went stale because another brought in its change."""
        draft = result.manifest
        for other in published if draft.state == State.STALE else ():
            if other.preview and draft.drafted_for_id in other.preview.brought_in:
                text = (
                    f"Manifest {other.pk} already brought in the change of {draft}. That draft is "
                    "cancelled by itself, unless it has other days left to change."
                )
                messages.info(self.request, text)
                return True
        return False
