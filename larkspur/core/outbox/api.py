from typing import Any

from rest_framework import serializers

from larkspur.core.api.fields import DayField, InstantField, UserField
from larkspur.core.api.routes import (
    DetailRoute,
    ListRoute,
    Route,
    Serializer,
    Started,
    route,
    started,
)
from larkspur.core.documents import PDF
from larkspur.core.outbox import operations
from larkspur.core.outbox.models import LetterBatch, Mail
from larkspur.core.outbox.operations import letters
from larkspur.core.outbox.web import MAILS, MailFilters, eml_download
from larkspur.core.outbox.web.letters import pdf_download
from larkspur.core.roles import Role


class MailSerializer(Serializer):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    to_name = serializers.CharField()
    to_address = serializers.CharField()
    subject = serializers.CharField()
    body = serializers.CharField()
    state = serializers.ChoiceField(Mail.State.values)
    cause = serializers.CharField()
    via = serializers.CharField(help_text="Once accepted: `smtp` or `mailbox`.")
    queued_at = InstantField()
    accepted_at = InstantField(allow_null=True)


class Mails(ListRoute):
    """The outbox, newest first."""

    queryset = MAILS
    serializer_class, filterset_class = MailSerializer, MailFilters


class MailDetail(DetailRoute):
    """An email, with the cause if it has not gone."""

    queryset = MAILS
    serializer_class = MailSerializer


class MailFile(Route):
    """The whole message with its attachments, as a .eml file."""

    queryset = MAILS

    @route(answers="message/rfc822")
    def get(self, pk: int) -> Any:
        return eml_download(self.object)


class RetryMail(Route):
    """Queues a refused or waiting email again."""

    roles = operations.MAY_RETRY
    queryset = MAILS

    @route(answers=Started)
    def post(self, pk: int) -> Any:
        return started(operations.retry(self.object, by=self.user))


class RetryRefused(Route):
    """Queues all refused and waiting email again."""

    roles = operations.MAY_RETRY

    @route(answers=Started)
    def post(self) -> Any:
        return started(operations.retry(by=self.user))


class LetterBatchSerializer(Serializer):
    id = serializers.IntegerField()
    state = serializers.CharField(help_text="`printed`, `posted` or `cancelled`.")
    letters = serializers.DictField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Ids by kind: `invoice`, `notice`, and `retraction` for `notice-errors/`.",
    )
    printed_on = DayField()
    printed_by = UserField()
    posted_on = DayField(allow_null=True)


class LetterBatchPosting(Serializer):
    posted_on = DayField(required=False, help_text="By default, the day of printing.")


class PostedLetterBatch(Serializer):
    batch = LetterBatchSerializer()
    warnings = serializers.ListField(child=serializers.CharField())


class LetterBatches(ListRoute):
    """Batches of letters, newest first."""

    roles = [Role.BILLING_OPS]
    queryset = letters.BATCHES
    serializer_class = LetterBatchSerializer

    @route(answers=LetterBatchSerializer, status=201)
    def post(self) -> LetterBatch:
        """Prints up to 200 of the letters that wait, as one PDF."""
        return letters.print_batch(by=self.user)


class LetterBatchFile(Route):
    """The batch's letters, until it is posted or cancelled."""

    queryset = letters.BATCHES

    @route(answers=PDF)
    def get(self, pk: int) -> Any:
        return pdf_download(self.object)


class PostLetterBatch(Route):
    """Marks every letter of the batch as posted."""

    roles = [Role.BILLING_OPS]
    queryset = letters.BATCHES

    @route(takes=LetterBatchPosting, answers=PostedLetterBatch)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        batch, warnings = letters.post_batch(batch=self.object, **data, by=self.user)
        return {"batch": batch, "warnings": warnings}


class CancelLetterBatch(Route):
    """Puts the batch's letters back, to be printed again."""

    roles = [Role.BILLING_OPS]
    queryset = letters.BATCHES

    @route(answers=LetterBatchSerializer)
    def post(self, pk: int) -> LetterBatch:
        return letters.cancel_batch(batch=self.object, by=self.user)
