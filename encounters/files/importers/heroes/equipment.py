"""A character's possessions, as the `weapons`, `armor` and `items` of a stat block."""

import re
from collections import Counter
from typing import Any

from encounters.files.fields import normalize, parse_dice
from encounters.files.importers.foundry.statuses import CausedStatus, riders_for
from encounters.files.importers.heroes.character import ImportedHero, Possession, in_the_book
from encounters.files.vagabond.gear import ARMOR, MATERIALS, WEAPON_PROPERTIES, Weapon, table_name
from encounters.vagabond.constants import DAMAGE_TYPES

_MOST_WEAPONS = 12
_MATERIALS = {normalize(name): name for name in MATERIALS} | {"silvered": "silver", "orichalum": "orichalcum"}
_PLAIN_MATERIALS = ("", "none", "common", "iron", "steel", "wood", "mythral")
"""Mythral only weighs less."""
_GRIPS = {"f": 0, "fist": 0, "1h": 1, "onehanded": 1, "v": 1, "versatile": 1, "2h": 2, "twohanded": 2}
_BLOWS = ("blunt", "piercing", "slashing", "physical")
_TYPES = {normalize(name): name for name in DAMAGE_TYPES}
_PLUS = re.compile(r"\+ ?([1-5])\b")
_BONUS_POWER = re.compile(r"(?:bonus)?(?:weapon|armor)?(?:bonus)?\+?([1-5]|i{1,3})")
_MADE_OF = re.compile(r"(?i)\b(silver(?:ed)?|cold[ -]?iron|adamant|orichalcum|mythral)\b")
_SAME_WEAPON = re.compile(r"(?i)\((thrown|finesse|brawl)\)")
_LIGHTS = ("Torch", "Lantern")


def read_kit(hero: ImportedHero) -> dict[str, Any]:
    owned = [one for one in hero.possessions if one.name and one.quantity > 0 and not _is_breath(hero, one)]
    weapons = [one for one in owned if _kind(one) == "weapon"]
    suits = [one for one in owned if _kind(one) == "armor"]
    worn = [_armor(hero, one) for one in suits if one.is_equipped]
    armor, extra = max(filter(None, worn), key=lambda suit: ARMOR[suit[0]["is"]][0], default=({"is": "none"}, 0))
    hero.bonuses["armor"] += extra
    in_hand = _weapons(hero, [one for one in weapons if one.is_equipped])
    held = {table_name(one.name) or one.name for one in weapons if one.is_equipped} | {"Unarmed"}
    stowed = [one.name for one in weapons if (table_name(one.name) or one.name) not in held]
    if stowed := list(dict.fromkeys(stowed + [one.name for one in suits if not worn])):
        hero.unmodelled.append(f"Carried, and not equipped: {'; '.join(stowed[:_MOST_WEAPONS])}")
    return {
        "weapons": in_hand,
        "armor": armor if len(armor) > 1 else armor["is"],
        "items": _items(hero, [one for one in owned if _kind(one) not in ("weapon", "armor")]),
    }


def breath_of(hero: ImportedHero) -> str:
    """The element of a Draken's breath, which Foundry keeps on a weapon."""
    return next((normalize(one.damage_type) for one in hero.possessions if _is_breath(hero, one)), "")


def _is_breath(hero: ImportedHero, one: Possession) -> bool:
    return normalize(hero.ancestry).startswith("draken") and normalize(one.name).startswith("breathattack")


def _book_weapon(name: str) -> str | None:
    return table_name(_MADE_OF.sub("", _PLUS.sub("", name)))


def _kind(one: Possession) -> str:
    """A shield is a weapon, wherever it is filed."""
    if one.kind in ("", "armor") and _book_weapon(one.name):
        return "weapon"
    if one.kind:
        return one.kind
    return "armor" if one.rating or "armor" in normalize(one.name) else "weapon" if one.damage and one.grip else "gear"


def _make(hero: ImportedHero, one: Possession) -> dict[str, Any]:
    """Its `material` and `relic`."""
    keys: dict[str, Any] = {}
    named = _MADE_OF.search(one.name)
    material = normalize(named[1] if named and normalize(one.material) in _PLAIN_MATERIALS else one.material)
    if material in _MATERIALS:
        keys["material"] = _MATERIALS[material]
    elif material not in _PLAIN_MATERIALS:
        hero.unmodelled.append(f"{one.name}: it is made of {one.material}")
    pluses = [] if one.relic is None else [one.relic]
    for power in one.powers:
        match = _BONUS_POWER.fullmatch(normalize(power))
        if match:
            pluses.append(int(match[1]) if match[1].isdigit() else len(match[1]))
        else:
            hero.unmodelled.append(f"{one.name}: {power}")
    pluses += map(int, _PLUS.findall(one.name))
    return keys | ({"relic": max(pluses)} if pluses else {})


def _weapons(hero: ImportedHero, equipped: list[Possession]) -> list[Any]:
    """Foundry has `Dagger (Thrown)` beside `Dagger`, for another use of the same blade. Bare fists go last."""
    read: list[Any] = []
    seen: set[str | None] = set()
    for one in sorted(equipped, key=lambda one: (table_name(one.name) == "Unarmed", "(" in one.name)):
        if _SAME_WEAPON.search(one.name) and (table_name(one.name) or one.name.partition(" (")[0]) in seen:
            continue
        seen.add(table_name(one.name) or one.name)
        if len(read) == _MOST_WEAPONS:
            hero.unmodelled.append(f"Weapon: {one.name}, since a Hero has at most {_MOST_WEAPONS}")
            continue
        try:
            read.append(_weapon(hero, one))
        except ValueError:
            cause = f'its damage, "{one.damage}", is not understood' if one.damage else "the file gives no damage"
            hero.warn(f"Weapon: {one.name}: {cause}")
        else:
            weapon = Weapon.model_validate(read[-1])
            attack = "ranged" if weapon.has("ranged") else "melee"
            only_with = f"action {weapon.name.partition(' (')[0]}"
            add_statuses(hero, one.name, one.on_hit, attack, [only_with])
            add_statuses(hero, one.name, one.on_crit, attack, [only_with, "crit"])
    return read


