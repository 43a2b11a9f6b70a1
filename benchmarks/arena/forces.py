"""Generated parties and foes. `toughness` scales the foes, so that a fight can be brought into balance."""

from random import Random
from typing import Any

Block = dict[str, Any]

FRONT = ("Fighter", "Barbarian", "Vanguard", "Pugilist", "Revelator")
_MIDDLE = ("Rogue", "Hunter", "Gunslinger", "Dancer", "Magus")
_BACK = ("Wizard", "Luminary", "Sorcerer", "Witch", "Bard")
_PACK = {"name": "Pack", "when": "attacking", "if": "ally-beside-other", "do": "expose"}


def vagabond_party(dice: Random, level: int) -> list[tuple[Block, bool]]:
    """Each block, and whether it hangs back."""
    callings = [dice.choice(FRONT), dice.choice(_MIDDLE), dice.choice(_BACK)]
    callings += dice.sample(FRONT + _MIDDLE, dice.randint(0, 1))
    return [({"class": calling, "level": level}, calling in (*_BACK, "Hunter", "Gunslinger")) for calling in callings]


def hit(name: str, damage: str, **keys: Any) -> Block:
    return {"name": name, "damage": damage, **keys}


def scaled(roles: dict[str, Block], key: str, factor: float) -> dict[str, Block]:
    return {role: {**block, key: max(round(block[key] * factor), 1)} for role, block in roles.items()}


def dice_near(mean: float) -> str:
    means = {"d4": 2.5, "d6": 3.5, "d8": 4.5, "d10": 5.5, "2d6": 7, "2d8": 9, "3d6": 10.5, "3d8": 13.5, "4d8": 18}
    return min(means, key=lambda dice: abs(means[dice] - mean))


def vagabond_foes(level: int, toughness: float) -> dict[str, Block]:
    """By role. Toughness is shared between HP and damage, so that a hard fight is not just a long one."""
    blow = (2.5 + level) * toughness**0.5
    light, heavy = dice_near(blow), dice_near(1.6 * blow)
    grab = {"do": {"status": "restrained", "for": "held"}}
    daze = {"do": {"status": "blinded", "for": "Cd4"}}
    blast = hit("Blast", heavy, attack="cast", area="sphere", extent=5, save="reflex", recharge="2/Day")
    roles: dict[str, Block] = {
        "thug": {"hp": 6, "armor": 1, "morale": 8, "actions": [hit("Club", light)]},
        "guard": {"hp": 8, "armor": 2, "speed": 25, "morale": 9, "actions": [hit("Spear", light, range=10)]},
        "brute": {"hp": 18, "armor": 1, "morale": 10, "actions": [hit("Maul", heavy)]},
        "hound": {"hp": 6, "speed": 40, "morale": 7, "actions": [hit("Bite", light)], "traits": [_PACK]},
        "raider": {"hp": 7, "speed": 35, "morale": 8, "zone": "midline", "actions": [hit("Knife", light)]},
        "clawer": {"hp": 12, "morale": 9, "actions": [{"name": "Rend", "combo": ["Claw"] * 2}, hit("Claw", light)]},
        "grabber": {"hp": 12, "armor": 1, "morale": 9, "actions": [hit("Grab", light, riders=[grab])]},
        "husk": {"hp": 9, "speed": 20, "actions": [hit("Slam", light)]},
        "archer": {"hp": 4, "morale": 7, "zone": "backline", "actions": [hit("Bow", light, attack="ranged")]},
        "bat": {"hp": 5, "fly": 40, "speed": 5, "morale": 7, "zone": "midline", "actions": [hit("Bite", light)]},
        "hexer": {
            "hp": 5,
            "morale": 8,
            "zone": "backline",
            "actions": [blast, hit("Glare", dice_near(blow / 2), attack="cast", save="will", riders=[daze])],
        },
    }
    return scaled(roles, "hp", (0.7 + 0.3 * level) * toughness**0.5)


def andrus_block(body: int, speed: int, talent: int, attacks: str, **keys: Any) -> Block:
    melee = {"name": "Blade", "attack": "melee", "pool": "body+strike" if body >= speed else "speed+strike"}
    ranged = {"name": "Bow", "attack": "ranged", "pool": "speed+precision"}
    thrown = {**ranged, "name": "Darts", "range": "near"}
    talents = {"strike": talent - (attacks == "bm"), "precision": talent, "athletics": 1, "acrobatics": 1}
    actions = [{"m": melee, "b": ranged, "t": thrown}[letter] for letter in attacks]
    return {"body": body, "speed": speed, "wit": 2, "talents": talents, "actions": actions, **keys}


def andrus_party(dice: Random) -> list[tuple[Block, bool]]:
    front = [
        andrus_block(4, 3, 3, "m", health=24, armor="light", traits=["shield"]),
        andrus_block(5, 2, 3, "m", health=25, armor="medium"),
        andrus_block(3, 4, 3, "mt", health=23, armor="light"),
    ]
    back = [andrus_block(2, 4, 3, "bm", health=22), andrus_block(2, 4, 2, "tm", health=22, lineage="calri")]
    party = [(block, False) for block in dice.sample(front, 2)] + [(back[0], True)]
    return party + [(dice.choice(back), True)] * dice.randint(0, 1)


def andrus_foes(toughness: float) -> dict[str, Block]:
    roles = {
        "cutthroat": andrus_block(3, 2, 2, "m", health=11, armor="light"),
        "shieldman": andrus_block(3, 2, 2, "m", health=13, armor="light", traits=["shield"]),
        "champion": andrus_block(5, 3, 3, "m", health=26, armor="medium"),
        "skirmisher": andrus_block(2, 4, 2, "mt", health=10),
        "archer": andrus_block(2, 3, 3, "bm", health=9),
        "harrier": andrus_block(2, 4, 2, "mt", health=10, lineage="aedyn"),
    }
    return scaled(roles, "health", toughness)
