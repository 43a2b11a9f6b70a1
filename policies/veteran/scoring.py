"""What an action gains and what a place risks, on one scale. The veteran and the search both use it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.board.places import NOWHERE, OUT_OF_REACH, SQUARE
from encounters.core.board.routes import Routes
from encounters.core.creature import AT_FOES, AURA, SINGLE, Action, Unit
from encounters.core.dice import mix
from encounters.core.doctrine import NEAREST, ROLES, TO_WIN
from encounters.core.forecast import Forecast
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, NOBODY
from encounters.core.state import State
from encounters.core.targets import caught
from policies.moving import SHORT_REACH, stand_for
from policies.veteran.appraisal import Appraisal, appraise
from policies.veteran.objective_values import objective_weight
from policies.veteran.threat_map import ThreatMap
from policies.weights import (
    DELAYED_BLOW,
    FLEEING_THREAT,
    FRIENDLY_FIRE,
    FURTHER_TARGET,
    HALF_AS_TEMPTING,
    STEP_BEFORE_ACTING,
    Style,
)

# How a group sizes up its enemies when its doctrine lets it know less than all.


def typical_threat(state: State, unit: Unit, appraisals: vec[Appraisal]) -> float:
    """The mean over its enemies, which stands for each of them where it cannot tell their roles apart."""
    total = 0.0
    for enemy in state.enemies(unit):
        total += appraisals[enemy.index].threat
    return total / float(len(state.enemies(unit)))


def nearness(state: State, unit: Unit, target: Unit) -> float:
    """How tempting a target is to one that hunts for itself."""
    return 1.0 / (1.0 + float(state.distance(unit, target)) / HALF_AS_TEMPTING)


def nearest_prey(rules: Ruleset, state: State, unit: Unit, inflicts_conditions: bool) -> i64:
    """The nearest enemy that a unit can attack this turn, with ties by lot; or NOBODY."""
    prey: i64 = NOBODY
    least: i64 = 1 << 60
    for enemy in state.enemies(unit):
        if not enemy.out:
            rank = state.distance(unit, enemy) << 32 | mix(unit.index, enemy.index)
            if (
                rank < least
                and _can_get_at(rules, state, unit, enemy)
                and (inflicts_conditions or rules.can_hurt(state, unit, enemy))
            ):
                prey, least = enemy.index, rank
    return prey


def _can_get_at(rules: Ruleset, state: State, unit: Unit, enemy: Unit) -> bool:
    routes = rules.routes(state, unit, False)
    for action in unit.creature.actions:
        if action.aimed_at == AT_FOES and not action.is_free and rules.can_use(state, unit, action):
            if stand_for(rules, routes, action, enemy) != NOWHERE:
                return True
    return False


WORTHLESS: Final = 1e-6
_ANY_HARM: Final = 1e18


def _targets(state: State, action: Action, first: Unit) -> float:
    """How many times its first target's worth an action with several is taken to gain."""
    count: i64 = 0
    for other in state.side(first.side):
        count += i64(not other.out)
    return 1.0 + FURTHER_TARGET * float(max(min(count, action.targets) - 1, 0))


