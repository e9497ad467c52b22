"""A few random histories of ordinary corrections. `corrections/by_hand.py` plays many."""

import pytest

from tests.stories.corrections.playing import play, reduced
from tests.stories.corrections.world import World

SEEDS = (3, 16, 21)


@pytest.mark.full
def test_ordinary_corrections_end_in_the_right_bills_whatever_their_order(committed):
    world = World()
    for seed in SEEDS:
        if (outcome := play(world, seed)).fault:
            pytest.fail(str(reduced(world, outcome)), pytrace=False)
