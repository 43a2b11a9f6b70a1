"""Where creatures are looked up by name: an encounter's own, its imports, and the library."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from importlib import resources
from pathlib import Path

from encounters.files import imported
from encounters.files.document import Document
from encounters.files.errors import InputError
from encounters.files.fields import fold
from encounters.files.games import game_named
from encounters.files.listings import Listing, Skipped, numbered
from encounters.files.sources import SUFFIXES, Contents, files_under, read_path, sort_document
from encounters.files.user_files import LIBRARY, data_folder

__all__ = [
    "SUFFIXES", "ImportedShelf", "Listing", "Shelf", "built_in", "is_ready_made_hero", "our_shelf", "user_shelf",
    "with_libraries",
]  # fmt: skip


@dataclass
class Shelf:
    listings: list[Listing] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def find(self, name: str, ruleset: str) -> Listing | None:
        """The first listing spelled so, else the first so named, else one whose other names include it."""
        listings = [listing for listing in self.listings if listing.ruleset == ruleset]
        key = fold(name)
        found = [listing for listing in listings if fold(listing.name) == key]
        found.sort(key=lambda listing: listing.name != name)
        found = found or [one for one in listings if key == one.spoken or key == fold(one.source_id or one.name)]
        if not found and key.endswith(")"):
            found = [one for one in self.told_apart() if one.ruleset == ruleset and fold(one.name) == key]
        return next(iter(found), None)

    def told_apart(self) -> Iterator[Listing]:
        """Each listing, under a name that finds it."""
        seen: Counter[tuple[str, str]] = Counter()
        for listing in self.listings:
            key = listing.ruleset, fold(listing.name)
            seen[key] += 1
            yield listing if seen[key] == 1 else replace(listing, name=numbered(listing.name, seen[key]))

    def add_path(self, path: Path) -> None:
        """A file, which must be readable, or a folder or an archive, whose bad files are skipped."""
        self.skipped += read_path(path, self.add, wants_maps=False)

    def add(self, contents: Contents) -> None:
        self.listings += contents.listings()


class ImportedShelf:
    """What `foemind import` has stored. `find` reads one creature, however many there are."""

    skipped: tuple[Skipped, ...] = ()

    def __init__(self, ruleset: str) -> None:
        self._ruleset = ruleset

    @cached_property
    def listings(self) -> list[Listing]:
        return [entry.listing() for entry in imported.entries(self._ruleset) if not entry.is_hidden]

    def find(self, name: str, ruleset: str) -> Listing | None:
        entry = imported.find(name, ruleset)
        return None if entry is None else entry.listing()


def built_in(folder: str) -> dict[str, bytes]:
    """Our own files in a folder of the library, by name."""
    with suppress(FileNotFoundError):
        files = sorted((resources.files("encounters.library") / folder).iterdir(), key=lambda file: file.name)
        return {file.name.removesuffix(".yaml"): file.read_bytes() for file in files if file.name.endswith(".yaml")}
    return {}


@cache
def our_shelf(ruleset: str) -> Shelf:
    shelf = Shelf()
    for name, raw in built_in("creatures").items():
        if ruleset.encode() in raw:  # Parsing the other game's files would take most of the time.
            shelf.add(sort_document(Document(raw, f"{name}.yaml")))
    return shelf


def is_ready_made_hero(name: str, ruleset: str) -> bool:
    """Among heroes such a name means ours, whatever the user's library holds."""
    with suppress(ValueError):  # A near miss of a class may be a creature's name.
        if game_named(ruleset).ready_made(name) is not None:
            return True
    listing = our_shelf(ruleset).find(name, ruleset)
    return listing is not None and listing.origin == f"{ruleset}-heroes.yaml"


def user_shelf() -> Shelf:
    """The files in the user's library, which hide imported namesakes. They are read again when one changes."""
    folder = data_folder() / LIBRARY
    stamps = []
    for file in files_under(folder, SUFFIXES) if os.path.isdir(folder) else ():
        with suppress(FileNotFoundError):
            found = file.stat()
            stamps.append((file, found.st_ino, found.st_mtime_ns, found.st_size))
    return _user_shelf(folder, tuple(stamps)) if stamps else Shelf()


@lru_cache(maxsize=1)
def _user_shelf(folder: Path, stamps: tuple[object, ...]) -> Shelf:
    shelf = Shelf()
    for file in files_under(folder, SUFFIXES):
        try:
            shelf.add(sort_document(Document.read(file), is_named=False))
        except InputError as error:
            shelf.skipped.append(Skipped.because(str(file), error))
    return shelf


def with_libraries(shelves: Iterable[Shelf], ruleset: str) -> Iterator[Shelf | ImportedShelf]:
    """Everywhere to look, in order. A library is read only if the search gets that far."""
    yield from shelves
    yield user_shelf()
    yield ImportedShelf(ruleset)
    yield our_shelf(ruleset)
