import numpy as np
import pytest

from larkspur.core.engine.columns import ints
from larkspur.core.store.arrays import fetch, with_ids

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
