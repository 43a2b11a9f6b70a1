"""The `library` key: an encounter's own copies of the classes, perks, items and Spells that its Heroes use."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Excerpts = dict[str, dict[str, dict[str, Any] | None]]
"""By book, then by name. None stands for a name that the book does not have."""

BOOKS = ("classes", "ancestries", "perks", "items", "spells")

_IN_USE: ContextVar[Excerpts] = ContextVar("excerpts")


@contextmanager
def using(excerpts: Excerpts) -> Iterator[None]:
    """Look-ups try these first, and add to them whatever they take from our library."""
    token = _IN_USE.set(excerpts)
    try:
        yield
    finally:
        _IN_USE.reset(token)


def excerpts_of(book: str) -> dict[str, dict[str, Any] | None]:
    return _IN_USE.get({}).setdefault(book, {})
