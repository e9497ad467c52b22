import pytest

from larkspur.runtime.children import wait_until
from larkspur.runtime.folder import DataFolder

USERS = "SELECT username FROM core_user ORDER BY id"


@pytest.mark.full
def test_the_demo_keeps_to_a_sandbox_of_its_own_which_can_be_reset(postgres, larkspur):
    small = {"DJANGO_SETTINGS_MODULE": "tests.runtime.small_demo.settings"}
    here = larkspur(**small, DATABASE_URL="postgresql://%2Fnowhere/production")
    here.skip_migrating("demo").serve("demo")
    here.folder = DataFolder(here.folder.path / "demo")
    assert "Sign in as auditor" in here.output.read_text()
    assert here.query("SELECT sandbox FROM core_installation") == [(True,)]

    del here.env["DATABASE_URL"]
    assert "Using the demo" in here.run("add-user", "feed", "--role", "feed", "--token").stderr
    assert here.query(USERS) == [("auditor",), ("feed",)]

    here.folder.file("run/reset").touch()
    assert wait_until(lambda: here.output.read_text().count("is ready") == 2, 300)
    assert here.query(USERS) == [("auditor",)]
