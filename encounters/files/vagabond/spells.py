"""A caster's Spells, as the Actions that the policies choose among."""

from dataclasses import dataclass, field

from encounters.files.vagabond.blocks import ActionBlock, SummonBlock, TraitBlock

SPELLS = tuple(
    """Adhere Amplify Animate Apoplex Aqua Babble Beast Bless Blink Burn Charm Color Confuse Control Cure Disintegrate
    Dispel Enchant Enflesh Erupt Exalt Fade Fear Fog Forge Freeze Frostburn Gas Goop Guide Gust Hold Hymn Junk Kinesis
    Knock Leech Levitate Life Light Mend Mirage Moon Morph Mute Polymorph Portal Raise Rust Shade Shrink Sleep Speak
    Sprout Tempo Terraform Truth Ward Zap""".split()
)


@dataclass(frozen=True)
class Caster:
    level: int
    difficulty: int
    stat: int
    mana: int
    cap: int
    delivery_discount: int = 0
    features: frozenset[str] = frozenset()
    """Of "gish", "hex", "free-aura", "skip-cast" and "primal" (Polymorph on oneself has no upkeep)."""


@dataclass
class Spellbook:
    actions: list[ActionBlock] = field(default_factory=list)
    traits: list[TraitBlock] = field(default_factory=list)
    summons: list[SummonBlock] = field(default_factory=list)
    unmodelled: list[str] = field(default_factory=list)


def spellbook(names: list[str], caster: Caster, weapons: list[ActionBlock]) -> Spellbook:
    return Spellbook(unmodelled=[f"Spell: {name}" for name in names])
