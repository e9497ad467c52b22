from django.apps import AppConfig


class ScheduleConfig(AppConfig):
    name = "larkspur.console.schedule"
