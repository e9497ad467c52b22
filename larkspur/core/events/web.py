import json
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.forms.models import model_to_dict
from django.shortcuts import get_object_or_404

from larkspur.core.events import operations, queries
from larkspur.core.events.models import Attempt, Endpoint, Event, Message
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role
from larkspur.core.web import filters, markup, tables
from larkspur.core.web.actions import ActionPage, FormPage
from larkspur.core.web.lists import ListPage, selected_ids
from larkspur.core.web.pages import Link, Page

_WEBHOOKS = ("Webhooks", "webhooks")
_ROWS_SHOWN = 10


def shown_url(endpoint: Endpoint, user: Any) -> str:
    """Return the address, or for anyone but an admin only its host: the rest may be a secret."""
    parts = urlsplit(endpoint.url)
    return endpoint.url if user.has_role(Role.ADMIN) else f"{parts.scheme}://{parts.netloc}/…"


class EventFilters(filters.FilterSet):
    after = filters.IntegerFilter("number", "gt", label="After number")
    type = filters.ChoiceFilter(choices=[(name, name) for name in Event.Type.values])


class AttemptFilters(filters.FilterSet):
    state = filters.ChoiceFilter("message__state", label="Message", choices=Message.State.choices)
    event = filters.IntegerFilter("message__event__number", label="Event")


class EventTable(tables.Table):
    number = tables.NumberColumn()
    type = tables.Column()
    at = tables.InstantColumn("When", order_by="number")
    data = tables.Column(
        orderable=False, attrs={"td": {"class": "text-break font-monospace small"}}
    )

    def render_data(self, value: dict[str, Any]) -> str:
        return json.dumps(value, ensure_ascii=False)


class EndpointTable(tables.Table):
    name = tables.Column(linkify=True)
    state = tables.StateColumn()
    types = tables.Column(orderable=False)
    pending = tables.NumberColumn("Waiting")
    failed = tables.NumberColumn("Given up")

    def render_types(self, value: list[str]) -> str:
        return ", ".join(value)


class AttemptTable(tables.Table):
    at = tables.InstantColumn("Tried", order_by="id")
    event = tables.NumberColumn("Event", accessor="message__event__number")
    type = tables.Column("Type", accessor="message__type", orderable=False)
    error = tables.Column("Result", empty_values=(), orderable=False)
    milliseconds = tables.NumberColumn("Took, ms")
    state = tables.Column("Message now", accessor="message__state")

    def render_error(self, record: Attempt) -> str:
        return record.error or f"It answered {record.status}."

    def render_state(self, value: str) -> str:
        return markup.badge(
            value.lower(), "good" if value.lower() == Message.State.DELIVERED else ""
        )

    def value_state(self, value: str) -> str:
        return value.lower()


class EndpointForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Such as Ledger or CRM.")
    url = forms.CharField(label="Address", max_length=2000, help_text="It begins with https://.")
    types = forms.MultipleChoiceField(
        label="Post when", choices=Event.Type.choices, widget=forms.CheckboxSelectMultiple
    )


class EditEndpointForm(EndpointForm):
    paused = forms.BooleanField(
        required=False, help_text="It misses nothing, and catches up when it is resumed."
    )


class EventList(ListPage):
    title = "Events"
    intro = "What has happened, numbered without gaps, for a ledger or a CRM to follow."
    table_class, filterset_class = EventTable, EventFilters
    empty = "Invoices, notices, manifests and submissions will show here as they happen."

    def get_queryset(self) -> Any:
        return queries.feed().order_by("-number")


class EndpointList(ListPage):
    title = "Webhooks"
    intro = "Other systems' addresses, to which Larkspur posts events as they happen."
    queryset = queries.endpoints()
    table_class = EndpointTable
    actions = ["webhook-add"]
    empty = "Add a webhook to have events posted to your ledger or CRM."


