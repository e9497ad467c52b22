import random

from larkspur.core.engine.columns import distinct, find, ints, pairs


def test_lookups_and_joins_agree_with_plain_loops():
    choose = random.Random(1)
    for _ in range(300):
        left, right = (choose.choices(range(-3, 6), k=choose.randrange(6)) for _ in range(2))
        right = choose.choice([left, right])

        assert distinct(ints(left)).tolist() == sorted(set(left))
        assert find(ints(left), ints(right)).tolist() == [
            right.index(value) if value in right else -1 for value in left
        ]
        assert list(zip(*pairs(ints(left), ints(right)), strict=True)) == [
            (i, j) for i, one in enumerate(left) for j, other in enumerate(right) if one == other
        ]
