import pytest

from larkspur.core.accounts.operations import issue_token
from tests.api.caller import ROLES, Caller
from tests.factories import user


@pytest.fixture
def tokens(db):
    return {role: issue_token(user(role))[1] for role in ROLES}


@pytest.fixture
def api(live, tokens):
    return Caller(live.url, tokens)
