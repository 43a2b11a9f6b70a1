"""Heroes as other tools save them: Foundry's character export, and vgbnd.app's two forms."""

from collections.abc import Mapping
from typing import Any

from encounters.files.importers.definitions import Converted
from encounters.files.importers.heroes import foundry, vgbnd
from encounters.files.importers.heroes.conversion import convert


def is_character(data: Any) -> bool:
    """Whether parsed JSON is somebody's character. Another game's is one too, so that its refusal can say so."""
    return isinstance(data, Mapping) and (foundry.is_actor(data) or vgbnd.is_native(data))


def read_character(data: Any) -> Converted:
    """Raises ValueError with the cause."""
    if not is_character(data):
        raise ValueError("this is not a character from Foundry or vgbnd.app")
    return convert(foundry.read(data) if foundry.is_actor(data) else vgbnd.read(data))
