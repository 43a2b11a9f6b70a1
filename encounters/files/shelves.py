"""Where creatures are looked up by name: an encounter's own, its imports, and the library."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path

from pydantic import BaseModel

from encounters.files.document import Document, Part
from encounters.files.errors import InputError, Problem, printable
from encounters.files.fields import fold, quote, read_name
from encounters.files.games import game_named
from encounters.files.schema import CreatureFile, EncounterFile
from encounters.files.user_files import LIBRARY, data_folder

MAX_FILES = 20_000
SUFFIXES = (".yaml", ".yml", ".json")


@dataclass(frozen=True)
class Skipped:
    file: str
    reason: str
    is_faulty: bool = False
    """It could not be read, as against holding no creature."""

    @classmethod
    def because(cls, file: str, error: InputError) -> "Skipped":
        causes = (f"line {one.line}: {one.cause}" if one.line else one.cause for one in error.problems[:5])
        return cls(file, printable("; ".join(causes)), is_faulty=True)


@dataclass(frozen=True)
class Listing:
    """A creature that a file offers. Its stat block is checked only when it is wanted."""

    name: str
    ruleset: str
    part: Part
    is_foundry: bool = False

    def block(self) -> BaseModel:
        """Raises InputError."""
        document = self.part.document
        earlier, document.problems = document.problems, []
        try:
            block = self._validate(self.written())
            if block is None:
                raise document.error()
            return block
        finally:
            document.problems = earlier

    def written(self) -> Part:
        """Its keys in our own format."""
        return self._converted() if self.is_foundry else self.part

    def _converted(self) -> Part:
        from encounters.files.vagabond.foundry import read_actor

        try:
            return Part(self.part.document, ("system",), read_actor(self.part.value)[1])
        except ValueError as error:
            self.part["system"].fault(str(error))
            raise self.part.document.error() from None

    def _validate(self, part: Part) -> BaseModel | None:
        if not isinstance(part.value, dict):
            part.fault(f"{self.name}: a stat block is a set of keys, not {quote(part.value)}")
            return None
        return part.validate(game_named(self.ruleset).block_model(part.value), self.name)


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
        return next(iter(found or (listing for listing in listings if key in _other_names(listing))), None)

    def add_path(self, path: Path) -> None:
        """A file, which must be readable, or a folder, whose bad files are skipped."""
        if not os.path.isdir(path):
            self.add_document(Document.read(path))
            return
        for file in files_under(path):
            try:
                self.add_document(Document.read(file), in_folder=True)
            except InputError as error:
                self.skipped.append(Skipped.because(str(file), error))

    def add_document(self, document: Document, in_folder: bool = False) -> None:
        root, found, reason = document.root, [], ""
        if root["ruleset"].value is not None or root["creatures"].value is not None:
            keys = root.validate(EncounterFile if is_encounter(document) else CreatureFile)
            found = [] if keys is None else own_listings(root["creatures"], keys.ruleset)
            reason = "it has no creatures of its own"
        elif fold(root["type"].value) == "npc":
            try:
                found = [Listing(read_name(root["name"].value), "vagabond", root, is_foundry=True)]
            except ValueError as error:
                root["name"].fault(str(error))
        elif root["type"].value is not None and (root["_id"].value or root["system"].value) is not None:
            is_folder = root["system"].value is None
            reason = "a Foundry folder record" if is_folder else f"a Foundry {quote(root['type'].value)}, not an NPC"
        else:
            reason = 'it is neither a Foundry NPC nor a file with "ruleset" and "creatures"'
            if not in_folder:
                root.fault(reason)
        document.check()
        self.listings += found
        if not found:
            self.skipped.append(Skipped(document.origin, printable(reason)))


def is_encounter(document: Document) -> bool:
    return any(document.root[key].value is not None for key in ("groups", "map", "import", "ships"))


def own_listings(creatures: Part, ruleset: str) -> list[Listing]:
    """The entries under a file's `creatures` key."""
    found: dict[str, Listing] = {}
    for key in creatures.value if isinstance(creatures.value, dict) else ():
        try:
            name = read_name(key)
        except ValueError as error:
            creatures[key].fault(str(error))
            continue
        if fold(name) in found:
            creatures[key].fault(f"{quote(name)} is given twice")
        found.setdefault(fold(name), Listing(name, ruleset, creatures[key]))
    return list(found.values())


def files_under(folder: Path) -> list[Path]:
    """The YAML and JSON files at any depth, in a fixed order, hidden ones apart."""

    def refuse(error: OSError) -> None:
        raise InputError([Problem(str(error.filename), None, f"cannot be read: {error.strerror}")])

    found: list[Path] = []
    seen = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        seen += len(folders) + len(names)
        if seen > MAX_FILES:
            raise InputError([Problem(str(folder), None, f"the folder holds more than {MAX_FILES:,} files")])
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += (Path(parent, name) for name in sorted(names) if name.lower().endswith(SUFFIXES) and name[0] != ".")
    return [file for file in found if os.path.isfile(file)]


def built_in(folder: str) -> dict[str, bytes]:
    """Our own files in a folder of the library, by name."""
    with suppress(FileNotFoundError):
        files = sorted((resources.files("encounters.library") / folder).iterdir(), key=lambda file: file.name)
        return {file.name.removesuffix(".yaml"): file.read_bytes() for file in files if file.name.endswith(".yaml")}
    return {}


@cache
def _our_shelf(ruleset: str) -> Shelf:
    shelf = Shelf()
    for name, raw in built_in("creatures").items():
        if ruleset.encode() in raw:  # Parsing the other game's files would take most of the time.
            shelf.add_document(Document(raw, f"{name}.yaml"))
    return shelf


def user_shelf() -> Shelf:
    """The user's library, in the data folder. It is read again when a file in it changes."""
    folder = data_folder() / LIBRARY
    stamps = []
    for file in files_under(folder) if os.path.isdir(folder) else ():
        with suppress(FileNotFoundError):
            found = file.stat()
            stamps.append((file, found.st_ino, found.st_mtime_ns, found.st_size))
    return _user_shelf(folder, tuple(stamps)) if stamps else Shelf()


@lru_cache(maxsize=1)
def _user_shelf(folder: Path, stamps: tuple[object, ...]) -> Shelf:
    shelf = Shelf()
    shelf.add_path(folder)
    return shelf


def with_libraries(shelves: Iterable[Shelf], ruleset: str) -> Iterator[Shelf]:
    """Everywhere to look, in order. A library is read only if the search gets that far."""
    yield from shelves
    yield user_shelf()
    yield _our_shelf(ruleset)


def _other_names(listing: Listing) -> tuple[str, ...]:
    """`Giant Ant` for `Ant, Giant`, and the Foundry id, which tells apart two creatures of one name."""
    spoken = fold("".join(reversed(listing.name.split(","))))
    return (spoken, fold(listing.part["_id"].value or spoken)) if listing.is_foundry else (spoken,)
