from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "larkspur.core.accounts"
    label = "accounts"

    def ready(self) -> None:
        from larkspur.core.accounts.web import sign_in

        sign_in.listen()
