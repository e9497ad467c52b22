"""Codes numbered in order of first appearance, in little memory however many there are."""

from array import array
from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from larkspur.core.engine.halfhours import Ints

MOST_IN_A_DICT = 100_000
NOT_FOUND = -1
_HASH_MASK = 2**32 - 1


class CodeList(Sequence[str]):
    """A dict is quickest, and holds the first codes. But it takes 140 bytes for each, so the rest
    are found through a hash table of their numbers, which takes about 30 with the code itself.
    """

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._text, self._ends = bytearray(), array("I", [0])
        self._hashes, self._slots = array("I"), array("i", [NOT_FOUND])
        self._replaced: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self._hashes)

    def __getitem__(self, number: Any) -> Any:
        if isinstance(number, slice):
            return list(map(self._code, range(len(self))[number]))
        return self._code(range(len(self))[number])

    def find(self, code: str) -> int:
        """Return a code's number, or `NOT_FOUND`."""
        number = self._numbers.get(code, NOT_FOUND)
        if number != NOT_FOUND or len(self._slots) == 1:
            return number
        slots, hashed = self._slots, hash(code) & _HASH_MASK
        slot = hashed % len(slots)
        while (number := slots[slot]) != NOT_FOUND:
            if self._hashes[number] == hashed and self._code(number) == code:
                break
            slot = (slot + 1) % len(slots)
        return number

    def find_each(self, codes: Sequence[str]) -> Ints:
        if len(self) > len(self._numbers):
            return np.fromiter(map(self.find, codes), np.int64, len(codes))
        return np.fromiter(map(self._numbers.get, codes, repeat(NOT_FOUND)), np.int64, len(codes))

    def add(self, code: str) -> int:
        """Give a code that is not here yet the next number, and return that."""
        number = len(self._hashes)
        self._text += code.encode()
        self._ends.append(len(self._text))
        self._hashes.append(hash(code) & _HASH_MASK)
        if number < MOST_IN_A_DICT:
            self._numbers[code] = number
        elif 2 * number < len(self._slots):
            self._place(number)
        else:
            self._slots = array("i", [NOT_FOUND]) * (8 * number + 2)
            for each in range(len(self._numbers), number + 1):
                self._place(each)
        return number

    def replace(self, number: int, code: str) -> None:
        """Have a number stand for another code, by which it will not be found."""
        self._replaced[number] = code

    def _code(self, number: int) -> str:
        if number in self._replaced:
            return self._replaced[number]
        return self._text[self._ends[number] : self._ends[number + 1]].decode()

    def _place(self, number: int) -> None:
        slots = self._slots
        slot = self._hashes[number] % len(slots)
        while slots[slot] != NOT_FOUND:
            slot = (slot + 1) % len(slots)
        slots[slot] = number
