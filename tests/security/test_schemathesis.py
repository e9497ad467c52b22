"""Requests made up from the OpenAPI schema, valid and not: no 500, and no answer unlike it."""

import os
import re
from urllib.parse import quote, unquote

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.core.control import SkipTest
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from larkspur.core.accounts.operations import issue_token
from larkspur.wsgi import application
from tests.factories import user
from tests.security import table
from tests.security.story import MONDAY, SITES, TUESDAY

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def headers(story):
    """Connections stay open, as under Django's test client, so that each request can be undone."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield {"Authorization": f"Bearer {issue_token(user(*sorted(table.READERS)))[1]}"}
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def real_addresses(story):
    """The URL arguments of things that exist, by the shape of their route."""
    matches = (row.match for row in table.rows(story))
    return {shape(f"/{match.route}"): list(match.kwargs.values()) for match in matches}


def shape(route):
    return re.sub(r"<.*?>|{.*?}", "*", route)


def real_fields(story):
    """Made-up codes and days name nothing, and would all be refused at the first look-up."""
    codes = {name: unquote(story[name]) for name in ("site", "plan", "calendar", "source")}
    days = {"day": MONDAY, "first_day": MONDAY, "last_day": TUESDAY, "month": "2026-06"}
    horizons = ("horizon", "knowledge_horizon", "original_horizon", "current_horizon")
    return {
        **codes,
        **days,
        **dict.fromkeys(horizons, story["assertion"]),
        "meter_point": f"{SITES[0]}A",
        "mode": "RESTATE",
        "reason": "Fuzzing",
        "role": "analyst",
        "snapshot": 1,
        "user": "feed",
        "cursor": "",
    }


def make_real(case, address, fields):
    names = re.findall("{(.*?)}", case.path)
    case.path_parameters = dict(zip(names, (quote(str(part)) for part in address), strict=True))
    for sent in (case.query, case.body):
        if isinstance(sent, dict):
            sent.update({name: fields[name] for name in sent.keys() & fields.keys()})


def fault_of(case, headers):
    with transaction.atomic():
        try:
            answer = case.call(headers=headers)
            case.validate_response(answer, checks=CHECKS)
            if answer.status_code < 300:
                connection.check_constraints()
        except FailureGroup as failures:
            return failures.message
        except Exception as error:
            return f"{error!r} for {case.path_parameters} {case.query} {case.body!r}"
        finally:
            transaction.set_rollback(True)


def faults_of(operation, mode, address, fields, headers):
    faults, some_fields = [], st.sets(st.sampled_from(sorted(fields)))

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=[*HealthCheck])
    @given(operation.as_strategy(generation_mode=mode), st.integers(0, 3), some_fields)
    def attempt(case, lot, left_alone):
        if lot < 3:
            make_real(case, address, {n: v for n, v in fields.items() if n not in left_alone})
        faults.append(fault_of(case, headers))

    try:
        attempt()
    except (Unsatisfiable, SkipTest):
        assert mode == GenerationMode.NEGATIVE, "Only a route that takes nothing can't be misused."
    return [f"{operation.label}: {fault}" for fault in filter(None, faults)][:2]


@pytest.mark.full
@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("reading", [True, False], ids=["reading", "writing"])
def test_no_server_error_and_no_mismatch(story, headers, reading, mode):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application, headers=headers)
    schema.config.generation.update(with_security_parameters=False)
    addresses, fields = real_addresses(story), real_fields(story)
    operations = [found.ok() for found in schema.get_all_operations()]

    faults = [
        fault
        for operation in operations
        if (operation.method.upper() == "GET") == reading
        for fault in faults_of(operation, mode, addresses[shape(operation.path)], fields, headers)
    ]

    assert not faults, "\n".join(faults)
