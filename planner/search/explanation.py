"""Why a plan is what it is, in the table's terms and from the engine's own numbers."""

from dataclasses import dataclass

from encounters.core.creature import AT_FOES, SINGLE
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.places import CLOSE, altitude
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from encounters.core.unit import Unit
from policies.approach import gap
from policies.judge import Judge
from policies.policy import Plan
from policies.style import Style

_WORTH_SAYING = 0.05


@dataclass(frozen=True)
class Explanation:
    intent: str
    headline: str
    whys: list[str]
    backups: list[int]
    """For each order, whom to attack instead if its target is already down, or NOBODY."""


def explain(rules: Ruleset, state: State, plan: Plan) -> Explanation:
    teller = _Teller(rules, state.copy())
    whys, backups = [], []
    for order in plan.orders:
        unit = teller.state.units[order.unit]
        if not unit.ready:
            rules.give_turn(teller.state, unit)
        backups.append(teller.backup(unit, order))
        whys.append(teller.why(unit, order))
        rules.rehearse(teller.state, order)
    intent, headline = teller.summary(state, plan)
    return Explanation(intent, headline, whys, backups)


def _percent(chance: float) -> str:
    return f"{min(max(chance, 0.01), 0.99 if chance < 1 - 1e-9 else 1):.0%}"


