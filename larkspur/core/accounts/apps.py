from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "larkspur.core.accounts"
    label = "accounts"
