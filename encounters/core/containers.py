"""A heap and a cache for the hot loop. Compiled, `heapq` and `dict` would box every integer."""

from typing import Generic, TypeVar, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64


@final
class Heap:
    """A binary min-heap of integers."""

    def __init__(self) -> None:
        self.size: i64 = 0
        self._entries = vec[i64]([0] * 64)

    def push(self, entry: i64) -> None:
        self.size += 1
        if self.size == len(self._entries):
            self._entries = append(self._entries, 0)
        entries, slot = self._entries, self.size
        while slot > 1 and entries[slot >> 1] > entry:
            entries[slot] = entries[slot >> 1]
            slot >>= 1
        entries[slot] = entry

    def pop(self) -> i64:
        """The least entry."""
        entries, size = self._entries, self.size
        least, entry = entries[1], entries[size]
        slot: i64 = 1
        while 2 * slot < size:
            child = 2 * slot
            # With no branch to guess. At the heap's end this meets `entry` itself, which stops the loop.
            child += i64(entries[child + 1] < entries[child])
            if entries[child] >= entry:
                break
            entries[slot] = entries[child]
            slot = child
        entries[slot] = entry
        self.size = size - 1
        return least


T = TypeVar("T")


@final
class IntCache(Generic[T]):
    """Keys are not negative. Past `limit` entries it forgets everything, so keep only what can be worked out again."""

    def __init__(self, limit: i64 = 1 << 17) -> None:
        self._limit = limit
        self._used: i64 = 0
        self._mask: i64 = 15
        self._keys = vec[i64]([-1] * 32)
        self._values: list[object] = [None] * 16

    def get(self, first: i64, second: i64) -> T | None:
        slot = self._slot(first, second)
        return cast("T | None", self._values[slot])

    def put(self, first: i64, second: i64, value: T) -> T:
        if self._used >= self._limit:
            self._resize(16, keep=False)
        elif self._used * 8 > self._mask:
            self._resize(self._mask * 4 + 4, keep=True)
        self._store(first, second, value)
        return value

    def _slot(self, first: i64, second: i64) -> i64:
        # Every product stays under 63 bits, so compiled and interpreted arithmetic agree.
        mixed = ((first ^ first >> 29) & 0x3FFFFFFF) * 0x2C1B3C6D + ((second ^ second >> 29) & 0x3FFFFFFF) * 0x297A2D39
        slot = (mixed >> 24 ^ mixed >> 40) & self._mask
        while True:
            left, right = 2 * slot, 2 * slot + 1
            known = self._keys[left]
            if known < 0 or (known == first and self._keys[right] == second):
                return slot
            slot = (slot + 1) & self._mask

    def _store(self, first: i64, second: i64, value: object) -> None:
        slot = self._slot(first, second)
        if self._keys[2 * slot] < 0:
            self._used += 1
        self._keys[2 * slot] = first
        self._keys[2 * slot + 1] = second
        self._values[slot] = value

    def _resize(self, slots: i64, keep: bool) -> None:
        keys, values = self._keys, self._values
        self._used = 0
        self._mask = slots - 1
        self._keys = vec[i64]([-1] * (2 * slots))
        self._values = [None] * slots
        if keep:
            for slot in range(len(values)):
                if keys[2 * slot] >= 0:
                    self._store(keys[2 * slot], keys[2 * slot + 1], values[slot])