class _Teller:
    """Walks a plan in order, adding up the attacks on each target."""

    def __init__(self, rules: Ruleset, state: State) -> None:
        self.rules = rules
        self.state = state
        self.judge = Judge(rules, Style())
        self.so_far: dict[int, Forecast] = {}
        self.attackers: dict[int, int] = {}

    def name(self, unit: Unit) -> str:
        return self.rules.scenario.members[unit.index].name

    def down_chance(self, unit: Unit) -> float:
        return self.so_far.get(unit.index, NO_EFFECT).kills(unit.hp)

    def backup(self, unit: Unit, order: Order) -> int:
        state, action = self.state, order.action
        if action is None or action.shape != SINGLE or self.down_chance(state.units[order.target]) < _WORTH_SAYING:
            return NOBODY
        others = [
            enemy
            for enemy in state.enemies(unit)
            if not enemy.out
            and enemy.index != order.target
            and self.rules.can_aim(state, unit, action, order.to, enemy)
        ]
        best = max(others, key=lambda enemy: self.judge.gain(state, unit, action, order.to, 0, enemy), default=None)
        return NOBODY if best is None else best.index

    def why(self, unit: Unit, order: Order) -> str:
        if not unit.ready:
            return "It cannot act."
        if self.state.broken[unit.group]:
            if order.leaves:
                return "Its nerve has gone, and it gets away."
            return "Its nerve has gone, and it runs for the way out." if order.end != unit.at else "It cannot get away."
        if order.action is None:
            return self._why_move(unit, order)
        return " ".join(filter(None, [self._why_act(unit, order), self._why_end(unit, order)]))

    def _why_act(self, unit: Unit, order: Order) -> str:
        state, action = self.state, order.action
        assert action is not None
        if action.purpose:
            return action.purpose
        feet = self.rules.routes(state, unit, False).cost(order.to)
        targets = list(self.rules.targets(state, unit, order))
        if action.aimed_at != AT_FOES:
            helped = " and ".join("itself" if ally is unit else self.name(ally) for ally in targets[:3])
            return f"Heals {helped} by about {action.heals:.0f}." if action.heals else f"It does most for {helped}."
        sentences = []
        for target in targets:
            forecast = self.rules.forecast(state, unit, action, order.to, feet, target)
            facts = [f"about {forecast.mean:.1f} damage"] if forecast.most else []
            if action.sway and forecast.lands:
                facts.append(f"{_percent(forecast.lands)} to take hold")
            if target.side != unit.side:
                earlier = self.attackers.get(target.index, 0)
                self.attackers[target.index] = earlier + 1
                self.so_far[target.index] = self.so_far.get(target.index, NO_EFFECT).plus(forecast)
                if self.down_chance(target) >= _WORTH_SAYING:
                    facts.append(f"{_percent(self.down_chance(target))} to be down{' by now' if earlier else ''}")
            sentences.append(f"{self.name(target)}{self._role(unit, target)}: {', '.join(facts) or 'no effect'}.")
        return " ".join(sentences)

    def _role(self, unit: Unit, target: Unit) -> str:
        """What singles a target out. It is said for the first attack only."""
        if target.side == unit.side:
            return ", an ally"
        rivals = [enemy for enemy in self.state.enemies(unit) if not enemy.out and enemy is not target]
        if self.attackers[target.index] > 1 or not rivals:
            return ""
        threat = self.judge.appraisals[target.index].threat
        if all(target.hp < rival.hp for rival in rivals):
            return f" has the least HP ({target.hp})"
        if all(threat > self.judge.appraisals[rival.index].threat for rival in rivals):
            return " hits hardest"
        if all(self.state.distance(unit, target) < self.state.distance(unit, rival) for rival in rivals):
            return " is nearest"
        return f" has {target.hp} HP"

    def _why_end(self, unit: Unit, order: Order) -> str:
        state = self.state
        if order.end == order.to:
            return ""
        if self.judge.exposure(state, unit, order.end) == 0:
            return "It ends where nobody can strike back."
        if altitude(order.end):
            return "It keeps moving, to stay aloft."
        if gap(state, unit, order.to) <= CLOSE < gap(state, unit, order.end):
            return "Then it breaks away, so they must come to it."
        return "Then it gives ground." if gap(state, unit, order.end) > gap(state, unit, order.to) else ""

    def _why_move(self, unit: Unit, order: Order) -> str:
        state = self.state
        enemies = [enemy for enemy in state.enemies(unit) if not enemy.out]
        if not any(self.rules.can_hurt(state, unit, enemy) for enemy in enemies):
            return "It has no way to hurt them."
        if order.end == unit.at:
            return "It holds its ground, and makes them come to it."
        nearest = min(enemies, key=lambda enemy: state.board.distance(order.end, unit.width, enemy.at, enemy.width))
        feet = gap(state, unit, order.end)
        if feet > gap(state, unit, unit.at) and not order.dash:
            return "It is safer there."
        if feet <= CLOSE:
            return f"It cannot both get there and attack, so it closes with {self.name(nearest)} now."
        return f"It closes to {feet} ft of {self.name(nearest)}, to strike next turn."

    def summary(self, before: State, plan: Plan) -> tuple[str, str]:
        if not plan.orders:
            return "hold", "Nobody is left to act."
        units = [before.units[order.unit] for order in plan.orders]
        group = self.rules.scenario.groups[units[0].group].name
        stays = all(order.end == before.units[order.unit].at and not order.leaves for order in plan.orders)
        if before.broken[units[0].group]:
            return ("surrender", f"{group}: cornered, they surrender.") if stays else ("flee", f"{group}: they flee.")
        if self.attackers:
            main = self.state.units[
                max(self.attackers, key=lambda index: self.so_far[index].mean / float(before.units[index].hp))
            ]
            chance = self.down_chance(main)
            odds = f"{_percent(chance)} to bring {self.name(main)} down"
            if chance < _WORTH_SAYING:
                odds = f"about {self.so_far[main.index].mean:.1f} of {self.name(main)}'s {main.hp} HP"
            if len(self.attackers) > 1 and 2 * self.attackers[main.index] <= sum(self.attackers.values()):
                return "attack", f"{group}: spread the attacks; {odds}."
            return "attack", f"{group}: go for {self.name(main)}; {odds}."
        change = sum(
            gap(before, unit, order.end) - gap(before, unit, unit.at)
            for unit, order in zip(units, plan.orders, strict=True)
        )
        if stays:
            return "hold", f"{group}: hold, and let them come."
        if change > 0 and not any(order.dash for order in plan.orders):
            return "withdraw", f"{group}: fall back."
        return "attack", f"{group}: close the distance."