@final
class Scorer:
    def __init__(self, rules: Ruleset, style: Style) -> None:
        self.rules: Final = rules
        self.style = style
        self.appraisals: Final[vec[Appraisal]] = appraise(rules)
        self.aim: i64 = NOWHERE
        self._caught_friend = False
        self.standing: Final = vec[float]([1.0] * len(self.appraisals))
        """While planning: each unit's chance to be left standing by the orders so far."""
        self.unaffected: Final = vec[float]([1.0] * len(self.appraisals))
        """While planning: its chance to be left without a new condition."""
        self.doctrine = TO_WIN
        self._has_doctrine = False
        self._side: i64 = 0
        self._guarded: i64 = NOBODY
        self._rout_cost = 0.0
        self._typical = 0.0
        self._prey: i64 = NOBODY
        self._remembered: i64 = NOBODY
        self._is_surveyed = False
        self._enemies: Final = ThreatMap(rules, self.appraisals)

    def remember(self, unit: i64) -> None:
        """Until the next call nothing will change, so this unit's enemies are surveyed only once."""
        self._remembered = unit
        self._is_surveyed = False

    def adopt(self, state: State, unit: Unit) -> None:
        """From now on, score as a ready unit's doctrine has it."""
        doctrine = state.doctrines[unit.group]
        if self._has_doctrine or doctrine is not self.doctrine:
            self.doctrine, self._has_doctrine, self._side = doctrine, doctrine is not TO_WIN, unit.side
            self._typical = typical_threat(state, unit, self.appraisals) if doctrine.knows < ROLES else 0.0
            self._prey = NOBODY
            if doctrine.knows == NEAREST:
                self._prey = nearest_prey(self.rules, state, unit, self.appraisals[unit.index].inflicts_conditions)

    def mind_morale(self, state: State, unit: Unit) -> None:
        """From now on, count against a foe's wounds the Morale checks that they would bring on its whole group."""
        self._guarded = NOBODY
        if unit.side == FOES and unit.creature.morale and self.style.morale > 0.0:
            allies = 0.0
            for ally in state.side(FOES):
                if not ally.out and ally.group == unit.group and ally is not unit:
                    allies += self.appraisals[ally.index].threat
            self._guarded, self._rout_cost = (
                unit.index,
                self.style.morale * allies * self.rules.estimates.rout_risk(state, unit),
            )

    def threat(self, unit: Unit) -> float:
        """A unit's damage per round, as far as the doctrine can tell."""
        if self._typical > 0.0 and unit.side != self._side:
            return self._typical
        return self.appraisals[unit.index].threat

    def forget(self) -> None:
        for index in range(len(self.standing)):
            self.standing[index] = 1.0
            self.unaffected[index] = 1.0

    def expect(self, state: State, order: Order) -> None:
        """Wound an order's targets by what it should deal if they live, so that later orders do not overkill."""
        action, unit = order.action, state.units[order.unit]
        if action is None or action.is_delayed:
            return
        feet = self.rules.routes(state, unit, False).cost(order.to)
        for target in self.rules.targets(state, unit, order):
            if target.out:
                continue
            forecast = self.rules.forecast(state, unit, action, order.to, feet, target)
            kills = forecast.kills(target.hp)
            if kills < 1.0:
                wound = (forecast.dealt(target.hp) - kills * float(target.hp)) / (1.0 - kills)
                target.hp = max(target.hp - i64(int(wound + 0.5)), 1)
            target.hp = min(target.hp + i64(int(action.heals)), target.creature.hp)
            self.standing[target.index] *= 1.0 - kills
            if action.condition_value > 0.0:
                self.unaffected[target.index] *= 1.0 - forecast.lands

    def worth(self, state: State, unit: Unit) -> float:
        """What it is worth to be rid of a unit, or to keep it."""
        worth = self.threat(unit) * self.standing[unit.index]
        if unit.index == self.style.focus_target and self.doctrine.focuses:
            worth *= self.style.focus_weight
        if state.is_scripted:
            worth *= objective_weight(state, unit, self.appraisals)
        return worth * FLEEING_THREAT if state.broken[unit.group] else worth

    def best_stand(self, routes: Routes, action: Action, target: Unit) -> i64:
        """As `stand_for`, except that a push is made from where it sends the target into a chasm, if it can."""
        rules, state, unit = self.rules, routes.state, routes.unit
        best = stand_for(rules, routes, action, target)
        if best == NOWHERE or not action.pushes or not state.board.has_chasm:
            return best
        if rules.forecast(state, unit, action, best, 0, target).outright > 0.0:
            return best
        least = OUT_OF_REACH
        for place in state.board.ring(target.at, target.width, unit.width, min(action.reach, SHORT_REACH), False):
            if rules.forecast(state, unit, action, place, 0, target).outright > 0.0:
                if routes.cost(place) < least and rules.can_aim(state, unit, action, place, target):
                    best, least = place, routes.cost(place)
        return best

    def gain(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit) -> float:
        """It also sets `aim`: where to centre an area so as to spare friends, or NOWHERE for on the target."""
        if not self._has_doctrine or target.side == unit.side:
            return self._gain(state, unit, action, place, feet, target)
        if self._prey != NOBODY and self._prey != target.index:
            self.aim = NOWHERE
            return 0.0
        gain = self._gain(state, unit, action, place, feet, target)
        return gain if self.doctrine.focuses else gain * nearness(state, unit, target)

    def gain_of(self, state: State, unit: Unit, order: Order) -> float:
        """What an order's action gains as it is aimed."""
        action = order.action
        if action is None:
            return 0.0
        target = state.units[order.target]
        if action.shape == SINGLE:
            return self.gain(state, unit, action, order.to, 0, target)
        return self._area_gain(state, unit, action, order.to, 0, target.at if order.aim == NOWHERE else order.aim)

    def _gain(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit) -> float:
        gain = -action.price * action.dearness * self.style.thrift * self.appraisals[unit.index].threat
        self.aim = NOWHERE
        if action.shape == SINGLE:
            single = self.gain_on(state, unit, action, place, feet, target)
            if self.rules.estimates.has_interruptible_actions:
                single += self._interruption_gain(state, unit, action, place, feet, target)
            return gain + (single if action.targets == 1 else single * _targets(state, action, target))
        self._caught_friend = False
        best = self._area_gain(state, unit, action, place, feet, target.at)
        board = state.board
        if self._caught_friend and action.shape != AURA and not board.shares_places:
            for aim in board.ring(target.at, target.width, 1, SQUARE, False):
                if board.distance(place, unit.width, aim, 1) <= action.reach and board.sees(place, unit.width, aim, 1):
                    there = self._area_gain(state, unit, action, place, feet, aim)
                    if there > best:
                        best, self.aim = there, aim
        return gain + best

    def _area_gain(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, aim: i64) -> float:
        gain = 0.0
        for other in caught(state, unit, action, place, aim):
            if action.aimed_at == AT_FOES and state.is_forbidden(unit, other):
                return -1e9
            if action.aimed_at == AT_FOES or other.side == unit.side:
                gain += self.gain_on(state, unit, action, place, feet, other)
                if self.rules.estimates.has_interruptible_actions:
                    gain += self._interruption_gain(state, unit, action, place, feet, other)
                self._caught_friend = self._caught_friend or (other.side == unit.side and action.aimed_at == AT_FOES)
        return gain

    def _interruption_gain(
        self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit
    ) -> float:
        if target.side == unit.side or action.is_delayed or self.doctrine.knows < ROLES:
            return 0.0
        averted = self.rules.estimates.harm_averted(
            state, self.rules.forecast(state, unit, action, place, feet, target), target
        )
        return averted * self.style.wound * self.cost_per_hp(unit) * self.standing[target.index]

    def gain_on(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit) -> float:
        forecast = self.rules.forecast(state, unit, action, place, feet, target)
        gain = self.worth(state, target) * self.share(action, forecast, target)
        if (target.side == unit.side) == (action.aimed_at == AT_FOES):
            return -gain * FRIENDLY_FIRE
        return gain * DELAYED_BLOW if action.is_delayed else gain

    def share(self, action: Action, forecast: Forecast, target: Unit) -> float:
        """The share of a target's worth that an action takes from it, or gives it."""
        hp = max(target.hp, 1)
        kills = forecast.kills(hp)
        wound, kill = self.style.wound, self.style.kill
        if self._has_doctrine:
            wound, kill = wound * self.doctrine.wounds, kill * self.doctrine.kills
        share = wound * forecast.dealt(hp) / float(hp) + kill * kills
        if action.condition_value > 0.0:
            # The blows that kill are among those that land, and a condition is wasted on the dead.
            share += self.condition_share(action, forecast, target) * max(1.0 - kills / max(forecast.lands, 1e-9), 0.0)
        if action.heals > 0.0:
            healed = min(action.heals, float(target.creature.hp - target.hp))
            share += self.style.wound * healed / (float(hp) + healed) * (1.0 - float(hp) / float(target.creature.hp))
        return share

    def condition_share(self, action: Action, forecast: Forecast, target: Unit) -> float:
        weight = self.style.condition_value if action.aimed_at == AT_FOES else self.style.boon
        return min(weight * action.condition_value, 1.0) * forecast.lands * self.unaffected[target.index]

    def cost_per_hp(self, unit: Unit) -> float:
        """What each HP that a unit loses costs its side."""
        cost_per_hp = self.threat(unit) / float(max(unit.hp, 1))
        if unit.index == self._guarded:
            cost_per_hp += self._rout_cost
        return cost_per_hp * self.doctrine.skin if self._has_doctrine and unit.side == self._side else cost_per_hp

    def exposure(self, state: State, unit: Unit, place: i64) -> float:
        """About how much damage enemies, and the ground itself, could deal to a unit that stays at a place."""
        return self.exposure_up_to(state, unit, place, _ANY_HARM)

    def exposure_up_to(self, state: State, unit: Unit, place: i64, enough: float) -> float:
        """Past `enough`, the answer is only known to be past it."""
        harm = self._enemy_harm(state, unit, place, enough)
        return harm + self.rules.estimates.hazard(state, unit, place) if self.rules.estimates.has_hazards else harm

    def _enemy_harm(self, state: State, unit: Unit, place: i64, enough: float) -> float:
        if unit.index != self._remembered or not self._is_surveyed:
            self._enemies.survey(state, unit, self.style, self.standing)
            self._is_surveyed = unit.index == self._remembered
        return self._enemies.at(state, unit, place, enough)

    def risk(self, state: State, unit: Unit, order: Order) -> float:
        """What a legal order's movement and final place cost."""
        end = self.rules.ends_at(state, order)
        harm = self.style.caution * self._enemy_harm(state, unit, end, _ANY_HARM) + self.rules.estimates.peril(
            state, unit, order
        )
        risk = self.cost_per_hp(unit) * harm
        if end != order.to or order.to != unit.at:
            risk += (
                self.style.least_gain_to_move
                * self.appraisals[unit.index].threat
                * (STEP_BEFORE_ACTING if end == order.to else 1.0)
            )
        return risk
