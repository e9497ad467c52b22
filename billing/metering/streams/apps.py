from django.apps import AppConfig


class StreamsConfig(AppConfig):
    name = "billing.metering.streams"
    label = "streams"
