"""Races with a fixed order: one transaction is held open until the other waits for it, or ends."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from django.db import connection, connections, transaction

from larkspur.runtime.children import wait_until


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0] > 0


def _on_its_own_connection(action):
    try:
        return action()
    finally:
        connections.close_all()


@contextmanager
def uncommitted(action):
    """Run `action` on another connection, and commit it only when the block ends."""
    done, may_commit = Event(), Event()

    def hold():
        with transaction.atomic():
            try:
                action()
            finally:
                done.set()
            may_commit.wait(120)

    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(_on_its_own_connection, hold)
        try:
            done.wait(120)
            yield
        finally:
            may_commit.set()
        held.result()


def race(first, second):
    """`second` starts once `first` has done all but commit. Gives its result, or what it raised."""
    with ThreadPoolExecutor(1) as pool:
        with uncommitted(first):
            rival = pool.submit(_on_its_own_connection, second)
            assert wait_until(lambda: rival.done() or someone_waits_for_a_lock(), 60)
        return rival.exception() or rival.result()
