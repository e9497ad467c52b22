from larkspur.console.management.base import LarkspurCommand
from tests import factories


class Command(LarkspurCommand):
    def handle(self, **options):
        self.stdout.write(f"Sign in as {factories.user('auditor')}")
