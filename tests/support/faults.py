"""Making a chosen statement fail or a message repeat, and seeing what that left behind."""

from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from django.db import DatabaseError, connection

# A real error, so that the transaction is aborted even if someone swallows the exception.
FAILING = "DO $$ BEGIN RAISE 'planted fault' USING ERRCODE = 'io_error'; END $$"


def fail():
    with connection.wrap_database_errors:
        connection.connection.execute(FAILING)


@contextmanager
def failing(is_doomed):
    """Fails each statement, or COMMIT, of this thread for which `is_doomed(sql)`. Lists them."""
    struck, commit = [], connection._commit

    def strike(sql):
        if "SAVEPOINT" not in sql and is_doomed(sql):
            struck.append(sql)
            fail()

    def executing(execute, sql, *rest):
        strike(str(sql))
        return execute(sql, *rest)

    def committing():
        strike("COMMIT")
        commit()

    with connection.execute_wrapper(executing), patch.object(connection, "_commit", committing):
        yield struck


def failing_each_statement(action):
    """Fails the first statement, then the second, and so on, until the action gets through.

    Yields each statement that failed, once the action has ended.
    """
    for doomed in count():
        seen = count()
        with failing(lambda sql, doomed=doomed, seen=seen: next(seen) == doomed) as struck:
            try:
                action()
            except DatabaseError:
                if not struck:
                    raise
        if not struck:
            return
        yield struck[0]


def twice(send):
    def sending_twice(*args, **options):
        send(*args, **options)
        return send(*args, **options)

    return sending_twice


class Contents:
    """Notes every row of every table, but for the marks that taking a step leaves on its job."""

    SEEN = {"core_job": "(id, done, total, error, result)", "core_step": "(id, state, result)"}

    def __init__(self):
        self.query = " UNION ALL ".join(
            f"SELECT '{table}', sum(hashtext({self.SEEN.get(table, 't')}::text)) FROM {table} t"
            for table in connection.introspection.table_names()
        )
        self.noted = self._digests()

    def changed_tables(self):
        return sorted(table for table, _ in self._digests() - self.noted)

    def _digests(self):
        return set(connection.connection.execute(self.query).fetchall())
