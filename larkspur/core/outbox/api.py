from typing import Any

from rest_framework import serializers

from larkspur.core.api.fields import InstantField
from larkspur.core.api.routes import (
    DetailRoute,
    ListRoute,
    Route,
    Serializer,
    Started,
    route,
    started,
)
from larkspur.core.outbox import operations
from larkspur.core.outbox.models import Mail
from larkspur.core.outbox.web import MAILS, MailFilters, eml_download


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
