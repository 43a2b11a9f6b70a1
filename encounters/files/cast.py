"""The creatures that one encounter defines or names, each resolved and checked once."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from encounters.core.creature import Creature
from encounters.files import imported
from encounters.files.confinement import OUTSIDE, named_file
from encounters.files.document import Part
from encounters.files.errors import InputError
from encounters.files.fields import fold, likely, quote
from encounters.files.game import Game
from encounters.files.games import GAMES
from encounters.files.listings import Listing, Skipped, own_listings
from encounters.files.shelves import ImportedShelf, Shelf, is_ready_made_hero, our_shelf, with_libraries
from encounters.files.uvtt import is_map_name

Built = Mapping[str, tuple[BaseModel, Creature]]
"""Creatures under `creatures` that need not be checked and built again, by name."""


class Cast:
    def __init__(
        self, root: Part, imports: list[str], folder: Path, game: Game, settings: BaseModel, built: Built
    ) -> None:
        self._built = built
        self.blocks: list[tuple[str, BaseModel]] = []
        self.written: list[dict[str, Any]] = []
        self.creatures: list[Creature] = []
        self._game = game
        self._settings = settings
        self._document = root.document
        self._indexes: dict[tuple[object, ...], int | None] = {}
        self._own = Shelf(own_listings(root["creatures"], game.name))
        self._imported = Shelf()
        self._kept = Shelf()
        self._ready_made: dict[str, Listing] = {}
        self._lacks_an_import = False
        for index, name in enumerate(imports):
            if name not in imports[:index] and not is_map_name(name):
                self._import(root["import"][index], name, folder)
        for listing in self._own.listings:
            self._resolve(listing)

    def keep_built_in(self, names: list[str], part: Part) -> None:
        """These names mean our own creatures, whatever the user's library holds."""
        ruleset = self._game.name
        for index, name in enumerate(names):
            if listing := our_shelf(ruleset).find(name, ruleset):
                self._kept.listings.append(listing)
            else:
                hint = likely(name, (one.name for one in our_shelf(ruleset).listings if one.ruleset == ruleset))
                part[index].fault(f"no built-in creature is called {quote(name)}{hint}")

    def find(self, name: str, part: Part, max_hp: int | None = None, is_hero: bool = False) -> int | None:
        """An index into `blocks` and `creatures`, or None once the problem is noted."""
        for shelf in self._shelves(name, is_hero):
            listing = shelf.find(name, self._game.name)
            if listing is not None:
                return self._resolve(listing, max_hp)
            # A namesake further down must not stand in for a creature whose file is broken.
            for skipped in shelf.skipped:
                if skipped.is_faulty and fold(Path(skipped.file).stem).startswith(fold(name)):
                    part.fault(f"{quote(name)} may be in {skipped.file}, which cannot be read: {skipped.reason}")
                    return None
        try:
            ready = self._game.ready_made(name)
        except ValueError as error:
            part.fault(str(error))
            return None
        if ready is not None:
            listing = Listing(ready[0], self._game.name, Part(part.document, part.path, ready[1]))
            return self._resolve(self._ready_made.setdefault(listing.name, listing), max_hp)
        if not self._lacks_an_import:
            part.fault(self._miss(name))
        return None

    def offered(self) -> list[int]:
        """As `find`, for every creature that the file defines or imports."""
        indexes = map(self._resolve, [*self._own.listings, *self._imported.listings])
        return [index for index in indexes if index is not None]

    def unreadable(self) -> list[Skipped]:
        """The broken files in imported folders."""
        return [skipped for skipped in self._imported.skipped if skipped.is_faulty]

    def _shelves(self, name: str, is_hero: bool) -> Iterator[Shelf | ImportedShelf]:
        yield from (self._own, self._imported, self._kept)
        if is_hero and is_ready_made_hero(name, self._game.name):
            yield our_shelf(self._game.name)
        else:
            yield from with_libraries((), self._game.name)

    def _miss(self, name: str) -> str:
        ruleset = self._game.name
        listings = [one for shelf in with_libraries((self._own, self._imported), ruleset) for one in shelf.listings]
        stored = (imported.find(name, game) for game in GAMES)
        for listing in (*listings, *(entry.listing() for entry in stored if entry)):
            if fold(listing.name) == fold(name):
                return f"{quote(name)} is a creature for {listing.ruleset}, and this fight is {ruleset}"
        hint = likely(name, (listing.name for listing in listings if listing.ruleset == ruleset))
        faulty = self.unreadable()
        if faulty and not hint:
            hint = f". {faulty[0].file} could not be read: {faulty[0].reason}"
        return f"no creature is called {quote(name)}{hint}"

    def _import(self, part: Part, name: str, folder: Path) -> None:
        path = named_file(folder, name)
        if path is None:
            part.fault(f"cannot import {quote(name)}: {OUTSIDE}")
        elif not os.path.exists(path):
            siblings = os.listdir(path.parent) if os.path.isdir(path.parent) and os.access(path.parent, os.R_OK) else []
            part.fault(
                f"cannot import {quote(name)}: there is no file or folder at {path}{likely(path.name, siblings)}"
            )
        elif not os.path.isdir(path) and not os.path.isfile(path):
            part.fault(f"cannot import {quote(name)}: it is neither a file nor a folder")
        else:
            try:
                self._imported.add_path(path)
                return
            except InputError as error:
                part.fault(f"cannot import {quote(name)}")
                self._note(error)
        self._lacks_an_import = True

    def _resolve(self, listing: Listing, max_hp: int | None = None) -> int | None:
        key = listing.origin, listing.part.path, listing.name, max_hp
        if key not in self._indexes:
            self._indexes[key] = None
            known = (
                self._built.get(listing.name)
                if listing.part.path == ("creatures", listing.name) and listing.part.document is self._document
                else None
            )
            try:
                block = known[0] if known else listing.block()
            except InputError as error:
                self._note(error)
            else:
                written = listing.written().value
                if max_hp is not None:
                    known, hp = None, {self._game.hp_key: max_hp}
                    block = block.model_copy(update=hp)
                    written = {name: value for name, value in written.items() if fold(name) not in hp} | hp
                self._indexes[key] = len(self.blocks)
                self.blocks.append((listing.name, block))
                self.written.append(written)
                self.creatures.append(
                    known[1] if known else self._game.build_creature(listing.name, block, self._settings)
                )
        return self._indexes[key]

    def _note(self, error: InputError) -> None:
        for problem in error.problems:
            self._document.add(problem)
