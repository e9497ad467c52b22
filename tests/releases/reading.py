"""What an installation holds, in a form that a later release can be held to."""

import hashlib

from django.db import connection
from rest_framework.test import APIClient

from larkspur.core.models import User
from tests.clients import every_result

DJANGOS_OWN = {"django_migrations", "django_content_type", "auth_permission"}
FIGURES = [
    "assertions",
    "deliveries",
    "invoices",
    "manifests",
    "notices",
    "retractions",
    "site-days",
    "submissions",
    "unreconciled-lines",
]


def columns():
    with connection.cursor() as cursor:
        describe = connection.introspection.get_table_description
        tables = set(connection.introspection.table_names()) - DJANGOS_OWN
        return {table: [c.name for c in describe(cursor, table)] for table in sorted(tables)}


def rows(columns):
    """For each table, how many rows it has and a digest of these columns."""
    found = {}
    with connection.cursor() as cursor:
        for table, names in columns.items():
            quoted = ", ".join(map(connection.ops.quote_name, names))
            cursor.execute(f"SELECT ROW({quoted})::text FROM {table}")
            texts = sorted(text for (text,) in cursor.fetchall())
            found[table] = [len(texts), hashlib.sha256("\n".join(texts).encode()).hexdigest()]
    return found


def answers():
    client = APIClient()
    client.force_authenticate(User.objects.get(username="analyst"))
    return {name: every_result(client, f"/api/v1/{name}/") for name in FIGURES}
