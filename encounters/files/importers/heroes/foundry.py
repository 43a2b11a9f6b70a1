"""A character as Foundry exports it, with its bonuses and Active Effects. vgbnd.app's `?format=foundry` is alike."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from encounters.files.fields import normalize, quote
from encounters.files.importers.foundry.fields import DOCUMENT, unread_fields
from encounters.files.importers.foundry.statuses import read_caused
from encounters.files.importers.heroes.character import STATS, ImportedHero, Possession, in_the_book
from encounters.files.importers.heroes.equipment import add_statuses
from encounters.files.importers.heroes.json_values import at, first, is_on, listed, names, records, text, whole
from encounters.files.vagabond.heroes.features import features_of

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


def apply_stored_bonuses(hero: ImportedHero, system: Mapping[str, Any]) -> list[str]:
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
    hero: ImportedHero, effects: list[Mapping[str, Any]], item: Mapping[str, Any], possession: Possession | None
) -> None:
    """The effects of one item, or with an empty `item`, the actor's own."""
    book = _BOOKS.get(normalize(text(item.get("type"))))
    talent = in_the_book(book, text(item.get("name"))) if book else None
    ours = {key for feature in features_of(talent, 10) for key in feature.get("adds", {})} if talent else set()
    for effect in effects:
        mode = normalize(text(at(effect, "flags.vagabond.applicationMode")))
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


def _amount(hero: ImportedHero, formula: str) -> int | None:
    return whole(hero.level if formula in ("@lvl", "@attributes.level.value") else formula)


def _add(hero: ImportedHero, path: str, formula: str) -> bool:
    amount = _amount(hero, formula)
    if path not in _ADDS or amount is None:
        return False
    what = _ADDS[path]
    if what not in STATS:
        hero.bonuses[what] += amount * ((whole(hero.level) or 1) if "hpPerLevel" in path else 1)
    elif (stat := hero.stats[what]) is not None:
        hero.stats[what] = stat + amount
    return True


def _trains(hero: ImportedHero, path: str, value: Any) -> bool:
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


_HANDS = {"onehand": 1, "twohands": 2, "worn": 0}
_CURRENT = {
    "current_hp": "health.value", "mana": "mana.current", "luck": "currentLuck", "fatigue": "fatigue",
    "studied": "studiedDice",
}  # fmt: skip
_DEFENCES = {"immunities": "immune", "weaknesses": "weak", "statusImmunities": "shrug", "statusResistances": "resist"}
_ONLY = 'Only characters of the Foundry system "vagabond" (mordachai/vagabond) can be read'
_WORN_DEFENCES = {"immunities": "immune", "blockedStatuses": "shrug", "resistedStatuses": "resist"}

# The fields that are read, that we work out again, or that cannot bear on a fight. Any other that is set is listed.
_SYSTEM_FIELDS = (
    f"{' '.join([*_CURRENT.values(), *_DEFENCES])} stats.*.value skills.*.trained attributes.level "
    "health.max mana.max mana.castingMax focus.max attributes.isSpellcaster attributes.manaMultiplier "
    "attributes.castingStat attributes.manaSkill *.*.difficulty *.*.total *.*.label "
    "attributes.xp biography currency details inventory power statusEffectData"
)
_EQUIPMENT_FIELDS = (
    f"{' '.join(_WORN_DEFENCES)} equipmentType equipped equipmentState quantity metal properties weaponSkill range "
    "grip damageOneHand damageTwoHands damageType damageTypeOneHand damageTypeTwoHands canExplode armorType "
    "armorRating passiveCausedStatuses coating.sourceName coating.charges "
    "description lore locked baseCost baseSlots gridPosition containerId gearCategory alchemicalType itemFx bound "
    "requiresBound isSupply isBeverage isConsumable isTrinket linkedConsumable handsRequired"
)
_FIELDS_OF_THE_BOOK = {
    "class": "isSpellcaster manaSkill manaMultiplier castingStat levelFeatures levelSpells skillGrant keyStat keyStats "
    "suggestedStartingPacks",
    "ancestry": "size ancestryType traits",
    "perk": "prerequisites choiceConfig",
    "spell": "damageType duration crit causedStatuses critCausedStatuses noRollRequired usesDiceScaling diceScaleLabel "
    "favorite fxSchool hitMacro",
}
"""Our library plays these items by their names."""


def is_actor(data: Mapping[str, Any]) -> bool:
    return normalize(text(data.get("type"))) in ("character", "hero") and bool(
        {"system", "items", "data"} & data.keys()
    )