class EndpointPage(Page):
    template_name = "events/endpoint.html"
    title = "{object}"
    parent = _WEBHOOKS
    queryset = queries.endpoints()

    def facts(self) -> dict[str, Any]:
        endpoint, is_admin = self.object, self.user.has_role(Role.ADMIN)
        latest = list(queries.attempts(endpoint)[:_ROWS_SHOWN])
        untried = endpoint.messages.filter(state=Message.State.PENDING, tries=0)
        return {
            "url": shown_url(endpoint, self.user),
            **(self._secret() if is_admin else {}),
            "attempts": AttemptTable(latest, orderable=False),
            "next_attempt_at": queries.next_attempt_at(endpoint),
            "is_sending": endpoint.state == Endpoint.State.ACTIVE and untried.exists(),
        }

    def _secret(self) -> dict[str, str]:
        try:
            return {"secret": operations.secret_of(endpoint=self.object, by=self.user)}
        except Refusal as refusal:
            return {"secret_fault": refusal.detail}


class AttemptList(ListPage):
    title = "Attempts for {object}"
    table_class, filterset_class = AttemptTable, AttemptFilters
    bulk_actions = ["webhook-replay-chosen"]
    empty = "Nothing has been posted yet. Send a test from the webhook's page."

    def get_object(self) -> Endpoint:
        return get_object_or_404(queries.endpoints(), **self.kwargs)

    def get_breadcrumbs(self) -> list[Link]:
        return [(str(self.object), self.object.get_absolute_url())]

    def get_queryset(self) -> Any:
        return queries.attempts(self.object)


class _ForAnAdmin(FormPage):
    roles = [Role.ADMIN]
    parent = _WEBHOOKS
    queryset = queries.endpoints()


class AddEndpoint(_ForAnAdmin):
    title = "Add a webhook"
    intro = "It is sent events from now on. Earlier ones are in the feed."
    form_class = EndpointForm
    button = "Add"
    done = "The webhook is added. Give its secret to the receiver, then send a test."

    def perform(self, data: dict[str, Any]) -> Endpoint:
        return operations.add_endpoint(**data, by=self.user)


class EditEndpoint(_ForAnAdmin):
    title = "Settings of {object}"
    form_class = EditEndpointForm
    done = "The settings are saved."

    def get_initial(self) -> dict[str, Any]:
        paused = self.object.state == Endpoint.State.PAUSED
        return model_to_dict(self.object, ["name", "url", "types"]) | {"paused": paused}

    def perform(self, data: dict[str, Any]) -> Endpoint:
        return operations.change_endpoint(endpoint=self.object, by=self.user, **data)


class SendTest(_ForAnAdmin, ActionPage):
    title = button = "Send a test"
    intro = "One signed message of the type webhook.test is posted, within a few seconds."

    def perform(self, data: dict[str, Any]) -> None:
        operations.send_test(endpoint=self.object, by=self.user)


class RotateSecret(_ForAnAdmin, ActionPage):
    title = button = "Make a new secret"
    intro = "For 24 hours messages are signed with both secrets, while the receiver changes over."

    def perform(self, data: dict[str, Any]) -> None:
        operations.rotate_secret(endpoint=self.object, by=self.user)


class RemoveEndpoint(_ForAnAdmin, ActionPage):
    title = "Remove {object}"
    intro = "Nothing more is posted to it, not even what waits. To stop for a while, pause it."
    button, danger, success_url = "Remove", True, "webhooks"

    def perform(self, data: dict[str, Any]) -> None:
        operations.remove_endpoint(endpoint=self.object, by=self.user)


class ReplayUndelivered(_ForAnAdmin, ActionPage):
    title = button = "Send again"
    intro = "Every event that it has not taken is posted again now, under its first id."
    done = "Messages to send again: {result:,}."

    def perform(self, data: dict[str, Any]) -> int:
        return operations.replay(endpoint=self.object, by=self.user)


class ReplayChosen(ReplayUndelivered):
    intro = "The messages of the attempts that you ticked are posted again, under their first ids."

    def perform(self, data: dict[str, Any]) -> int:
        chosen = Message.objects.filter(attempts__in=selected_ids(self.request))
        ids = list(chosen.values_list("id", flat=True))
        endpoints = queries.endpoints().filter(pk__in=chosen.values("endpoint"))
        return sum(operations.replay(endpoint=e, messages=ids, by=self.user) for e in endpoints)
