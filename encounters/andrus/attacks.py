"""An attack in two steps: its terms come from the position, and its result from the terms and the dice alone."""

from typing import Final, final

from mypy_extensions import i64

from encounters.andrus import modifiers
from encounters.andrus.airspace import is_near_overhead
from encounters.andrus.blows import protections, soaked, spend_ward, strike_home
from encounters.andrus.channel import channel, exhaustion, strain
from encounters.andrus.character import CAST, RANGED, Attack
from encounters.andrus.checks import from_the_sea, on_attributes, on_every_action
from encounters.andrus.conditions import BLINDED, IMMOBILIZED, PRONE, RESTRAINED, STUNNED, gain
from encounters.andrus.cover import cover
from encounters.andrus.fighter import Fighter
from encounters.andrus.gifts import Rider
from encounters.andrus.modifiers import modified_defense, modified_pool
from encounters.andrus.murin import from_the_land, infects, risk_infection
from encounters.andrus.pools import wild_die
from encounters.andrus.riders import adds_nothing, chance_to_fail, landing, lay_on, saves
from encounters.andrus.stage import Stage
from encounters.andrus.traits import NON_CORPOREAL
from encounters.core.dice import ATTACK, CHANCE, Dice
from encounters.core.events import Tested
from encounters.core.forecast import NO_EFFECT, Forecast, forecast_of
from encounters.core.memo import Memo
from encounters.core.places import CLOSE, FAR, NEAR, altitude, level
from encounters.core.state import State

RIDER_THRESHOLD: Final = 2
_POWER_MARGIN: Final = 2
"""By how much a power must beat Defense to add its condition."""


def _forecast(terms: "Terms", attacker: Fighter) -> Forecast:
    def rule(dice: Dice) -> tuple[int, bool]:
        amount = terms.damage(dice.roll(terms.roll, attacker, ATTACK), dice, attacker)
        return amount, amount > 0

    return forecast_of(rule)


@final
class Terms:
    def __init__(self, stage: Stage, attacker: Fighter, attack: Attack, target: Fighter, circumstances: i64) -> None:
        self.stage: Final = stage
        self.circumstances = circumstances
        self.roll: Final = modified_pool(max(attack.dice - _strain(attacker, attack), 0), circumstances)
        self.defense = modified_defense(target.character.defense, circumstances)
        self.bonus = attack.bonus
        self.forecast = NO_EFFECT

    def damage(self, successes: i64, dice: Dice, attacker: Fighter) -> i64:
        """A hit deals all its successes, not the margin."""
        if successes < self.defense:
            return 0
        amount = successes + self.bonus
        if self.stage.customs.criticals and dice.roll(wild_die(self.roll, successes), attacker, CHANCE) == 6:
            amount *= 2
        return soaked(amount, self.circumstances)

    def forecast_with(self, attack: Attack, rider: Rider, target: Fighter) -> Forecast:
        if self.circumstances & modifiers.WARDED or adds_nothing(rider, target):
            return landing(self.forecast, 0.0)
        fails = chance_to_fail(self.stage, target, rider.save, rider_threshold(rider))
        return landing(self.forecast, self.roll.chance_of_at_least(self.needed_for_rider(attack)) * fails)

    def needed_for_rider(self, attack: Attack) -> i64:
        return self.defense + _POWER_MARGIN if attack.kind == CAST else self.defense

    def resolve(self, state: State, attacker: Fighter, attack: Attack, target: Fighter) -> None:
        stage = self.stage
        if attack.kind == CAST:
            successes = channel(stage, state, attacker, self.roll, self.defense)
        else:
            successes = state.dice.roll(self.roll, attacker, ATTACK)
        if attack.is_bash:
            attacker.shield_lowered = True
        hits = successes >= self.defense
        amount = self.damage(successes, state.dice, attacker)
        if state.sink is not None:
            state.sink.append(Tested(attacker.index, f"attack against Defense {self.defense}", hits))
        if not hits:
            if stage.customs.criticals and attack.kind != CAST:
                if state.dice.roll(wild_die(self.roll, successes), attacker, CHANCE) == 1:
                    gain(state, attacker, PRONE)
                    attacker.is_reeling = True
            return
        if self.circumstances & modifiers.WARDED:
            spend_ward(state, attacker, target)
            return
        if amount:
            strike_home(stage, state, attacker, target, amount)
            if not target.out and infects(attacker, attack.is_melee, target):
                risk_infection(state, target)
        rider = attack.rider
        if rider is not None and not target.out and successes >= self.needed_for_rider(attack):
            if not saves(stage, state, target, rider.save, rider_threshold(rider)):
                lay_on(stage, state, rider, attacker, target)


