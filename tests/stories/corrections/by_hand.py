"""The long run: STEPS=100000 FIRST_SEED=1 manage.py test tests/stories/corrections/by_hand.py

A step is one request that writes. The first REDUCE failures (by default 3) are cut down to the
steps that matter. SEEDS=4,17 plays only those.
"""

import os
import time
from collections import Counter
from itertools import count

from tests.stories.corrections.playing import play, reduced
from tests.stories.corrections.world import World


def test_many_histories_end_in_the_right_bills(committed, capsys):
    wanted, to_reduce = int(os.environ.get("STEPS", 2000)), int(os.environ.get("REDUCE", 3))
    chosen = [int(seed) for seed in os.environ.get("SEEDS", "").split(",") if seed]
    world, failed, steps, seconds = World(), [], 0, 0
    told = Counter()
    with capsys.disabled():
        for played, seed in enumerate(chosen or count(int(os.environ.get("FIRST_SEED", 1))), 1):
            writes, began = world.office.writes, time.process_time()
            outcome = play(world, seed)
            steps += world.office.writes - writes
            seconds += time.process_time() - began
            told.update(line.split()[0] for line in outcome.history.story)
            if outcome.fault:
                failed.append(seed)
                print(reduced(world, outcome) if len(failed) <= to_reduce else outcome)
            print(
                f"Seed {seed}: {played} histories, {steps:,} steps, {len(failed)} failed;"
                f" {1000 * seconds / steps:.0f} ms of Python's CPU a step",
                flush=True,
            )
            if steps >= wanted:
                break
        print(f"The stories' lines, by their first word: {dict(told.most_common())}")
    assert not failed
