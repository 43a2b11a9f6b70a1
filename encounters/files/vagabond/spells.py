"""A caster's Spells, as the few Actions that the policies choose among."""

from dataclasses import dataclass, field, replace
from itertools import zip_longest

from encounters.files.vagabond.assembly import assemble, filled
from encounters.files.vagabond.blocks import ActionBlock, SummonBlock, TraitBlock
from encounters.files.vagabond.casts import Cast, Caster, cast_name, is_hostile, mana_cost, plain, read_cast, refusal
from encounters.files.vagabond.spell_list import SPELLS, Spell, find_spell, uses_of

__all__ = ["SPELLS", "Cast", "Caster", "Spellbook", "assemble", "read_cast", "spellbook"]

REPERTOIRE = 16
"""Every Action costs the policies time on each Turn. The staples are offered even beyond this."""
_WORTH_OFFERING = 0.25
_WORTH_SPREADING = 0.4


@dataclass
class Spellbook:
    actions: list[ActionBlock] = field(default_factory=list)
    traits: list[TraitBlock] = field(default_factory=list)
    summons: list[SummonBlock] = field(default_factory=list)
    unmodelled: list[str] = field(default_factory=list)


def spellbook(names: list[str], caster: Caster, weapons: list[ActionBlock]) -> Spellbook:
    """A name may also be a whole Cast, such as "Burn (Cone, 2d6)", which is then offered besides the usual ones."""
    book = Spellbook()
    known: dict[str, Spell] = {}
    asked: list[ActionBlock] = []
    for name in names:
        try:
            cast = read_cast(name)
            known |= {use.name: use for use in uses_of(find_spell(cast.spell))}
            asked += [assemble(cast, caster)] if "(" in name else []
        except ValueError as error:
            book.unmodelled.append(f"Spell {name}: {error}")
    spells = list(known.values())
    offered = [assemble(cast, caster) for cast in _repertoire(spells, caster)]
    offered += _gish(spells, caster, weapons) + _quickened(spells, caster) + asked
    book.actions = list({action.name: action for action in offered}.values())
    for spell in spells:
        book.actions += map(ActionBlock.model_validate, filled(spell.actions, plain(spell), caster))
        book.traits += map(TraitBlock.model_validate, spell.traits)
        book.summons += map(SummonBlock.model_validate, filled(spell.summons, plain(spell), caster))
        if spell.unmodelled:
            book.unmodelled.append(f"Spell {spell.name}: {spell.unmodelled}")
    return book


def _can_cast(cast: Cast, caster: Caster) -> bool:
    return not refusal(cast, caster) and mana_cost(cast, caster) <= caster.mana


def _repertoire(spells: list[Spell], caster: Caster) -> list[Cast]:
    """Damage differs only in type, so one Spell has most of it. After the staples, each adds its next best in turn."""
    chief = next((spell for spell in spells if spell.type), None)
    wishes = [
        [cast for cast in dict.fromkeys(_wishes(spell, caster, spell is chief)) if _can_cast(cast, caster)]
        for spell in spells
    ]
    staples = [
        cast
        for spell, casts in zip(spells, wishes, strict=True)
        for cast in casts[: 4 if spell is chief else 3 if spell.heals and not spell.needs else 1]
    ]
    others = [cast for rank in zip_longest(*wishes) for cast in rank if cast and cast not in staples]
    taken = staples + others[: max(REPERTOIRE - len(staples), 0)]
    return [cast for casts in wishes for cast in casts if cast in taken]


def _wishes(spell: Spell, caster: Caster, is_chief: bool) -> list[Cast]:
    """The Casts worth offering, best first. Some may cost too much."""
    most = min(caster.cap, caster.mana)
    some = (most + 1) // 2
    bare, effect = Cast(spell.name), Cast(spell.name, effect=True)
    if spell.heals:
        healing = [replace(bare, dice=dice) for dice in (some, 1, most)]
        if spell.needs:
            return [effect, healing[0]]
        return [effect, *healing, replace(effect, dice=min(2, most))]
    casts = [plain(spell)]
    if spell.worth >= _WORTH_OFFERING:
        casts.append(effect)
    if is_chief:
        pair = replace(bare, dice=1, enlarged=1 + (most > 3))
        sphere = Cast(spell.name, "Sphere", 1)
        spread = [_topped_up(pair, caster, some + 1), _topped_up(sphere, caster, most)]
        casts[1:1] = [replace(bare, dice=1 + some), *spread]
        casts.append(replace(bare, dice=1 + most))
    elif spell.type:
        casts.append(replace(bare, dice=1 + some))
    if spell.type and is_hostile(effect) and (spell.worth >= _WORTH_SPREADING or spell.with_both):
        casts.append(replace(effect, dice=1))
    if spell.limit and spell.worth >= _WORTH_OFFERING:
        casts += [replace(effect, levels=some), replace(effect, levels=most)]
    elif not spell.type and spell.worth >= _WORTH_SPREADING and not spell.provisos and not spell.base_mana:
        is_free = "free-aura" in caster.features
        if spell.at == "allies" and not spell.check:
            casts.append(replace(effect, delivery="Aura"))
        if spell.at == "foes" or (spell.at == "allies" and not spell.check and not is_free):
            casts.append(replace(effect, enlarged=2 if spell.at == "foes" and most > 3 else 1))
    return casts


def _topped_up(cast: Cast, caster: Caster, mana: int) -> Cast:
    """With as many more dice as `mana` pays for."""
    spare = min(mana, caster.cap, caster.mana) - mana_cost(cast, caster)
    return replace(cast, dice=cast.dice + max(spare, 0))


def _gish(spells: list[Spell], caster: Caster, weapons: list[ActionBlock]) -> list[ActionBlock]:
    """The first weapon, with the first Spell that deals damage and the best that has an effect on an enemy."""
    if "gish" not in caster.features or not weapons:
        return []
    harmful = [spell for spell in spells if spell.at == "foes" and spell.worth >= _WORTH_SPREADING]
    casts = [Cast(spell.name, "Imbue", 1) for spell in spells if spell.type][:1]
    casts += [Cast(one.name, "Imbue", effect=True) for one in sorted(harmful, key=lambda spell: -spell.worth)[:1]]
    return [assemble(cast, caster, weapons[0]) for cast in casts if _can_cast(cast, caster)]


def _quickened(spells: list[Spell], caster: Caster) -> list[ActionBlock]:
    """A 0-Mana Cast for the Move: of the first Spell that deals damage, and of the best other at an enemy."""
    if "skip-cast" not in caster.features:
        return []
    others = [spell for spell in spells if not spell.type and spell.at == "foes" and spell.worth >= _WORTH_SPREADING]
    chosen = [spell for spell in spells if spell.type][:1] + sorted(others, key=lambda spell: -spell.worth)[:1]
    return [
        assemble(cast, caster).model_copy(update={"name": cast_name(cast, caster, "for the Move"), "cost": "move"})
        for cast in map(plain, chosen)
    ]
