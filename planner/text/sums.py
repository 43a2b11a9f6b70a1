"""The figures behind a plan's orders, from the engine's own numbers."""

from dataclasses import dataclass

from encounters.core.board.places import CLOSE, NOWHERE
from encounters.core.creature import AT_FOES, SINGLE, Action, Unit
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from planner.text.english import chance
from planner.text.orders import name_of
from policies.moving import stand_for
from policies.veteran.scoring import Scorer
from policies.weights import Style

WORTH_SAYING = 0.05
CLEARLY = 1.2
"""One number must be this many times another to be given as a reason."""
LEAST_DAMAGE = 0.2


@dataclass
class Support:
    """What later attacks would lose had a unit not moved."""

    target: Unit
    attacker: Unit
    is_flank: bool
    damage: float = 0.0


def is_clearly_more(damage: float, other: float) -> bool:
    return damage >= max(CLEARLY * other, other + LEAST_DAMAGE)


class Sums:
    """Walks a plan in order, adding up the attacks on each target. `state` is the position before the next order."""

    def __init__(self, rules: Ruleset, state: State) -> None:
        self.rules = rules
        self.before, self.state = state, state.copy()
        self.scorer = Scorer(rules, Style())
        self.so_far: dict[int, Forecast] = {}
        self.support: dict[int, Support] = {}

    def down_chance(self, unit: Unit) -> float:
        return self.so_far.get(unit.index, NO_EFFECT).kills(unit.hp)

    def enemies(self, unit: Unit) -> list[Unit]:
        return [one for one in self.state.enemies(unit) if not one.out and not self.state.is_forbidden(unit, one)]

    def forecast(self, unit: Unit, action: Action, place: int, target: Unit) -> Forecast:
        feet = self.rules.routes(self.state, unit, False).cost(place)
        return self.rules.forecast(self.state, unit, action, place, feet, target)

    def stand(self, unit: Unit, action: Action, target: Unit) -> int:
        return stand_for(self.rules, self.rules.routes(self.state, unit, False), action, target)

    def attacks(self, unit: Unit) -> list[Order]:
        """Each attack that it could make this turn."""
        usable = [one for one in unit.creature.options if self.rules.can_use(self.state, unit, one)]
        pairs = [(one, enemy) for one in usable if one.aimed_at == AT_FOES for enemy in self.enemies(unit)]
        return [
            Order(unit.index, place, action, enemy.index)
            for action, enemy in pairs
            if (place := self.stand(unit, action, enemy)) != NOWHERE and self.forecast(unit, action, place, enemy).most
        ]

    def other_target(self, unit: Unit, action: Action, target: Unit) -> tuple[Unit, Forecast] | None:
        """The nearest other enemy that it could have attacked."""
        for other in sorted(self.enemies(unit), key=lambda enemy: self.state.distance(unit, enemy)):
            if other is not target and (place := self.stand(unit, action, other)) != NOWHERE:
                return other, self.forecast(unit, action, place, other)
        return None

    def other_action(self, unit: Unit, action: Action, target: Unit) -> tuple[Action, float] | None:
        """The hardest other blow that it has for the same target, with its mean damage."""
        parts = {action.name, *(part.name for part in self.rules.strikes(action))}
        means = [
            (other, self.forecast(unit, other, place, target).mean)
            for other in unit.creature.options
            if other.aimed_at == AT_FOES and other.shape == SINGLE and not other.is_free and other.name not in parts
            if self.rules.can_use(self.state, unit, other) and (place := self.stand(unit, other, target)) != NOWHERE
        ]
        return max((pair for pair in means if pair[1]), key=lambda pair: pair[1], default=None)

    def cost_of_attacking(self, unit: Unit, order: Order) -> float:
        """For an order with no action: how many more HP the safest attack would cost it on the way."""
        perils = [self.rules.estimates.peril(self.state, unit, attack) for attack in self.attacks(unit)]
        return min(perils) - self.rules.estimates.peril(self.state, unit, order) if perils else 0.0

    def add(self, unit: Unit, order: Order) -> str:
        """Count an order in, and give its figures."""
        action, start = order.action, unit.at if order.action is None else order.to
        if action is None:
            cost = self.cost_of_attacking(unit, order)
            words = [f"An attack would cost it about {cost:.1f} HP on the way."] * (cost >= LEAST_DAMAGE)
        elif action.aimed_at == AT_FOES and not action.purpose:
            words = [self._blow(unit, order, action, one) for one in self.rules.targets(self.state, unit, order)]
            words += self._comparisons(unit, order, action) if action.shape == SINGLE else []
        else:
            words = [f"Heals about {action.heals:.0f} HP."] * bool(action.heals)
        if order.end != start:
            staying, going = (self.scorer.exposure(self.state, unit, place) for place in (start, order.end))
            if staying >= CLEARLY * going > 0:
                words.append(f"It ends about {round(1 - going / staying, 1):.0%} less exposed.")
        return " ".join(words)

    def _blow(self, unit: Unit, order: Order, action: Action, target: Unit) -> str:
        forecast = self.forecast(unit, action, order.to, target)
        facts = [f"about {forecast.mean:.1f} damage"] if forecast.most else []
        if forecast.outright:
            facts.append(f"{chance(forecast.outright)} to be pushed into the chasm")
        elif forecast.lands and (action.condition_value or not forecast.most):
            facts.append(f"{chance(forecast.lands)} to land")
        if action.is_delayed:
            facts.append("if still there when it goes off")
        elif target.side != unit.side:
            by_now = " by now" if target.index in self.so_far else ""
            self.so_far[target.index] = self.so_far.get(target.index, NO_EFFECT).plus(forecast)
            self._credit_support(unit, order, action, target, forecast.mean)
            if self.down_chance(target) >= max(WORTH_SAYING, forecast.outright + 0.005):
                facts.append(f"{chance(self.down_chance(target))} to be down{by_now}")
        ally = ", an ally" if target.side == unit.side else ""
        return f"{name_of(self.state, target)}{ally}: {', '.join(facts) or 'no effect'}."

    def _comparisons(self, unit: Unit, order: Order, action: Action) -> list[str]:
        target, words = self.state.units[order.target], []
        if other := self.other_target(unit, action, target):
            words.append(f"{name_of(self.state, other[0])} would take {other[1].mean:.1f}.")
        if blow := self.other_action(unit, action, target):
            words.append(f"{blow[0].name} would deal {blow[1]:.1f}.")
        return words

    def _credit_support(self, unit: Unit, order: Order, action: Action, target: Unit, mean: float) -> None:
        """Put each ally that has come up beside the target back where it began, and see what the attack loses."""
        state = self.state
        feet = self.rules.routes(state, unit, False).cost(order.to)
        for ally in state.side(unit.side):
            here, home = ally.at, self.before.units[ally.index].at
            if ally is not unit and here != home and state.distance(ally, target) <= CLOSE:
                if state.has_room(ally, home):
                    state.put(ally, home)
                    lost = mean - self.rules.forecast(state, unit, action, order.to, feet, target).mean
                    state.put(ally, here)
                    if lost > 0:
                        is_flank = "flank" in " ".join(self.rules.text.brief(state, order, target).modifiers).casefold()
                        self.support.setdefault(ally.index, Support(target, unit, is_flank)).damage += lost
