from django.apps import AppConfig


class MarketConfig(AppConfig):
    name = "billing.market"
