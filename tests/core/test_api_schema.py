import pytest
from django.core.management import call_command
from django.test import Client

from tests.clients import browsing, calling
from tests.core import sample

pytestmark = pytest.mark.django_db


def test_the_schema_is_valid_and_guesses_nothing(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")


def test_the_schema_needs_a_token_or_a_session():
    assert Client().get("/api/v1/schema/").status_code == 401
    assert browsing("auditor").get("/api/v1/schema/").json()["info"]["title"] == "Larkspur"


def test_each_route_states_its_errors_key_and_pins(settings):
    sample.install(settings)
    schema = calling("feed").get("/api/v1/schema/").json()
    post = schema["paths"]["/api/v1/sample/notes/"]["post"]
    pinned = schema["paths"]["/api/v1/sample/pinned/"]["get"]

    assert list(post["responses"]) == ["201", "400", "401", "403", "404", "409"]
    assert [parameter["name"] for parameter in post["parameters"]] == ["Idempotency-Key"]
    assert list(post["requestBody"]["content"]) == ["multipart/form-data"]
    assert post["description"] == "Needs the role `analyst`."
    assert {p["name"] for p in pinned["parameters"]} == {"cursor", "page_size", "snapshot"}
    assert "snapshot" in schema["components"]["schemas"]["NotedPageAtSnapshot"]["required"]
