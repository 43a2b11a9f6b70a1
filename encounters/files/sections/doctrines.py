"""The `doctrine` and `doctrines` keys, and doctrine files."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from encounters.core.doctrine import FORMATIONS, KNOWLEDGE, TO_WIN, Doctrine
from encounters.files.document import OUTSIDE, Document, DocumentPart, named_file
from encounters.files.errors import InputError
from encounters.files.fields import Name, Strict, comma_separated, likely, normalize, not_yes_or_no, offer, quote, word
from encounters.files.importers.sources import SUFFIXES
from encounters.files.lookup import built_in

MAX_LIKES = 20
_NONE = "none"
_OWN = "its own"


def _chance(value: Any) -> float:
    text = str(value).strip()
    try:
        chance = (
            0.0 if normalize(text) == "never" else float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        )
    except ValueError:
        chance = -1.0
    if not 0 <= chance < 1:
        raise ValueError(f"{quote(value)} is not a chance under 100%. Write it like 25% or 0.25, or 0 for never")
    return chance


def _formations(value: Any) -> Any:
    """An older file may name a formation that there no longer is, which is passed over."""
    if isinstance(value, str):
        value = {"all": list(FORMATIONS), _NONE: []}.get(normalize(value), comma_separated(value))
    if not isinstance(value, list | tuple):
        return value
    return [name for name in value if not isinstance(name, str) or normalize(name) not in ("pincer", "stack")]


Weight = Annotated[float, BeforeValidator(not_yes_or_no), Field(le=10, allow_inf_nan=False)]


class DoctrineKeys(Strict):
    """A key that is left out is as in the doctrine that this one is `like`."""

    like: Annotated[str, Field(min_length=1, max_length=1000)] | None = None
    name: Name | None = None
    wounds: Annotated[Weight, Field(ge=0.1)] | None = None
    kills: Annotated[Weight, Field(ge=0)] | None = None
    skin: Annotated[Weight, Field(ge=0)] | None = None
    withdraws_below: Annotated[float, BeforeValidator(_chance)] | None = None
    surrenders: bool | None = None
    rearguard: bool | None = None
    skirmishes: bool | None = None
    flanks: bool | None = None
    focuses: bool | None = None
    formations: Annotated[tuple[Annotated[str, word(*FORMATIONS)], ...], BeforeValidator(_formations)] | None = None
    plans: bool | None = None
    knows: Annotated[str, word(*KNOWLEDGE)] | None = None
    friendly_fire: bool | None = None


def read_doctrine(part: DocumentPart) -> Doctrine:
    """A name, a file or a set of keys, anywhere in an encounter file. Faults are noted on the part's Document."""
    return _read(part, _OWN, ())


def doctrine_named(root: DocumentPart, name: str) -> Doctrine:
    """One of ours, as the file's own `doctrines` may have amended it."""
    return _look_up(root, name, ())


def check_own_doctrines(root: DocumentPart) -> None:
    """Those under `doctrines` are checked whether or not a group follows them."""
    for name in _own(root):
        _read(root["doctrines"][name], name, (normalize(name),))


@cache
def our_doctrines() -> dict[str, bytes]:
    return built_in("doctrines")


def _own(root: DocumentPart) -> list[str]:
    table = root["doctrines"].value
    return list(table) if isinstance(table, dict) else []


def _read(part: DocumentPart, name: str, trail: tuple[str, ...]) -> Doctrine:
    """`trail` holds the names and files that led here."""
    if part.value is None:
        return TO_WIN
    if isinstance(part.value, str):
        return _look_up(part, part.value.strip(), trail)
    if not isinstance(part.value, dict):
        part.fault(f"a doctrine is a name, a file or a set of keys, not {quote(part.value)}")
        return TO_WIN
    keys = part.salvage(DoctrineKeys) or DoctrineKeys()
    base = TO_WIN if keys.like is None else _look_up(part["like"], keys.like.strip(), trail)
    given = keys.model_dump(exclude_none=True, exclude={"like"})
    if keys.knows is not None:
        given["knows"] = KNOWLEDGE.index(keys.knows)
    return replace(base, **{"name": base.name if name == _OWN and base.name else name, **given})


def _look_up(part: DocumentPart, name: str, trail: tuple[str, ...]) -> Doctrine:
    """The file's own come before ours, but for one that is `like` its own name."""
    root, key = part.document.root, normalize(name)
    if len(trail) > MAX_LIKES:
        part.fault(f'"like" goes through more than {MAX_LIKES} doctrines')
        return TO_WIN
    if name.lower().endswith(SUFFIXES):
        return _from_file(part, name, trail)
    for own in _own(root):
        if normalize(own) == key and key not in trail:
            return _read(root["doctrines"][own], own, (*trail, key))
    for ours, raw in our_doctrines().items():
        if normalize(ours) == key:
            return _read(Document(raw, f"{ours}.yaml").root, ours, ())
    if key in trail:
        part.fault(f"the doctrine {quote(name)} is like itself")
    elif key not in ("", _NONE):
        part.fault(f"no doctrine is called {quote(name)}{offer(name, [*_own(root), *our_doctrines()])}")
    return TO_WIN


def _from_file(part: DocumentPart, name: str, trail: tuple[str, ...]) -> Doctrine:
    path = named_file(Path(part.document.origin).parent, name)
    if path is None:
        part.fault(f"cannot read the doctrine {quote(name)}: {OUTSIDE}")
        return TO_WIN
    if not os.path.isfile(path):
        nearby = os.listdir(path.parent) if os.path.isdir(path.parent) and os.access(path.parent, os.R_OK) else []
        part.fault(f"there is no doctrine file {quote(name)}{likely(path.name, nearby)}")
        return TO_WIN
    if os.path.realpath(path) in trail:
        part.fault(f"the doctrine {quote(name)} is like itself")
        return TO_WIN
    try:
        document = Document.read(path)
        doctrine = _read(document.root, path.stem, (*trail, os.path.realpath(path)))
        document.check()
    except InputError as error:
        for problem in error.problems:
            part.document.add(problem)
        return TO_WIN
    return doctrine
