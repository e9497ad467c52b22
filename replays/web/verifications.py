from typing import Any

from django.urls import reverse

from larkspur.core.models import Job
from larkspur.core.web.actions import ActionPage
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Page
from replays import queries
from replays.operations import verification
from replays.web.tables import VerificationTable

_WHAT = (
    "Recomputes every site-day from kept reads and reference history, and names any that differ."
)


class VerificationList(ListPage):
    title = "Verifications"
    intro = _WHAT
    queryset = queries.VERIFICATIONS
    table_class = VerificationTable
    actions = ["verification-start"]
    empty = "Start one here, or run “larkspur verify” on the server."


class StartVerification(ActionPage):
    title = "Verify what is stored"
    intro = f"{_WHAT} It changes nothing, and work goes on meanwhile."
    parent = ("Verifications", "verifications")
    button = "Start"
    roles = verification.MAY_VERIFY

    def perform(self, data: dict[str, Any]) -> Job:
        return verification.verify(by=self.user)

    def get_success_url(self, result: Job) -> str:
        return reverse("verification", args=[result.pk])


class VerificationPage(Page):
    title = "Verification {object.pk}"
    template_name = "replays/verification.html"
    parent = ("Verifications", "verifications")
    queryset = queries.VERIFICATIONS
