from argparse import SUPPRESS
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from larkspur.console.management.base import LarkspurCommand
from larkspur.console.monitoring.health import has_pending_migrations, unknown_migrations
from larkspur.console.operations.backups import has_tables
from larkspur.core import encryption, migrating
from larkspur.core.accounts.operations import keys, setup
from larkspur.core.documents.archive import letterhead_at_upgrade
from larkspur.core.documents.models import StoredLetterhead
from larkspur.core.engine.wording import counted, listed
from larkspur.core.installation import install, require_zone

MIGRATION_LOCK = 0x4C41524B


class Command(LarkspurCommand):
    help = "Create the database's tables, or update them to this release."
    typed_as = "migrate"

    def add_arguments(self, parser: CommandParser) -> None:
        kind = parser.add_mutually_exclusive_group()
        as_sandbox: dict[str, Any] = {"action": "store_const", "dest": "sandbox"}
        kind.add_argument("--sandbox", const=True, help="create it as a sandbox", **as_sandbox)
        kind.add_argument("--production", const=False, help=SUPPRESS, **as_sandbox)
        parser.add_argument("--only-if-empty", action="store_true", help=SUPPRESS)
        parser.add_argument("--invite", action="store_true", help=SUPPRESS)
        parser.add_argument("--quiet", action="store_true", help="print nothing")

    def handle(
        self, *, sandbox: bool | None, only_if_empty: bool, quiet: bool, invite: bool, **_: Any
    ) -> None:
        require_zone(settings.LARKSPUR_TIME_ZONE)
        with connection.cursor() as cursor:  # Several machines may start at once.
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        if unknown := unknown_migrations():
            raise CommandError(
                f"A later release has migrated this database ({listed(unknown, 3)}). "
                "Install that release, or restore a backup from before it."
            )
        if has_pending_migrations():
            if only_if_empty and has_tables():
                raise CommandError("The database is behind this release. Run: larkspur migrate")
            self._migrate(quiet)
        installation = install(sandbox, settings.LARKSPUR_TIME_ZONE)
        if not only_if_empty:
            # Under a key that the web servers don't have, nobody's authenticator app would work.
            if invite or not settings.LARKSPUR_KEY_IS_GUESSED:
                self._encrypt()
            for advice in keys.missing_keys_advice():
                self.stderr.write(advice)
        if not quiet:
            zone = installation.time_zone
            self.stdout.write(f"The {installation} database is up to date. Its days are in {zone}.")
        if invite and (path := setup.path()):
            self.stdout.write(f"There is no admin yet. Create one at {settings.LARKSPUR_URL}{path}")

    def _migrate(self, quiet: bool) -> None:
        kept_letterheads = StoredLetterhead._meta.db_table in connection.introspection.table_names()
        with migrating.quickly():
            call_command("migrate", verbosity=int(not quiet), skip_checks=True)
        if not kept_letterheads and StoredLetterhead.objects.exists():
            fixed = letterhead_at_upgrade()
            self.stderr.write(
                "Release 1.0.0 stored no letterhead. Its invoices and notices now keep this one "
                f"for good: {' | '.join([fixed.name, *fixed.details])}\n"
                "If they went out under another, set LARKSPUR_RETAILER_NAME and "
                "LARKSPUR_RETAILER_DETAILS as they were, and restore the 1.0.0 backup again."
            )

    def _encrypt(self) -> None:
        if count := keys.encrypt_stored_secrets():
            self.stderr.write(
                f"Encrypted {counted(count, 'secret')} under the secret key "
                f"{encryption.fingerprint(settings.SECRET_KEY)}. Every process needs that key."
            )
