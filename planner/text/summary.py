"""A plan's intent and its headline. Two plans with one summary are the same plan to a GM."""

from collections import Counter
from dataclasses import dataclass

from encounters.core.creature import AT_FOES, Unit
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.text.english import chance, listing
from planner.text.objectives import aim_of
from policies.moving import feet_to_nearest_enemy
from policies.policy import Plan

_FOCUS = 0.6
"""The share of a turn's blows that makes their target the plan's only one."""
_SIDESHOW = 0.15
_MOST_NAMED = 3
_A_BLOW = 0.5
"""In damage, what an attack counts for whatever it deals."""
_LIKELY = 0.2


@dataclass(frozen=True)
class PlanSummary:
    intent: str
    headline: str
    key: tuple[object, ...]
    """Its intent, formation and chief targets or deeds."""


def summarize(rules: Ruleset, state: State, plan: Plan) -> PlanSummary:
    if not plan.orders:
        return PlanSummary("hold", "Nobody is left to act.", ())
    intent, words, marks = _Summarizer(rules, state, plan).sum_up()
    group = rules.scenario.groups[state.units[plan.orders[0].unit].group].name
    formed = f"in {plan.formation.name} formation, " if plan.formation else ""
    return PlanSummary(intent, f"{group}: {formed}{words}.", (intent, plan.formation_name(), marks))


class _Summarizer:
    def __init__(self, rules: Ruleset, state: State, plan: Plan) -> None:
        self.state, self.plan = state, plan
        self.after = trial = state.copy()
        self.harm: dict[int, Forecast] = {}
        self.weight: dict[int, float] = {}
        self.attacks: list[str] = []
        self.other_deeds: Counter[str] = Counter()
        for order in plan.orders:
            unit, action = trial.units[order.unit], order.action
            if not unit.ready:
                rules.give_turn(trial, unit)
            if action is not None and action.aimed_at == AT_FOES:
                self.attacks.append(action.name)
                feet = rules.routes(trial, unit, False).cost(order.to)
                for target in rules.targets(trial, unit, order):
                    if target.side != unit.side:
                        blow = rules.forecast(trial, unit, action, order.to, feet, target)
                        self.weight[target.index] = self.weight.get(target.index, 0.0) + blow.mean + _A_BLOW
                        so_far = self.harm.get(target.index, NO_EFFECT)
                        self.harm[target.index] = so_far if action.is_delayed else so_far.plus(blow)
            elif action and not action.is_free and not action.is_fallback and action is not unit.creature.evasion:
                self.other_deeds[action.name] += 1
            rules.rehearse(trial, order)

    def name(self, index: int) -> str:
        return self.state.scenario.members[index].name

    def sum_up(self) -> tuple[str, str, object]:
        state, orders = self.state, self.plan.orders
        units = [state.units[index] for index in dict.fromkeys(order.unit for order in orders)]
        stays = all(order.end == state.units[order.unit].at and not order.leaves for order in orders)
        if all(order.surrenders for order in orders) or (state.broken[units[0].group] and stays and not self.weight):
            return "surrender", "cornered, they surrender", None
        if state.broken[units[0].group]:
            return "flee", "they flee" + " behind a rearguard" * any(order.covers for order in orders), None
        if any(order.withdraws for order in orders):
            return "withdraw", "break off, and make for the way out", None
        deed, doers = self.other_deeds.most_common(1)[0] if self.other_deeds else ("", 0)
        deeds = f"{doers} use {deed}" if doers > 1 else f"use {deed}"
        if self.weight:
            words, marks = self._attack()
            if doers > len(self.attacks):
                return "attack", f"{deeds}, and the rest {words}", (deed, marks)
            idle = [unit for unit in units if self._hangs_back(unit)]
            if 2 * len(idle) >= len(units):
                who = f"{len(idle)} hang" if len(idle) > 1 else f"{self.name(idle[0].index)} hangs"
                return "attack", f"{words}, while {who} back", marks
            return "attack", words, marks
        ground = sum(
            feet_to_nearest_enemy(state, unit, self.after.units[unit.index].at)
            - feet_to_nearest_enemy(state, unit, unit.at)
            for unit in units
        )
        if aim := aim_of(state.scenario, units[0].group):
            way = "stand fast" if stays else "give ground" if ground > 0 else "move up"
            return "attack" if ground < 0 else "hold", f"{way}, to {aim}", way
        if self.plan.formation and not stays:
            return "hold", "take up their places", None
        if 2 * doers >= len(units):
            return "hold" if stays else "attack", deeds, deed
        if stays:
            return "hold", "hold, and let them come", None
        if ground > 0:
            return "withdraw", "fall back", None
        faced = Counter(index for unit in units for index in self._nearest(unit)).most_common(1)
        return ("attack", f"close on {self.name(faced[0][0])}", faced[0][0]) if faced else ("attack", "advance", None)

    def _hangs_back(self, unit: Unit) -> bool:
        if any(order.unit == unit.index and order.action is not None for order in self.plan.orders):
            return False
        return feet_to_nearest_enemy(self.state, unit, self.after.units[unit.index].at) > feet_to_nearest_enemy(
            self.state, unit, unit.at
        )

    def _nearest(self, unit: Unit) -> list[int]:
        after = self.after
        enemies = [enemy for enemy in after.enemies(unit) if not enemy.out and not after.is_forbidden(unit, enemy)]
        enemies.sort(key=lambda enemy: after.distance(after.units[unit.index], enemy))
        return [enemy.index for enemy in enemies[:1]]

    def _attack(self) -> tuple[str, object]:
        whole = sum(self.weight.values())
        first, *others = sorted(self.weight, key=lambda index: -self.weight[index])
        others = [index for index in others if self.weight[index] >= _SIDESHOW * whole][: _MOST_NAMED - 1]
        if self.weight[first] >= _FOCUS * whole:
            others = []
        marks = frozenset([first, *others])
        told = listing([self._harm_to(index) for index in (first, *others)])
        if len(self.attacks) == 1:
            is_alone = len({order.unit for order in self.plan.orders}) == 1
            return f"go for {told} with {self.attacks[0]}", (marks, self.attacks[0]) if is_alone else marks
        if self.weight[first] >= _FOCUS * whole:
            return f"go for {told}", marks
        return f"split the attacks between {told}" if others else f"spread the attacks, most on {told}", marks

    def _harm_to(self, index: int) -> str:
        harm, hp = self.harm[index], self.state.units[index].hp
        if harm.kills(hp) >= _LIKELY:
            return f"{self.name(index)} ({chance(harm.kills(hp))} to drop)"
        return f"{self.name(index)} ({hp} HP, about {harm.mean:.0f} damage)" if harm.mean >= 0.5 else self.name(index)
