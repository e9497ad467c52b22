from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "larkspur.core.events"
    label = "events"
