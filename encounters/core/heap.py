"""A binary heap of integers. `heapq` would box every entry."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64


@final
class Heap:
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
