"""A creature as Foundry's Vagabond system stores it, read into a stat block of our own format."""

import re
from typing import Any

from pydantic import BaseModel, ValidationError, field_validator

from encounters.files.fields import fold, parse_dice
from encounters.vagabond.terms import DAMAGE_TYPES, KNACKS, SAVES, STATUSES


class _Stored(BaseModel):
    @field_validator("*", mode="before")
    @classmethod
    def _null_is_absent(cls, value: Any, info: Any) -> Any:
        return cls.model_fields[info.field_name].default if value is None else value


class _Action(_Stored):
    name: str = ""
    note: str = ""
    recharge: str = ""
    rollDamage: str | int = ""  # noqa: N815
    flatDamage: str | int = ""  # noqa: N815
    damageType: str = ""  # noqa: N815
    attackType: str = ""  # noqa: N815
    extraInfo: str = ""  # noqa: N815


class _Ability(_Stored):
    name: str = ""
    description: str = ""


class _System(_Stored):
    hd: int
    size: str = "medium"
    armor: int = 0
    morale: int = 0
    zone: str = ""
    speed: int = 0
    senses: str = ""
    threatLevel: float | None = None  # noqa: N815
    speedTypes: list[str] = []  # noqa: N815
    speedValues: dict[str, int | None] = {}  # noqa: N815
    immunities: list[str] = []
    weaknesses: list[str] = []
    statusImmunities: list[str] = []  # noqa: N815
    actions: list[_Action] = []
    abilities: list[_Ability] = []


_TRAITS: tuple[tuple[str, dict[str, Any]], ...] = (
    (
        r"targets within 5 feet of .* allies are vulnerable to its attacks",
        {"when": "attacking", "if": ["ally-beside-other"], "do": ["expose"]},
    ),
    (
        r"if it moves at least (\d+)' before an attack.*, the target is also knocked prone if it is (\w+) or smaller",
        {"when": "hit", "if": ["moved {0}", "other size-at-most {1}"], "do": ["prone"]},
    ),
    (r"is vulnerable while in sunlight", {"when": "always", "if": ["in-sunlight"], "do": ["have vulnerable"]}),
)


def read_actor(data: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A creature's name and stat block. Text that is not understood goes under `unmodelled`."""
    try:
        system = _System.model_validate(data.get("system"))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(["system", *map(str, first["loc"])])
        raise ValueError(f"this is not a Vagabond creature: {where}: {first['msg'].lower()}") from None
    left: list[str] = []
    block: dict[str, Any] = {
        "hp": max(system.hd if fold(system.size) == "small" else system.hd * 9 // 2, 1),
        "hd": max(system.hd, 1),
        "size": system.size,
        "armor": system.armor,
        "speed": system.speed,
        "morale": system.morale or None,
        "zone": system.zone or None,
        "threat_level": system.threatLevel,
        "immune": _known(system.immunities, DAMAGE_TYPES, "Immune", left),
        "weak": _known(system.weaknesses, DAMAGE_TYPES, "Weak", left),
        "status_immune": _known(system.statusImmunities, STATUSES, "Immune", left),
        "knacks": _known(re.findall(r"[^,]+", system.senses.replace("sense", "sight")), KNACKS, "Sense", left),
        "actions": _actions(system.actions, left),
        "traits": [trait for ability in system.abilities for trait in _traits(ability, left)],
    }
    for entry in system.speedTypes:
        way, _, feet = entry.lower().partition(" ")
        if way in ("fly", "swim", "climb", "cling"):
            block[way.replace("cling", "climb")] = feet or system.speedValues.get(way) or system.speed
        else:
            left.append(f"Movement: {entry}")
    return str(data.get("name", "")), {**block, "unmodelled": left}


def _known(words: list[str], names: tuple[str, ...], label: str, left: list[str]) -> list[str]:
    spellings = {fold(name): name for name in names}
    left += [f"{label}: {word.strip()}" for word in words if fold(word) not in spellings]
    return [spellings[fold(word)] for word in words if fold(word) in spellings]


def _traits(ability: _Ability, left: list[str]) -> list[dict[str, Any]]:
    text = ability.description.lower().replace("\u2019", "'").strip(". ")
    for pattern, trait in _TRAITS:
        if match := re.fullmatch(pattern, text):
            return [{**trait, "name": ability.name or None, "if": [one.format(*match.groups()) for one in trait["if"]]}]
    if ability.name or text:
        left.append(f"{ability.name}: {ability.description}".strip(": "))
    return []


def _actions(stored: list[_Action], left: list[str]) -> list[dict[str, Any]]:
    singles = {action.name: single for action in stored if (single := _single(action))}
    stems = {fold(name).removesuffix("s"): name for name in singles}
    actions = []
    for action in stored:
        parts = [re.fullmatch(r"([1-9]) ?[x\u00d7] ?(.+)", part) for part in action.extraInfo.split(" and ")]
        names = [stems.get(fold(part[2]).removesuffix("s")) if part else None for part in parts]
        if all(names):
            combo = [name for part, name in zip(parts, names, strict=True) if part for _ in range(int(part[1]))]
            actions.append({"name": action.name, "combo": combo, "recharge": action.recharge or None})
        elif action.name in singles:
            actions.append(singles[action.name])
            if action.extraInfo.strip() not in ("", "or (by Weapon)"):
                left.append(f"{action.name}: {action.extraInfo}")
        else:
            left.append(f"{action.name} [{action.note}]: {action.rollDamage} {action.extraInfo}".strip())
    return actions


def _single(action: _Action) -> dict[str, Any] | None:
    """A damaging attack or Cast on one target, or nothing if its note says any more than that."""
    match = re.fullmatch(
        rf"(melee attack|ranged attack|attack|cast)(?:,? (near|remote|touch|\d+'))?(?: \| ({'|'.join(SAVES)}))?",
        action.note.lower().strip(),
    )
    try:
        dice = parse_dice(action.rollDamage or action.flatDamage)
    except ValueError:
        return None
    if match is None or action.damageType == "healing" or not (dice.count or dice.bonus):
        return None
    return {
        "name": action.name,
        "attack": match[1].removesuffix("attack").strip() or "melee",
        "range": None if match[2] == "remote" else match[2],
        "save": match[3],
        "damage": str(dice),
        "type": [action.damageType] if action.damageType in DAMAGE_TYPES else [],
        "recharge": action.recharge or None,
    }