def add_statuses(
    hero: ImportedHero, name: str, statuses: list[CausedStatus], attack: str, requirements: list[str]
) -> None:
    """Traits that inflict an item's Statuses on a hit."""
    for caused in statuses:
        for rider in riders_for(caused, name, attack, "", hero.unmodelled):
            hero.traits.append(rider | {"name": name, "when": "hit", "if": [*requirements, *rider.get("if", [])]})


def _weapon(hero: ImportedHero, one: Possession) -> str | dict[str, Any]:
    """Only what differs from the book is written. Raises ValueError if it has no damage to roll."""
    base = _book_weapon(one.name)
    book = Weapon.model_validate(base) if base else None
    keys: dict[str, Any] = {"is": base} if base else {}
    if not table_name(one.name):
        keys["name"] = one.name
    hands = _GRIPS.get(normalize(one.grip), book.hands if book else 1)
    properties = _properties(hero, one, book)
    dice = parse_dice({"-": "0", "": book.damage if book else ""}.get(one.damage, one.damage))
    if "versatile" in properties and one.held_in == 1:
        properties.remove("versatile")
    elif "versatile" in properties:
        hands = one.held_in or hands
        if one.held_in == 2 and one.two_handed_damage:
            larger = parse_dice(one.two_handed_damage)
            if larger != dice._replace(sides=min(dice.sides + 2, 12)):
                dice, properties = larger, properties - {"versatile"}
    made = _make(hero, one)
    if 0 < made.get("relic", 0) <= dice.bonus and dice.count:  # The file has added the Relic's bonus already.
        dice = dice._replace(bonus=dice.bonus - made["relic"])
    damage = str(dice._replace(explodes=dice.explodes or (one.explodes and dice.sides > 1)))
    if book is None or damage != book.damage:
        keys["damage"] = damage
    if hands != (book.hands if book else 1) and not (book and book.hands == 0 and hands == 1):
        keys["hands"] = hands
    if properties != set(book.properties if book else []):
        keys["properties"] = sorted(properties)
    kind = normalize(one.damage_type)
    if kind in _TYPES and not (book and kind in _BLOWS):
        keys["type"] = _TYPES[kind]
    elif kind and kind not in _TYPES:
        hero.unmodelled.append(f"{one.name}: {one.damage_type} damage")
    keys |= made
    Weapon.model_validate(keys)
    return base if base and len(keys) == 1 else keys


def _properties(hero: ImportedHero, one: Possession, book: Weapon | None) -> set[str]:
    said = {
        normalize(name): name for name in (book.properties if book and not one.properties else one.properties or [])
    }
    hero.unmodelled += [f"{one.name}: {name}" for key, name in said.items() if key and key not in WEAPON_PROPERTIES]
    properties = said.keys() & set(WEAPON_PROPERTIES)
    if normalize(one.grip) in ("v", "versatile") or (book and not one.grip and book.has("versatile")):
        properties.add("versatile")
    if book is not None:
        return properties | ({"ranged", "near"} & set(book.properties))
    skill, reach = normalize(one.skill), normalize(one.range)
    properties |= {skill} & {"brawl", "finesse"}
    if "thrown" not in properties and (skill == "ranged" or (not skill and reach == "far")):
        properties.add("ranged")
    if reach == "near" and not properties & {"thrown", "long"}:
        properties |= {"near"} if "ranged" in properties else {"long"} if skill else {"ranged", "near"}
    return properties


def _armor(hero: ImportedHero, one: Possession) -> tuple[dict[str, Any], int] | None:
    """Its keys, and the rating that it has beyond them. A stored rating may include its material and its bonus."""
    made = _make(hero, one)
    added = made.get("relic", 0) + (made.get("material") == "adamant")
    kinds = list(ARMOR)
    kind = next((kind for said in (one.weight, one.name) for kind in kinds[1:] if kind in normalize(said)), None)
    if kind is None and one.rating is None:
        hero.warn(f"Armor: {one.name}: the file gives no rating")
        return None
    kind = kind or kinds[min(max(one.rating or 0, 0), len(kinds) - 1)]
    return {"is": kind, **made}, max((one.rating or 0) - ARMOR[kind][0] - added, 0)


def _items(hero: ImportedHero, others: list[Possession]) -> list[str]:
    """A potion in the pack can be used. A light must be equipped to shine."""
    counts: Counter[str] = Counter()
    for one in others:
        item = in_the_book("items", one.name) or next(
            (
                in_the_book("items", light)
                for light in _LIGHTS
                if normalize(light) in map(normalize, re.split(r"\W", one.name))
            ),
            None,
        )
        if item is None and (one.kind in ("alchemical", "relic") or one.powers or "potion" in normalize(one.name)):
            hero.unmodelled.append(f"Item: {one.name}")
        elif item is not None and (one.is_equipped or item.name not in _LIGHTS):
            counts[item.name] += one.quantity
    return [name if count == 1 or name in _LIGHTS else f"{min(count, 99)} {name}" for name, count in counts.items()]
