"""People and time, for tests of every layer."""

from datetime import UTC, datetime

from django.db import connection

from larkspur.core import clock
from larkspur.core.models import User


def user(*roles, name=None):
    """The user who holds exactly these roles, named after them unless told otherwise."""
    name = name or "-".join(roles) or "nobody"
    return User.objects.get_or_create(username=name, defaults={"roles": list(roles)})[0]


def instant(text):
    """An ISO instant; in UTC if it has no offset."""
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def at(text):
    """Move the sandbox's clock."""
    clock.move(instant(text), by=None)


def in_zone(name):
    """As if the database had been created in this zone, which its guard would never allow."""
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        cursor.execute("UPDATE core_installation SET time_zone = %s", [name])
        cursor.execute("RESET session_replication_role")
    clock.forget()
