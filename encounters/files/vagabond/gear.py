"""Weapons and armour."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weapon:
    name: str
    hands: int
    """0 for a fist weapon."""
    damage: str
    properties: frozenset[str]

    def has(self, name: str) -> bool:
        return name in self.properties


_TABLE = (
    ("Unarmed", 0, "1", "brawl finesse"),
    ("Caestus", 0, "d4", "brawl"),
    ("Gauntlet", 0, "d4", "brawl"),
    ("Bottle", 1, "1", "finesse thrown"),
    ("Buckler", 1, "1", "finesse shield"),
    ("Leather Whip", 1, "1", "entangle finesse long"),
    ("Club", 1, "d4", ""),
    ("Dagger", 1, "d4", "finesse keen thrown"),
    ("Handaxe", 1, "d4", "thrown"),
    ("Javelin", 1, "d4", "thrown"),
    ("Katar", 1, "d4", "brawl finesse keen"),
    ("Standard Shield", 1, "d4", "shield"),
    ("Mace", 1, "d6", ""),
    ("Light Hammer", 1, "d6", "brutal thrown"),
    ("Shortsword", 1, "d6", "finesse keen"),
    ("Spear", 1, "d6", "near thrown"),
    ("Chain Whip", 1, "d6", "brutal entangle long"),
    ("Flail", 1, "d8", "brutal"),
    ("Staff", 1, "d4", "versatile finesse"),
    ("Battleaxe", 1, "d6", "versatile cleave"),
    ("Morningstar", 1, "d6", "versatile"),
    ("Longsword", 1, "d8", "versatile keen"),
    ("Warhammer", 1, "d8", "versatile brutal"),
    ("Garrote", 2, "0", "entangle finesse"),
    ("Net", 2, "0", "entangle thrown"),
    ("Greatshield", 2, "d6", "shield"),
    ("Greatclub", 2, "d8", ""),
    ("Lucerne", 2, "d8", "brutal long"),
    ("Poleblade", 2, "d8", "cleave long"),
    ("Greataxe", 2, "d10", "brutal cleave"),
    ("Greatsword", 2, "d10", "cleave keen"),
    ("Lance", 2, "d10", "keen long"),
    ("Pike", 2, "d10", "keen long"),
    ("Light Crossbow", 1, "d4", "ranged"),
    ("Handgun", 1, "d4", "ranged"),
    ("Sling", 1, "d4", "ranged blunt"),
    ("Sawed-off Shotgun", 1, "d8", "ranged brutal near"),
    ("Crossbow", 2, "d6", "ranged"),
    ("Shortbow", 2, "d6", "ranged finesse keen"),
    ("Arbalest", 2, "d8", "ranged brutal"),
    ("Longbow", 2, "d8", "ranged keen"),
    ("Rifle", 2, "d8", "ranged keen"),
    ("Shotgun", 2, "d10", "ranged brutal near"),
)
WEAPONS = {name: Weapon(name, hands, damage, frozenset(tags.split())) for name, hands, damage, tags in _TABLE}

ARMOR = {"none": (0, 0), "light": (1, 3), "medium": (2, 4), "heavy": (3, 5)}
"""Each kind's rating, and the Might needed to move in it."""
