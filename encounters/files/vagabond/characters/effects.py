"""Foundry's bonuses and Active Effects. Each is counted once, or is listed as unmodelled."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from encounters.files.fields import fold
from encounters.files.vagabond.characters.character import STATS, Character, Possession, in_the_book
from encounters.files.vagabond.characters.values import at, first, is_on, listed, names, records, text, whole
from encounters.files.vagabond.talents import features_of

_ADDS = {
    "health.bonus": "hp", "bonuses.hpPerLevel": "hp", "mana.bonus": "mana", "mana.castingMaxBonus": "mana_cap",
    "speed.bonus": "speed", "armorBonus": "armor", "bonusLuck": "luck", "focus.maxBonus": "focuses",
    "bonuses.deliveryManaCostReduction": "delivery_discount",
    **{f"stats.{stat}.{part}": stat for stat in STATS for part in ("bonus", "value")},
}  # fmt: skip
_BOOKS = {"class": "classes", "ancestry": "ancestries", "perk": "perks"}
_WEAPON_BONUSES = ("universalWeaponDamageBonus", "universalDamageBonus")
_NO_BEARING = ("inventory.", "currency.", "attributes.isSpellcaster", "attributes.xp")
_IS_A_BONUS = re.compile(r"(?i)bonus|^universal|PerDie$|^cleaveTargets$|^brutalDice$")
_ADDING = ("2", "add", "")


def apply_stored_bonuses(hero: Character, system: Mapping[str, Any]) -> list[str]:
    """Those typed on the sheet, and their paths. Foundry keeps lists of formulas; a lone number is vgbnd.app's sum."""
    paths = []
    for path, value in _fields(system, "", 3):
        if not _IS_A_BONUS.search(path) or path.startswith(_NO_BEARING):
            continue
        paths.append(path)
        if path in _ADDS and _ADDS[path] not in STATS and "hpPerLevel" not in path and (total := whole(value)):
            hero.summed_bonuses[_ADDS[path]] = total
            continue
        for formula in map(text, listed(value)):
            if formula and _amount(hero, formula) != 0 and not _add(hero, path, formula):
                hero.unmodelled.append(f"Bonus: {text(path)} {formula}")
    return paths


def apply_effects(
    hero: Character, effects: list[Mapping[str, Any]], item: Mapping[str, Any], possession: Possession | None
) -> None:
    """The effects of one item, or with an empty `item`, the actor's own."""
    book = _BOOKS.get(fold(text(item.get("type"))))
    talent = in_the_book(book, text(item.get("name"))) if book else None
    ours = {key for feature in features_of(talent, 10) for key in feature.get("adds", {})} if talent else set()
    for effect in effects:
        mode = fold(text(at(effect, "flags.vagabond.applicationMode")))
        is_stowed = possession is not None and not possession.is_equipped and mode != "permanent"
        if is_on(effect.get("disabled")) or is_stowed:
            continue
        if not item and (statuses := names(effect.get("statuses"))):
            hero.statuses += statuses
            continue
        if statuses := names(effect.get("statuses")):
            hero.unmodelled.append(f"{text(item.get('name'))}: {text(effect.get('name'))} ({', '.join(statuses)})")
        is_standing = mode != "onuse" and effect.get("transfer") is not False if item else True
        for change in records(effect.get("changes") or at(effect, "system.changes")):
            path, value = text(change.get("key")).removeprefix("system."), change.get("value")
            is_added = text(first(change, "mode", "type")) in _ADDING
            if not path or path.startswith(_NO_BEARING) or _trains(hero, path, value):
                continue
            if talent is not None and (path not in _ADDS or _ADDS[path] in ours):
                continue
            if possession is not None and _changes_weapon(possession, path, value, is_added):
                continue
            if not (is_added and is_standing and _add(hero, path, text(value))):
                source = text(item.get("name")) or "Effect"
                hero.unmodelled.append(f"{source}: {text(effect.get('name'))} ({path} {text(value)}".rstrip() + ")")


def _fields(data: Mapping[str, Any], above: str, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        if not isinstance(value, Mapping):
            yield f"{above}{key}", value
        elif depth > 1:
            yield from _fields(value, f"{above}{key}.", depth - 1)


def _amount(hero: Character, formula: str) -> int | None:
    return whole(hero.level if formula in ("@lvl", "@attributes.level.value") else formula)


def _add(hero: Character, path: str, formula: str) -> bool:
    amount = _amount(hero, formula)
    if path not in _ADDS or amount is None:
        return False
    what = _ADDS[path]
    if what not in STATS:
        hero.bonuses[what] += amount * ((whole(hero.level) or 1) if "hpPerLevel" in path else 1)
    elif (stat := hero.stats[what]) is not None:
        hero.stats[what] = stat + amount
    return True


def _trains(hero: Character, path: str, value: Any) -> bool:
    match = re.fullmatch(r"skills\.(\w+)\.trained", path)
    if match and is_on(value):
        hero.trained.append(match[1])
    return bool(match) and is_on(value)


def _changes_weapon(weapon: Possession, path: str, value: Any, is_added: bool) -> bool:
    """Keen is stored twice: as a property, and as an effect."""
    if weapon.kind != "weapon":
        return False
    amount = whole(value)
    if path == "critNumber" and amount in (-1, 19):
        weapon.properties = [*(weapon.properties or []), "keen"]
        return True
    if path in _WEAPON_BONUSES and is_added and amount is not None and 0 < amount <= 5 - (weapon.relic or 0):
        weapon.relic = amount + (weapon.relic or 0)
        return True
    return False
