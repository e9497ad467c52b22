"""The index of revisions leads with the day, so a site's are asked for by a list of days."""

from datetime import date

from django.db import connection

from larkspur.core.halfhours import ALL_DAYS, Days


def held_days(days: Days = ALL_DAYS) -> list[date]:
    """Return the days on which any site has a revision.

    The index of revisions leads with the day, so a site's revisions are asked for by this list of
    days. The list itself is found by hopping along that index.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            """WITH RECURSIVE stored (day) AS (
                   SELECT min(day) FROM rating_revision WHERE day >= %(first)s
                   UNION ALL
                   SELECT (SELECT min(day) FROM rating_revision WHERE day > stored.day)
                   FROM stored WHERE day < %(last)s)
               SELECT day FROM stored WHERE day <= %(last)s""",
            {"first": days.first, "last": days.last},
        )
        return [day for (day,) in cursor.fetchall()]