@final
class Attacks:
    def __init__(self, stage: Stage) -> None:
        self.stage: Final = stage
        self._known: Final[Memo[Terms]] = Memo()

    def terms(
        self,
        state: State,
        unit: Fighter,
        attack: Attack,
        place: i64,
        target: Fighter,
        there: i64,
        is_prone: bool,
        is_dive: bool,
    ) -> Terms:
        """`unit` attacks from `place`, and the target is at `there`."""
        stage = self.stage
        flags = cover(stage, state, attack, place, target, there)
        if is_dive:
            flags |= modifiers.DIVE_STRIKE
        elif stage.sea:
            flags |= from_the_sea(stage.sea_at(unit, place), attack.is_physical)
        if not attack.is_melee:
            feet = stage.board.distance(place, unit.width, there, target.width)
            if feet > NEAR and is_near_overhead(stage.board, place, unit.width, there, target.width):
                feet = NEAR
            flags |= _from_range(attack, feet, place, there)
        if stage.has_cabins and attack.kind == RANGED and stage.is_narrow(place):
            flags |= modifiers.IN_A_NARROW_SPACE
        if not attack.is_melee and (stage.reach.present or stage.reach.is_jungle):
            flags |= from_the_land(stage, state, unit, attack, place, there)
        flags |= unit.character.on_every_roll
        if target.character.has(NON_CORPOREAL) and attack.kind != CAST:
            flags |= modifiers.AT_A_WRAITH
        if unit.conditions:
            flags |= _from_own_conditions(state, unit, is_prone and attack.is_melee)
            flags |= on_attributes(unit, attack.governed_by)
        if target.conditions:
            flags |= _from_target_conditions(unit, attack, target)
        if target.resists or target.wards:
            flags |= protections(unit, attack, target)
        if attack.kind == CAST:
            flags |= exhaustion(unit)
        key = max(attack.dice - _strain(unit, attack), 0) << 24 | attack.bonus << 12 | target.character.defense
        known = self._known.get(key, flags)
        if known is None:
            known = self._known.put(key, flags, Terms(stage, unit, attack, target, flags))
            known.forecast = _forecast(known, unit)
        return known

    def opportunity(self, state: State, unit: Fighter, target: Fighter, there: i64) -> Terms:
        attack = unit.melee(state) or unit.character.best_melee
        assert attack is not None
        return self.terms(state, unit, attack, unit.at, target, there, unit.has(PRONE), False)


def rider_threshold(rider: Rider) -> i64:
    return rider.threshold if rider.threshold else i64(RIDER_THRESHOLD)


def _strain(unit: Fighter, attack: Attack) -> i64:
    return strain(unit) if attack.kind == CAST else i64(0)


def _from_range(attack: Attack, feet: i64, place: i64, there: i64) -> i64:
    if attack.kind == RANGED and feet <= CLOSE:
        is_downward = level(place) > level(there) and altitude(there) == 0
        return modifiers.FIRING_DOWNWARD if is_downward else modifiers.AT_CLOSE_RANGE
    if attack.kind == CAST and feet > NEAR:
        return modifiers.POWER_AT_DISTANT if feet > FAR else modifiers.POWER_AT_FAR
    return 0


def _from_own_conditions(state: State, unit: Fighter, strikes_prone: bool) -> i64:
    flags = on_every_action(state, unit)
    if strikes_prone:
        flags |= modifiers.WHILE_PRONE
    if unit.has(IMMOBILIZED):
        flags |= modifiers.WHILE_IMMOBILIZED
    elif unit.has(RESTRAINED):
        flags |= modifiers.WHILE_RESTRAINED
    if unit.has(BLINDED):
        flags |= modifiers.WHILE_BLINDED
    return flags


def _from_target_conditions(unit: Fighter, attack: Attack, target: Fighter) -> i64:
    flags: i64 = 0
    if target.has(PRONE):
        flags |= modifiers.STRIKING_THE_PRONE if attack.is_melee else modifiers.SHOOTING_THE_PRONE
    if target.has(RESTRAINED):
        flags |= modifiers.TARGET_RESTRAINED
    if target.has(IMMOBILIZED):
        flags |= modifiers.TARGET_IMMOBILIZED
    if target.has(STUNNED):
        flags |= modifiers.TARGET_STUNNED
    if target.has(BLINDED) and not unit.has(BLINDED):
        flags |= modifiers.TARGET_BLINDED
    return flags
