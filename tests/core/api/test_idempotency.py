from concurrent.futures import ThreadPoolExecutor

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from larkspur.core.models import Activity
from tests.clients import calling


def note(client, text, key="key", content=None):
    files = {"file": SimpleUploadedFile("a.csv", content)} if content else {}
    return client.post(
        "/api/v1/sample/notes/",
        {"text": text, **files},
        format="multipart" if files else "json",
        headers={"Idempotency-Key": key},
    )


def noted():
    return [entry.text for entry in Activity.objects.filter(action="noted").order_by("id")]


def test_a_repeat_gets_the_first_answer_and_does_nothing():
    client = calling("analyst")

    first, second = note(client, "a"), note(client, "a")

    assert (second.status_code, second.json()) == (201, first.json())
    assert second["Idempotent-Replayed"] == "true"
    assert noted() == ["a"]


def test_the_same_key_with_another_body_or_file_is_refused():
    client = calling("analyst")
    note(client, "a", content=b"1")

    assert note(client, "a", content=b"1").status_code == 201
    assert note(client, "a", content=b"2").json()["code"] == "idempotency_key_reused"
    assert note(client, "b", content=b"1").status_code == 409
    assert noted() == ["a1"]


def test_keys_belong_to_their_user():
    note(calling("analyst"), "a")
    note(calling("analyst", name="second-analyst"), "a")

    assert noted() == ["a", "a"]


def test_a_refused_request_keeps_what_it_recorded_and_uses_up_no_key():
    client = calling("analyst")

    statuses = [note(client, text).status_code for text in ("", "busy", "a")]

    assert statuses == [400, 409, 201]
    assert noted() == ["busy", "a"]


def test_an_overlong_key_is_refused():
    assert note(calling("analyst"), "a", key="k" * 256).json()["code"] == "bad_idempotency_key"


def test_repeats_at_the_same_moment_act_once(committed):
    def send(client):
        try:
            return note(client, "slow").json()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(send, [calling("analyst") for _ in range(4)]))

    assert answers == [{"id": Activity.objects.get(action="noted").id}] * 4
