"""The traditions, the conditions that an action inflicts (Rider), and a character's special abilities."""

from typing import Final, final

from mypy_extensions import i64

# A tradition's category, as flags. A Ward is against one.
FORCE: Final = 1
FORM: Final = 2
RESONANCE: Final = 4
CATEGORIES: Final = ("force", "form", "resonance")

DAMAGE_TYPES: Final = ("physical", "fire", "cold", "lightning", "force", "poison", "psychic")
"""Each is a flag, lowest first."""
PHYSICAL: Final = 1

# How a degraded state ends in a fight.
BY_RESOLVE: Final = 0
BY_DISTRIBUTION: Final = 1
NEVER: Final = 2

NO_SAVE: Final = 0
BODY_SAVE: Final = 1
SPEED_SAVE: Final = 2
WIT_SAVE: Final = 3
SAVES: Final = ("none", "body", "speed", "wit")

# What an Accord forbids.
ALL_HARM: Final = 0
HARM_TO_WARDEN: Final = 1
POWERS: Final = 2
WEAPONS: Final = 3
ACCORDS: Final = ("harm", "harm-to-warden", "powers", "weapons")


@final
class Tradition:
    def __init__(self, name: str, category: i64, degraded: str, recovery: i64, damage: str) -> None:
        self.name = name
        self.category = category
        self.degraded: Final = degraded
        self.recovery = recovery
        self.damage: Final = damage


TRADITIONS: Final = [
    Tradition("Elemental Fire", FORCE, "Strained", BY_RESOLVE, "fire"),
    Tradition("Elemental Earth", FORM, "Form Fatigue", BY_RESOLVE, "physical"),
    Tradition("Elemental Water", RESONANCE, "Strained", BY_RESOLVE, "cold"),
    Tradition("Elemental Air", RESONANCE, "Strained", BY_RESOLVE, "lightning"),
    Tradition("Consortium Arcanism", FORCE, "Loaded", BY_DISTRIBUTION, "force"),
    Tradition("Scar Reading", RESONANCE, "Saturated", NEVER, "psychic"),
    Tradition("Draconic Essence", FORM, "Pattern Fatigue", BY_RESOLVE, "fire"),
]


@final
class Rider:
    """A condition that an action lays on its target."""

    def __init__(self, condition: i64, save: i64, threshold: i64, is_brief: bool, accord: i64) -> None:
        self.condition = condition
        self.save = save
        self.threshold = threshold
        """Of the save, or 0 for the usual one."""
        self.is_brief = is_brief
        """It ends with the target's next Turn, though the condition has no such end of its own."""
        self.accord = accord


@final
class Abilities:
    """Fixed once its creature is built."""

    def __init__(self) -> None:
        self.tradition: Tradition | None = None
        self.category: i64 = 0
        self.odd_talent: i64 = 0
        """Its dice, which are also how many effects leave it Clear. 0 if it is never degraded."""
        self.recovery_dice: i64 = 0
        self.recovery_attribute: i64 = 0
        self.effects_used: i64 = 0
        self.resists: i64 = 0
        self.deals: i64 = 0
        self.forces_saves = False
        self.constricts = False
        self.breaks_grapples = False
