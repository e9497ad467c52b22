"""The incident with a small population, played once. Tests copy it by the mark `starts_from`."""

from datetime import date

import pytest

from larkspur.console.demo.incident import DECISION, Incident
from larkspur.core import clock, jobs
from larkspur.core.engine.halfhours import Days
from tests.support.databases import TEMPLATE, using_database

SITES = 60


@pytest.fixture(scope="session")
def incident():
    return Incident(jobs.drain, SITES)


@pytest.fixture(scope="session")
def end_of_june(incident, django_db_setup, django_db_blocker, postgres):
    postgres.create_database("june", template=TEMPLATE)
    with django_db_blocker.unblock(), using_database("june"):
        incident.play(until=date(2026, 6, 30))
    clock.forget()
    return "june"


@pytest.fixture(scope="session")
def twentieth_of_july(incident, end_of_june, django_db_blocker, postgres):
    postgres.create_database("july", template=end_of_june)
    with django_db_blocker.unblock(), using_database("july"):
        for day in Days(date(2026, 7, 1), DECISION):
            incident.live_through(day)
    clock.forget()
    return "july"
