"""What stands between a blow and its target, and what a wound does to a Formation Working."""

from typing import Final, cast

from mypy_extensions import i64

from encounters.andrus import modifiers
from encounters.andrus.accords import forbids
from encounters.andrus.channel import casting_pool, channel
from encounters.andrus.character import CAST, Attack
from encounters.andrus.conditions import STUNNED
from encounters.andrus.fighter import Fighter, wound
from encounters.andrus.gifts import WIT_SAVE
from encounters.andrus.riders import saves
from encounters.andrus.stage import Stage
from encounters.core.events import Acted, Triggered
from encounters.core.places import CLOSE
from encounters.core.state import State

RESISTANCE: Final = 2
FOCUS_THRESHOLD: Final = 2
"""A contributor's Wit Save is this plus the damage."""


def protections(attacker: Fighter, attack: Attack, target: Fighter) -> i64:
    if attack.kind == CAST and target.wards & attacker.character.gifts.category:
        return modifiers.WARDED
    return modifiers.RESISTED if target.resists & attack.damage_type else i64(0)


def soaked(amount: i64, circumstances: i64) -> i64:
    if circumstances & modifiers.WARDED:
        return 0
    return max(amount - RESISTANCE, 0) if circumstances & modifiers.RESISTED else amount


def spend_ward(state: State, attacker: Fighter, target: Fighter) -> None:
    target.wards &= ~attacker.character.gifts.category
    if state.sink is not None:
        state.sink.append(Triggered(target.index, "Ward"))


def strike_home(stage: Stage, state: State, attacker: Fighter, target: Fighter, amount: i64) -> None:
    if amount and stage.has_guards:
        amount = _guarded(stage, state, target, amount)
    if amount <= 0 or target.out:
        return
    wound(state, target, amount, attacker)
    if target.contribution and not target.out:
        if not saves(stage, state, target, WIT_SAVE, FOCUS_THRESHOLD + amount):
            target.contribution = 0
            if state.sink is not None:
                state.sink.append(Triggered(target.index, "Contribution lost"))


def _guarded(stage: Stage, state: State, target: Fighter, amount: i64) -> i64:
    """The first on its side who can and will spends a Reaction to cut the hit by the successes."""
    for ally in state.side(target.side):
        caster = cast(Fighter, ally)
        power = caster.character.guard
        if power is None or not _has_reaction(caster) or caster.suspended or forbids(caster, True, False, target):
            continue
        feet: i64 = 0 if caster is target else state.distance(caster, target)
        if feet > power.reach or not state.board.sees(caster.at, caster.width, target.at, target.width):
            continue
        if state.dice.choose(caster, power.name, True):
            caster.reactions -= 1
            if state.sink is not None:
                state.sink.append(Acted(caster.index, power.name, (target.index,)))
            threshold: i64 = 2 if feet > CLOSE else 1
            successes = channel(stage, state, caster, casting_pool(stage, state, caster, power, caster.at), threshold)
            return amount - successes if successes >= threshold else amount
    return amount


def _has_reaction(unit: Fighter) -> bool:
    return unit.reactions > 0 and not unit.out and not unit.has(STUNNED)
