from django.apps import AppConfig


class AuditsConfig(AppConfig):
    name = "replays.audits"
    label = "audits"
