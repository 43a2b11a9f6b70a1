"""Characters of our own, laid out as Foundry and vgbnd.app save them."""

STATS = {"might": 4, "dexterity": 5, "awareness": 3, "reason": 6, "presence": 2, "luck": 3}


def effect(key, value, mode=2, **more):
    return {"name": "Charm", "changes": [{"key": f"system.{key}", "mode": mode, "value": value}], **more}


def item(kind, name, *effects, **system):
    return {"name": name, "type": kind, "system": system, "effects": list(effects)}


def gear(kind, name, *effects, **system):
    """With the default weapon and armour fields that all equipment has."""
    usual = {"equipmentType": kind, "equipped": False, "equipmentState": "unequipped", "metal": "none", "grip": "1H"}
    usual |= {"damageOneHand": "d6", "damageTwoHands": "d8", "armorType": "light", "weaponSkill": "melee"}
    return item("equipment", name, *effects, **{**usual, "range": "close", "quantity": 1, **system})


def actor(*items, level=2, effects=(), **system):
    usual = {
        "stats": {name: {"value": value, "bonus": ["0"]} for name, value in STATS.items()},
        "attributes": {"level": {"value": level}, "isSpellcaster": False},
        "skills": {"melee": {"trained": True, "bonus": []}, "ranged": {"trained": False}},
        "health": {"max": 10},
        "mana": {"max": 0},
    }
    return {
        "name": "Isolde",
        "type": "character",
        "system": usual | system,
        "items": list(items),
        "effects": list(effects),
        "_stats": {"systemId": "vagabond", "exportSource": {"uuid": "Actor.abc123"}},
    }


def native(**keys):
    usual = {"id": "c-1", "name": "Isolde", "level": 2, "class": "fighter", "ancestry": "human"}
    return usual | {"assignedStats": dict(STATS), "trained_skills": ["Melee"], **keys}


def worn_out():
    """A Level 2 Wizard with 3 of 8 HP, 1 of 8 Mana, 2 of 3 Luck and 1 Fatigue."""
    items = item("class", "Wizard"), item("spell", "Burn"), gear("weapon", "Mace", equipmentState="oneHand")
    return actor(*items, health={"value": 3, "max": 10}, mana={"current": 1, "max": 0}, currentLuck=2, fatigue=1)