def read(data: Mapping[str, Any]) -> ImportedHero:
    _check_system(data)
    system = data["system"]
    source_id = text(data.get("_id")) or text(at(data, "_stats.exportSource.uuid")).rpartition(".")[2]
    stats = {stat: whole(at(system, f"stats.{stat}.value")) for stat in STATS}
    hero = ImportedHero(text(data.get("name")), source_id, at(system, "attributes.level.value"), stats)
    skills = system["skills"] if isinstance(system.get("skills"), Mapping) else {}
    hero.trained = [text(name) for name, skill in skills.items() if is_on(at(skill, "trained"))]
    hero.current = {key: at(system, path) for key, path in _CURRENT.items()}
    hero.defences = [(how, name) for key, how in _DEFENCES.items() for name in names(system.get(key))]
    known = [_SYSTEM_FIELDS, *apply_stored_bonuses(hero, system)]
    if (crit_on := whole(system.get("critNumber"))) is not None and 1 < crit_on < 20:
        known.append("critNumber")
        hero.traits.append(
            {"name": f"Crits on {crit_on}", "when": ["attacking", "saving"], "do": f"crit-sooner {20 - crit_on}"}
        )
    hero.unmodelled += unread_fields("Field", data, DOCUMENT) + unread_fields("Field", system, " ".join(known))
    items = records(data.get("items"))
    for item in items:
        apply_effects(hero, records(item.get("effects")), item, _add_item(hero, item))
    # Older worlds copy an item's effects to its owner.
    copied = {text(effect.get("name")) for item in items for effect in records(item.get("effects"))}
    own = [one for one in records(data.get("effects")) if not (one.get("origin") and text(one.get("name")) in copied)]
    apply_effects(hero, own, {}, None)
    return hero


def _check_system(data: Mapping[str, Any]) -> None:
    system_id = text(first(data, "_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system"))
    if system_id and normalize(system_id) != "vagabond":
        whose = "another Vagabond system" if "vagabond" in normalize(system_id) else "another game"
        raise ValueError(f"this character is for {whose}, {quote(system_id)}. {_ONLY}")
    if at(data, "system.stats.might") is None:
        raise ValueError(f"this character is for another game: it has no Might under system.stats. {_ONLY}")
    is_laid_out = all(isinstance(at(data, f"system.{path}"), Mapping) for path in ("stats.might", "attributes.level"))
    if normalize(data["type"]) == "hero" or not is_laid_out:
        raise ValueError(f"this character is for another Vagabond system, with other fields. {_ONLY}")


def _add_item(hero: ImportedHero, item: Mapping[str, Any]) -> Possession | None:
    kind, name, system = normalize(text(item.get("type"))), text(item.get("name")), item.get("system")
    if kind in _FIELDS_OF_THE_BOOK:
        hero.unmodelled += unread_fields(name, system, f"description locked {_FIELDS_OF_THE_BOOK[kind]}")
    if kind == "class" and not hero.calling:
        hero.calling = name
        if is_on(at(system, "isSpellcaster")):
            hero.cast_skill, hero.mana_per_level = text(at(system, "manaSkill")), whole(at(system, "manaMultiplier"))
    elif kind == "ancestry" and not hero.ancestry:
        hero.ancestry = name
    elif kind == "perk":
        hero.perks.append(name)
    elif kind == "spell":
        hero.spells.append(name)
    elif kind in ("equipment", "weapon", "armor"):
        hero.possessions.append(_possession(name, kind, system))
        if hero.possessions[-1].is_equipped:
            _equip(hero, hero.possessions[-1], system)
        return hero.possessions[-1]
    elif name and kind not in ("container", "starterpack"):
        hero.unmodelled.append(f"{kind.title() or 'Item'}: {name}")
    return None


def _equip(hero: ImportedHero, one: Possession, system: Any) -> None:
    """What an item does while it is equipped, besides its damage or rating."""
    left, known, label = hero.unmodelled, _EQUIPMENT_FIELDS, one.name or "Item"
    hero.defences += [(how, name) for key, how in _WORN_DEFENCES.items() for name in names(at(system, key))]
    add_statuses(hero, label, read_caused(label, at(system, "passiveCausedStatuses"), left), "melee", [])
    if one.kind == "weapon":
        one.on_hit = read_caused(label, at(system, "causedStatuses"), left)
        one.on_crit = read_caused(label, at(system, "critCausedStatuses"), left)
        known += " causedStatuses critCausedStatuses"
    if not one.explodes or one.damage.endswith(f"d{text(at(system, 'explodeValues'))}"):
        known += " explodeValues"
    left += unread_fields(label, system, known)


def _possession(name: str, kind: str, system: Any) -> Possession:
    """All equipment has a weapon's and an armour's fields, so only `equipmentType` says what it is."""
    state, equipped = normalize(text(at(system, "equipmentState"))), at(system, "equipped")
    quantity, properties = whole(at(system, "quantity")), at(system, "properties")
    types = [text(at(system, key)).strip("-") for key in ("damageTypeOneHand", "damageTypeTwoHands", "damageType")]
    grip, damage = text(at(system, "grip")), text(at(system, "damageOneHand"))
    two_handed = text(at(system, "damageTwoHands"))
    if normalize(grip) == "2h":
        damage, types = two_handed or damage, [types[1], *types]
    return Possession(
        name=name,
        kind=normalize(text(at(system, "equipmentType"))) or ("" if kind == "equipment" else kind),
        is_equipped=state in _HANDS or is_on(equipped) or (not state and equipped is None),
        quantity=1 if quantity is None else quantity,
        material=text(at(system, "metal")),
        powers=[f"a coating of {coat}" for coat in names(at(system, "coating.sourceName"))],
        damage=damage,
        two_handed_damage=two_handed,
        damage_type=next(filter(None, types), ""),
        explodes=is_on(at(system, "canExplode")),
        grip=grip,
        held_in=_HANDS.get(state, 0),
        skill=text(at(system, "weaponSkill")),
        range=text(at(system, "range")),
        properties=None if properties is None else names(properties),
        weight=text(at(system, "armorType")),
        rating=whole(at(system, "armorRating")) if normalize(text(at(system, "equipmentType"))) == "armor" else None,
    )
