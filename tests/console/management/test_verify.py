import os

import pytest

from tests.replays.factories import bakery_after_outage, corrupt

pytestmark = pytest.mark.full


def test_verify_exits_1_and_names_a_planted_corruption(committed, larkspur):
    bakery_after_outage()
    here = larkspur(DATABASE_URL=committed, LARKSPUR_SECRET_KEY=os.environ["LARKSPUR_SECRET_KEY"])

    sound = here.run("verify")
    corrupt("UPDATE rating_revision SET peak_pico_kw = 28082000000000 WHERE number = 2")
    corrupted = here.run("verify")

    assert (sound.returncode, sound.stdout) == (
        0,
        "Recomputed 2 site-day revisions. Nothing differs.\n",
    ), sound.stderr
    assert (corrupted.returncode, corrupted.stdout) == (
        1,
        "SITE-4471 on 2026-06-08, revision 2, fails the check that its figures are what its reads "
        "and reference data give.\n",
    )
    assert "found 1 difference." in corrupted.stderr
