import threading

import pytest
from django.db import DatabaseError, connections, transaction

from larkspur.core.events import queries, store
from larkspur.core.events.models import Event
from tests.clients import browsing, calling, every_result

SENT = Event.Type.NOTICE_SENT


def after(number):
    found = every_result(calling("auditor"), f"/api/v1/events/?after={number}&page_size=1")
    return [(event["number"], event["data"]["id"]) for event in found]


def test_an_event_that_commits_late_is_not_missed_and_a_rollback_leaves_no_gap(committed):
    written, may_commit = threading.Event(), threading.Event()

    def slow():
        with transaction.atomic():
            store.record(SENT, [{"id": "slow"}])
            written.set()
            may_commit.wait(20)
        connections.close_all()

    writer = threading.Thread(target=slow)
    writer.start()
    assert written.wait(20)
    with transaction.atomic():
        store.record(SENT, [{"id": "undone"}])
        transaction.set_rollback(True)
    store.record(SENT, [{"id": "a"}, {"id": "b"}])

    assert after(0) == [(1, "a"), (2, "b")]
    may_commit.set()
    writer.join(20)
    assert (after(2), after(3)) == ([(3, "slow")], [])


def test_readers_among_writers_each_see_every_event_once(committed):
    seen = [[], []]

    def work(name):
        for turn in range(25):
            with transaction.atomic():
                store.record(SENT, [{"id": f"{name}-{turn}"}])
            read(seen[name])
        connections.close_all()

    def read(so_far):
        so_far += queries.feed().filter(number__gt=len(so_far)).values_list("number", "data")

    workers = [threading.Thread(target=work, args=[name]) for name in (0, 1)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(60)
    for so_far in seen:
        read(so_far)

    assert seen[0] == seen[1] and [number for number, _ in seen[0]] == list(range(1, 51))
    assert len({data["id"] for _, data in seen[0]}) == 50


@pytest.mark.parametrize("change", [{"number": 9}, {"data": {}}])
def test_the_database_refuses_to_change_a_numbered_event(db, change):
    store.record(SENT, [{"id": "<b>"}])
    assert "&lt;b&gt;" in browsing("auditor").get("/events/").text
    with pytest.raises(DatabaseError), transaction.atomic():
        Event.objects.update(**change)
