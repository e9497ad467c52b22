import pytest

from larkspur.core import clock
from tests.security.story import Story
from tests.support.databases import TEMPLATE, using_database

PLAYED, COPY = "story", "story_copy"


@pytest.fixture(scope="session")
def names(django_db_setup, django_db_blocker, postgres):
    """Plays the story once, into a database that tests copy."""
    postgres.create_database(PLAYED, template=TEMPLATE)
    with django_db_blocker.unblock(), using_database(PLAYED):
        played = Story().play()
    clock.forget()
    return played


@pytest.fixture
def story(names, django_db_blocker, postgres):
    """A copy of the story's database, with real commits. Gives the names of things in it."""
    postgres.create_database(COPY, template=PLAYED)
    with django_db_blocker.unblock(), using_database(COPY):
        yield names
    postgres.drop_database(COPY)
