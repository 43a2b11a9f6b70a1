"""The creatures that files define, whatever their format, and the files that define none."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from encounters.files.document import Document, DocumentPart
from encounters.files.errors import InputError, printable, refusal
from encounters.files.fields import MAX_NAME, normalize, quote, read_name
from encounters.files.game import game_named
from encounters.files.yaml_io import Step


@dataclass(frozen=True)
class Converted:
    """One creature, as a stat block of ours. What bears on a fight and was not understood is in the block itself."""

    name: str
    ruleset: str
    keys: dict[str, Any]
    source_id: str = ""
    """Its id where it came from, which tells apart two creatures of one name."""
    warnings: tuple[str, ...] = ()
    """Lines that were not understood, and guesses that the user should check."""
    line: int | None = None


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
class Unread:
    """A line of pasted text that was not understood."""

    file: str
    line: int
    text: str


class _ForeignDocument(Document):
    """A file that is not in our format. Every problem is reported on the line where the creature starts."""

    def __init__(self, origin: str, line: int | None) -> None:
        super().__init__("{}", ".json")
        self.origin, self._start = origin, line

    def line(self, path: tuple[Step, ...], row: int | None = None) -> int | None:
        return self._start


@dataclass(frozen=True)
class Definition:
    """A creature that a file offers. Its stat block is checked only when it is wanted."""

    name: str
    ruleset: str
    part: DocumentPart
    is_foundry: bool = False
    """`part` is a Foundry NPC, whose prose is read only when it is wanted."""
    source_id: str = ""
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, one: Converted, origin: str, place: int = 0) -> "Definition":
        """`place` tells apart the creatures of one file. Raises InputError."""
        try:
            name = read_name(one.name)
        except ValueError as error:
            raise refusal(str(error), origin, one.line) from None
        part = DocumentPart(_ForeignDocument(origin, one.line), (place,), one.keys)
        return cls(name, one.ruleset, part, source_id=one.source_id, warnings=one.warnings)

    @property
    def origin(self) -> str:
        return self.part.document.origin

    @property
    def spoken(self) -> str:
        """`Giant Ant` for `Ant, Giant`, normalized."""
        return normalize("".join(reversed(self.name.split(","))))

    def block(self) -> BaseModel:
        """Raises InputError."""
        written = self.written()
        document = written.document
        earlier, document.problems = document.problems, []
        try:
            block = self._validate(written)
            if block is None:
                raise document.error()
            return block
        finally:
            document.problems = earlier

    def written(self) -> DocumentPart:
        """Its keys in our own format. Raises InputError."""
        return self._converted if self.is_foundry else self.part

    @cached_property
    def _converted(self) -> DocumentPart:
        from encounters.files.importers.foundry.creature import read_actor

        line = line_of_key(self.part.document, "system")
        try:
            return DocumentPart(_ForeignDocument(self.origin, line), (), read_actor(self.part.value)[1])
        except ValueError as error:
            raise refusal(str(error), self.origin, line) from None

    def _validate(self, part: DocumentPart) -> BaseModel | None:
        if not isinstance(part.value, dict):
            part.fault(f"{self.name}: a stat block is a set of keys, not {quote(part.value)}")
            return None
        return part.validate(game_named(self.ruleset).block_model(part.value), self.name)


def line_of_key(document: Document, key: str) -> int:
    """Where an outside format's JSON first has a key. Finding the true line of a large export takes seconds."""
    text = document.text
    return text.count("\n", 0, max(text.find(f'"{key}"'), 0)) + 1


def numbered(name: str, number: int) -> str:
    """What the second and later creatures of one name are called. `Wizard 2` would be a Level 2 Wizard."""
    return name if number == 1 else f"{name[: MAX_NAME - len(str(number)) - 3]} ({number})"


def own_definitions(creatures: DocumentPart, ruleset: str) -> list[Definition]:
    """The entries under a file's `creatures` key."""
    found: dict[str, Definition] = {}
    for key in creatures.value if isinstance(creatures.value, dict) else ():
        try:
            name = read_name(key)
        except ValueError as error:
            creatures[key].fault(str(error))
            continue
        if normalize(name) in found:
            creatures[key].fault(f"{quote(name)} is given twice")
        found.setdefault(normalize(name), Definition(name, ruleset, creatures[key]))
    return list(found.values())
