"""The game's fixed lists, as flags and numbers, each with its names in order."""

from typing import Final

from mypy_extensions import i64

VULNERABLE: Final = 1 << 0
BERSERK: Final = 1 << 1
BLINDED: Final = 1 << 2
BURNING: Final = 1 << 3
CHARMED: Final = 1 << 4
CONFUSED: Final = 1 << 5
DAZED: Final = 1 << 6
FATIGUED: Final = 1 << 7
FRIGHTENED: Final = 1 << 8
INCAPACITATED: Final = 1 << 9
INVISIBLE: Final = 1 << 10
PARALYZED: Final = 1 << 11
PRONE: Final = 1 << 12
RESTRAINED: Final = 1 << 13
SICKENED: Final = 1 << 14
SUFFOCATING: Final = 1 << 15
UNCONSCIOUS: Final = 1 << 16
STATUSES: Final = (
    "vulnerable", "berserk", "blinded", "burning", "charmed", "confused", "dazed", "fatigued", "frightened",
    "incapacitated", "invisible", "paralyzed", "prone", "restrained", "sickened", "suffocating", "unconscious",
)  # fmt: skip

BLUNT: Final = 1 << 0
PIERCING: Final = 1 << 1
SLASHING: Final = 1 << 2
PHYSICAL: Final = 1 << 3
RELIC: Final = 1 << 4
SILVER: Final = 1 << 5
COLD_IRON: Final = 1 << 6
MAGIC: Final = 1 << 7
ANY_BLOW: Final = BLUNT | PIERCING | SLASHING
DAMAGE_TYPES: Final = (
    "blunt", "piercing", "slashing", "physical", "relic", "silver", "cold-iron", "magic",
    "acid", "cold", "fire", "poison", "shock", "necrotic", "psychic",
)  # fmt: skip
ELEMENTS: Final = 0x7F00

ENDURE: Final = 1
REFLEX: Final = 2
WILL: Final = 4
SAVES: Final = ("endure", "reflex", "will")

SMALL: Final = 0
MEDIUM: Final = 1
SIZES: Final = ("small", "medium", "large", "huge", "giant", "colossal")
WIDTHS: Final = (1, 1, 2, 3, 4, 5)

# What kind of Action it is.
MELEE: Final = 0
RANGED: Final = 1
CAST: Final = 2
OTHER: Final = 3
ATTACK_KINDS: Final = ("melee", "ranged", "cast", "other")

# Weapon properties that matter after a weapon has become an Action.
CLEAVE: Final = 1 << 0
THROWN: Final = 1 << 1
BRAWL: Final = 1 << 2
SHIELD: Final = 1 << 3
TWO_HANDED: Final = 1 << 4
PROPERTIES: Final = ("cleave", "thrown", "brawl", "shield", "two-handed")

# Knacks: senses, ways of moving, and other things that a Being simply has or lacks.
DARKSIGHT: Final = 1 << 0
BLINDSIGHT: Final = 1 << 1
ALLSIGHT: Final = 1 << 2
HEAVY_ARMOR: Final = 1 << 3
KNACKS: Final = ("darksight", "blindsight", "allsight", "heavy-armor")

# When a trait comes into play. The first four change a standing fact or a roll; the rest make something happen.
ALWAYS: Final = 1 << 0
ATTACKING: Final = 1 << 1
TARGETED: Final = 1 << 2
SAVING: Final = 1 << 3
HIT: Final = 1 << 4
TURN_START: Final = 1 << 5
TRIGGERS: Final = ("always", "attacking", "targeted", "saving", "hit", "turn-start")


def flags(names: tuple[str, ...], chosen: list[str]) -> i64:
    mask: i64 = 0
    for name in chosen:
        mask |= 1 << names.index(name)
    return mask


def names_of(names: tuple[str, ...], mask: i64) -> list[str]:
    return [name for bit, name in enumerate(names) if mask >> bit & 1]


def titled(names: tuple[str, ...], mask: i64, joint: str = " and ") -> str:
    return joint.join(name.replace("-", " ").title() for name in names_of(names, mask))
