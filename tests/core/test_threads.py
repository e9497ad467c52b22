import pytest

from larkspur.core.threads import in_parallel


def numbers_then_a_fault():
    yield from (2, 1, 0)
    raise LookupError


def test_results_keep_their_order():
    assert list(in_parallel(str, range(50))) == [str(number) for number in range(50)]


def test_the_earliest_error_is_raised_after_the_results_before_it():
    found = []

    with pytest.raises(ZeroDivisionError):
        found.extend(in_parallel(lambda number: 4 // number, numbers_then_a_fault()))
    with pytest.raises(LookupError):
        found.extend(in_parallel(str, numbers_then_a_fault()))

    assert found == [2, 4, "2", "1", "0"]


def test_only_a_few_items_are_taken_ahead():
    items = iter(range(1000))

    next(in_parallel(str, items))

    assert next(items) <= 5
