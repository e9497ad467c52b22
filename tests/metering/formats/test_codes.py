import pytest

from billing.metering.formats import codes
from billing.metering.formats.codes import CodeList


@pytest.mark.parametrize("hash_mask", [2**32 - 1, 3])
def test_codes_past_the_dict_are_found_even_when_their_hashes_clash(monkeypatch, hash_mask):
    monkeypatch.setattr(codes, "MOST_IN_A_DICT", 5)
    monkeypatch.setattr(codes, "_HASH_MASK", hash_mask)
    names, listed = [f"Zähler-{number}" for number in range(200)], CodeList()

    for number, name in enumerate(names):
        assert listed.find(name) == -1
        assert listed.add(name) == number

    assert listed.find_each([*names, "Zähler-"]).tolist() == [*range(200), -1]
    assert (list(listed), listed[-1], listed[198:300]) == (names, names[-1], names[198:])
