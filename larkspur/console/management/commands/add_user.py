import sys
from getpass import getpass
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import transaction

from larkspur.console.management.base import LarkspurCommand
from larkspur.core.accounts import operations
from larkspur.core.roles import Role


class Command(LarkspurCommand):
    help = "Add a user. It asks for their password, or reads it from standard input."
    typed_as = "add-user"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument(
            "--role",
            action="append",
            choices=Role.values,
            required=True,
            metavar="ROLE",
            help="one of %(choices)s; repeat it for several",
        )
        parser.add_argument("--email", default="", help="needed for single sign-on")
        parser.add_argument(
            "--token", action="store_true", help="ask nothing, and print an API token last"
        )

    def handle(self, *, name: str, role: list[str], email: str, token: bool, **_: Any) -> None:
        password = None if token else ask_password()
        with transaction.atomic():
            user = operations.add_user(name, role, password, by=None, email=email)
            issued = operations.issue_token(user) if token else None
        self.stdout.write(f"Added {user} as {', '.join(user.roles)}.")
        if issued:
            days = operations.USUAL_TOKEN_DAYS
            self.stdout.write(f"This token is shown only now, and lasts {days} days:\n{issued[1]}")


def ask_password() -> str:
    at_terminal = sys.stdin.isatty()
    password = getpass() if at_terminal else sys.stdin.readline().rstrip("\r\n")
    if not password:
        raise CommandError("Give a password, or use --token for a user who needs only the API.")
    if at_terminal and getpass("Again: ") != password:
        raise CommandError("The two passwords differ.")
    return password
