import io

import pytest
from django.core.management import CommandError, call_command

from larkspur.core.models import User

pytestmark = pytest.mark.django_db


def test_the_last_line_is_a_token_that_works(client, capsys):
    call_command("add_user", "robot", "--role", "auditor", "--role", "tariff", "--token")

    token = capsys.readouterr().out.splitlines()[-1]
    answer = client.get("/api/v1/jobs/", headers={"Authorization": f"Bearer {token}"})
    assert answer.status_code == 200
    assert User.objects.get().roles == ["tariff", "auditor"]
    assert not User.objects.get().has_usable_password()


def test_a_password_can_come_from_a_pipe(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("a long and rare phrase\r\n"))

    call_command("add_user", "analyst", "--role", "analyst")

    assert User.objects.get().check_password("a long and rare phrase")


@pytest.mark.parametrize(("typed", "cause"), [("", "Give a password"), ("brief\n", "too short")])
def test_a_poor_password_adds_nobody(monkeypatch, typed, cause):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))

    with pytest.raises(CommandError, match=cause):
        call_command("add_user", "analyst", "--role", "analyst")

    assert not User.objects.exists()
