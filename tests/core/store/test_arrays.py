import numpy as np
import pytest
from django.db import DataError

from larkspur.core.engine.columns import day_keys, ints
from larkspur.core.store.arrays import fetch, number_sql, with_ids, with_keys

ONE_TO_NINE = "(SELECT generate_series(1, 9) AS id) AS digits"


@pytest.mark.parametrize(
    ("ids", "runs", "found"),
    [
        ([], 0, []),
        ([0], 1, []),
        ([4, 2, 3, 3], 1, [2, 3, 4]),
        ([9, 1, 3, 10, 4, 1], 3, [1, 3, 4, 9]),
    ],
)
def test_rows_are_found_once_each_by_runs_of_ids(db, ids, runs, found):
    source, params = with_ids(ONE_TO_NINE, ints(ids))

    assert len(params["firsts"]) == runs
    assert np.sort(fetch(source, params, {"id": "id"})["id"]).tolist() == found


def test_numbers_come_whole_and_null_as_zero(db):
    values = [-(2**63), -1, None, 2**63 - 1]

    found = fetch("unnest(%(values)s::bigint[]) AS value", {"values": values}, {"value": "value"})

    assert found["value"].tolist() == [-(2**63), -1, 0, 2**63 - 1]


@pytest.mark.parametrize("count", [1, 2, 3, 7, 8])
def test_small_numbers_come_whole_however_they_pair_up(db, count):
    values = [1 - 2**31, -1, None, 0, 1, 2**31 - 1]
    source = """unnest(%(values)s::integer[]) WITH ORDINALITY AS one (even, place),
                unnest(%(values)s::integer[]) WITH ORDINALITY AS other (odd, other_place)"""
    small = {str(number): ("even", "odd")[number % 2] for number in range(count)}

    found = fetch(source, {"values": values}, {"a": "place", "b": "other_place"}, small=small)

    expected = ints(value or 0 for value in values)
    assert len(found["a"]) == 36
    for name, column in small.items():
        places = found["a" if column == "even" else "b"] - 1
        assert found[name].tolist() == expected[places].tolist()


def test_a_number_that_is_not_small_is_refused_and_never_cut(db):
    with pytest.raises(DataError, match="integer out of range"):
        fetch("(SELECT 2147483648 AS value) AS one", {}, {}, small={"value": "value"})


def test_keys_go_in_runs_of_one_day(db):
    keys = day_keys(ints([7, 5, 6, 6, 9, 7]), ints([1, 1, 1, 1, 1, 2]))
    columns = {"day": number_sql("day"), "first": "first", "last": "last"}

    found = fetch(*with_keys(keys), columns)

    assert sorted(zip(*found.values(), strict=True)) == [(1, 5, 7), (1, 9, 9), (2, 7, 7)]
