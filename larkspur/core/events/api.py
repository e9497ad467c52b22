from typing import Any

from django.shortcuts import get_object_or_404
from django_filters import MultipleChoiceFilter
from django_filters.widgets import QueryArrayWidget
from rest_framework import serializers

from larkspur.core.api.fields import InstantField
from larkspur.core.api.routes import DetailRoute, ListRoute, Route, Serializer, route
from larkspur.core.events import operations, queries
from larkspur.core.events.models import Attempt, Endpoint, Event, Message
from larkspur.core.events.web import AttemptFilters, EventFilters, shown_url
from larkspur.core.roles import Role


class EventSerializer(Serializer):
    number = serializers.IntegerField(help_text="From 1, without gaps.")
    type = serializers.CharField()
    at = InstantField()
    data = serializers.DictField()  # type: ignore[assignment]


class NewWebhook(Serializer):
    name = serializers.CharField(max_length=100)
    url = serializers.CharField(max_length=2000)
    types = serializers.ListField(child=serializers.CharField(max_length=64), max_length=100)


class WebhookChanges(Serializer):
    name = serializers.CharField(max_length=100, required=False)
    url = serializers.CharField(max_length=2000, required=False)
    types = serializers.ListField(
        child=serializers.CharField(max_length=64), max_length=100, required=False
    )
    paused = serializers.BooleanField(required=False, allow_null=True, default=None)


class WebhookSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    url = serializers.SerializerMethodField(help_text="Whole for admins, and else only its host.")
    types = serializers.ListField(child=serializers.CharField())
    state = serializers.CharField(help_text="`active` or `paused`.")
    failures = serializers.IntegerField(help_text="Attempts that have failed in a row.")
    pending = serializers.IntegerField(help_text="Events that wait to be sent, or sent again.")
    failed = serializers.IntegerField(help_text="Events that were given up on.")

    def get_url(self, endpoint: Endpoint) -> str:
        return shown_url(endpoint, self.context["request"].user)


class WebhookSecret(Serializer):
    id = serializers.IntegerField()
    secret = serializers.CharField(
        source="signing_secret", help_text="For checking `webhook-signature`."
    )


class WebhookAttempt(Serializer):
    message = serializers.IntegerField(source="message_id")
    webhook_id = serializers.CharField(source="message.webhook_id")
    event = serializers.IntegerField(source="message.event.number", allow_null=True)
    type = serializers.CharField(source="message.type")
    state = serializers.CharField(source="message.state", help_text="The message's, now.")
    at = InstantField()
    status = serializers.IntegerField(allow_null=True)
    error = serializers.CharField()
    milliseconds = serializers.IntegerField()


class WebhookTest(Serializer):
    message = serializers.IntegerField(source="pk")
    webhook_id = serializers.CharField()


class WebhookReplay(Serializer):
    messages = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1),
        max_length=10_000,
        required=False,
        help_text="Without it, every event that is not delivered.",
    )


class WebhookReplayed(Serializer):
    replayed = serializers.IntegerField()


class FeedFilters(EventFilters):
    type = MultipleChoiceFilter(choices=Event.Type.choices, distinct=False, widget=QueryArrayWidget)


class Events(ListRoute):
    """What has happened, oldest first. Ask `after` the last number seen, and none is missed."""

    queryset = Event.objects.none()
    serializer_class, filterset_class = EventSerializer, FeedFilters
    repeatable = ["type"]

    def get_queryset(self) -> Any:
        return self.queryset if getattr(self, "swagger_fake_view", False) else queries.feed()


class _Webhook(Route):
    roles = [Role.ADMIN]
    queryset = queries.endpoints()
    serializer_class: Any = WebhookSerializer


class Webhooks(_Webhook, ListRoute):
    """The addresses to which events are posted."""

    @route(takes=NewWebhook, answers=WebhookSecret, status=201, secrets=["secret"])
    def post(self, data: dict[str, Any]) -> Endpoint:
        """Adds one, which is sent the events of these types from now on."""
        return operations.add_endpoint(**data, by=self.user)


class OneWebhook(_Webhook, DetailRoute):
    """Its settings, and how it is doing."""

    @route(takes=WebhookChanges, answers=WebhookSerializer)
    def patch(self, data: dict[str, Any], pk: int) -> Any:
        operations.change_endpoint(endpoint=self.object, by=self.user, **data)
        return self.get_object()

    @route()
    def delete(self, pk: int) -> None:
        """Removes it. What waits is not sent."""
        operations.remove_endpoint(endpoint=self.object, by=self.user)


class Secret(_Webhook):
    """Its signing secret, for admins only."""

    @route(answers=WebhookSecret)
    def get(self, pk: int) -> Any:
        secret = operations.secret_of(endpoint=self.object, by=self.user)
        return {"id": pk, "signing_secret": secret}

    @route(answers=WebhookSecret, secrets=["secret"])
    def post(self, pk: int) -> Endpoint:
        """Makes a new secret. For 24 hours messages are signed with the old one too."""
        return operations.rotate_secret(endpoint=self.object, by=self.user)


class Attempts(ListRoute):
    """Each attempt to post to it, newest first."""

    queryset = Attempt.objects.none()
    serializer_class, filterset_class = WebhookAttempt, AttemptFilters

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset
        return queries.attempts(get_object_or_404(queries.endpoints(), **self.kwargs))


class SendTest(_Webhook):
    """Queues one message of the type `webhook.test`. Its result shows in `attempts/`."""

    @route(answers=WebhookTest, status=201)
    def post(self, pk: int) -> Message:
        return operations.send_test(endpoint=self.object, by=self.user)


class Replay(_Webhook):
    """Sends messages again, under their first `webhook-id`."""

    @route(takes=WebhookReplay, answers=WebhookReplayed)
    def post(self, data: dict[str, Any], pk: int) -> Any:
        return {"replayed": operations.replay(endpoint=self.object, by=self.user, **data)}
