"""Why each order is what it is, in the table's terms and from the engine's own numbers."""

from collections.abc import Collection
from dataclasses import dataclass

from encounters.core.board.places import CLOSE, NOWHERE, altitude
from encounters.core.creature import AT_FOES, SINGLE, Action, Unit
from encounters.core.doctrine import ROLES
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY
from encounters.core.state import State
from planner.text.english import capitalized, chance, listing
from planner.text.summary import summarize
from policies.moving import feet_to_nearest_enemy, run_for_exit, stand_for
from policies.perception import knows_of_nobody
from policies.policy import Plan
from policies.veteran.escape import Pursuers
from policies.veteran.scoring import Scorer
from policies.weights import Style

_WORTH_SAYING = 0.05
_CLEARLY = 1.2
"""One number must be this many times another to be given as a reason."""
_LEAST_DAMAGE = 0.2


def why_this_way(scorer: Scorer, state: State, unit: Unit, order: Order) -> str:
    captive = scorer.rules.captive(state, unit)
    drags = "" if captive is None else f" It drags {_names(state, [captive])} along."
    if order.leaves:
        return f"It reaches the way out.{drags}"
    if order.end == unit.at:
        return "It cannot get any nearer a way out."
    pursuers = Pursuers(scorer.rules, scorer.appraisals)
    pursuers.survey(state, unit, NOWHERE)
    strikers = pursuers.strikers(unit, order.end)
    straight = pursuers.strikers(unit, run_for_exit(scorer.rules, state, unit).end)
    shaken_off = [enemy for enemy in straight if enemy not in strikers]
    words = f"only {_names(state, strikers)} can" if strikers else "nobody can"
    if shaken_off:
        return f"The straight way is open to {_names(state, shaken_off)}; here {words} strike it.{drags}"
    if strikers:
        return f"It makes for the way out, though {_names(state, strikers)} can still strike it.{drags}"
    return f"It makes for the way out, and ends where nobody can strike it.{drags}"


def _names(state: State, units: list[Unit]) -> str:
    return listing([state.scenario.members[unit.index].name for unit in units])


@dataclass(frozen=True)
class Explanation:
    intent: str
    headline: str
    whys: list[str]
    backups: list[int]
    """For each order, whom to attack instead if its target is already down, or NOBODY."""


def explain(rules: Ruleset, state: State, plan: Plan, pinned: Collection[int] = ()) -> Explanation:
    explainer = _Explainer(rules, state, plan, pinned)
    whys, backups = [], []
    for number, order in enumerate(plan.orders):
        unit = explainer.state.units[order.unit]
        if not unit.ready:
            rules.give_turn(explainer.state, unit)
        backups.append(explainer.backup(unit, order))
        whys.append(explainer.why(unit, order, plan.orders[number + 1 :]))
        rules.rehearse(explainer.state, order)
    for number, order in enumerate(plan.orders):
        added = explainer.support.pop(order.unit, 0.0)
        if added >= _LEAST_DAMAGE:
            whys[number] += f" Standing there adds about {added:.1f} damage to later attacks."
    summary = summarize(rules, state, plan)
    return Explanation(summary.intent, summary.headline, whys, backups)


class _Explainer:
    """Walks a plan in order, adding up the attacks on each target."""

    def __init__(self, rules: Ruleset, state: State, plan: Plan, pinned: Collection[int]) -> None:
        self.rules = rules
        self.before, self.state = state, state.copy()
        self.pinned = pinned
        self.scorer = Scorer(rules, Style())
        self.so_far: dict[int, Forecast] = {}
        self.support: dict[int, float] = {}
        """By unit, the damage that others' attacks would lose had it not moved."""
        self._said: set[object] = set()
        self._plan = plan
        self._is_withdrawal = any(order.withdraws for order in plan.orders)

    def name(self, unit: Unit) -> str:
        return self.rules.scenario.members[unit.index].name

    def down_chance(self, unit: Unit) -> float:
        return self.so_far.get(unit.index, NO_EFFECT).kills(unit.hp)

    def backup(self, unit: Unit, order: Order) -> int:
        state, action = self.state, order.action
        if action is None or action.shape != SINGLE or self.down_chance(state.units[order.target]) < _WORTH_SAYING:
            return NOBODY
        others = [enemy for enemy in self._enemies(unit) if enemy.index != order.target]
        others = [enemy for enemy in others if self.rules.can_aim(state, unit, action, order.to, enemy)]
        best = max(others, key=lambda enemy: self.scorer.gain(state, unit, action, order.to, 0, enemy), default=None)
        return NOBODY if best is None else best.index

    def why(self, unit: Unit, order: Order, later: list[Order]) -> str:
        if not unit.ready:
            return "It cannot act."
        if unit.index in self.pinned:
            return "Pinned." if order.action is None else f"Pinned. {self._effect(unit, order, order.action)}"
        if self.state.broken[unit.group] or self._is_withdrawal:
            return self._why_flight(unit, order)
        action = order.action
        formation = self._plan.formation
        if formation is not None and formation.posts[unit.index] == order.end:
            post = f"It {'keeps' if order.end == unit.at else 'takes'} its place in the {formation.name}."
            return post if action is None else f"{self._effect(unit, order, action)} {post}"
        if action is None:
            return self._why_move(unit, order)
        choice = ""
        if action.aimed_at == AT_FOES and action.shape == SINGLE and not action.purpose:
            choice = self._why_target(unit, order, action) or self._why_action(unit, order, action)
        return " ".join(filter(None, [self._effect(unit, order, action), choice, self._why_end(unit, order, later)]))

    def _enemies(self, unit: Unit) -> list[Unit]:
        return [
            enemy for enemy in self.state.enemies(unit) if not enemy.out and not self.state.is_forbidden(unit, enemy)
        ]

    def _once(self, words: str, *topic: object) -> str:
        if topic in self._said:
            return ""
        self._said.add(topic)
        return words

    def _forecast(self, unit: Unit, action: Action, place: int, target: Unit) -> Forecast:
        feet = self.rules.routes(self.state, unit, False).cost(place)
        return self.rules.forecast(self.state, unit, action, place, feet, target)

    def _effect(self, unit: Unit, order: Order, action: Action) -> str:
        if action.purpose:
            return action.purpose
        targets = list(self.rules.targets(self.state, unit, order))
        if action.aimed_at != AT_FOES:
            return self._help(unit, action, targets)
        sentences = []
        for target in targets:
            forecast = self._forecast(unit, action, order.to, target)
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
                if self.down_chance(target) >= max(_WORTH_SAYING, forecast.outright + 0.005):
                    facts.append(f"{chance(self.down_chance(target))} to be down{by_now}")
            ally = ", an ally" if target.side == unit.side else ""
            sentences.append(f"{self.name(target)}{ally}: {', '.join(facts) or 'no effect'}.")
        return " ".join(sentences) or "It catches nobody."

    def _help(self, unit: Unit, action: Action, targets: list[Unit]) -> str:
        helped = listing(["itself" if ally is unit else self.name(ally) for ally in targets])
        if action.heals:
            state = f", at {targets[0].hp} of {targets[0].creature.hp} HP," if len(targets) == 1 else ""
            return f"Heals {helped}{state} by about {action.heals:.0f}."
        if action.is_free:
            return f"{action.name} does not take its action."
        if not any(self._stand(unit, option, enemy) != NOWHERE for option, enemy in self._attacks(unit)):
            return "No enemy is within its reach this turn."
        return f"It passes up an attack to help {helped or 'its side'}."

    def _attacks(self, unit: Unit) -> list[tuple[Action, Unit]]:
        usable = [one for one in unit.creature.options if self.rules.can_use(self.state, unit, one)]
        return [(one, enemy) for one in usable if one.aimed_at == AT_FOES for enemy in self._enemies(unit)]

    def _stand(self, unit: Unit, action: Action, target: Unit) -> int:
        return stand_for(self.rules, self.rules.routes(self.state, unit, False), action, target)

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
                    self.support[ally.index] = self.support.get(ally.index, 0.0) + lost

    def _why_target(self, unit: Unit, order: Order, action: Action) -> str:
        """Against the nearest other enemy that it could have attacked."""
        state, target = self.state, self.state.units[order.target]
        others = sorted(self._enemies(unit), key=lambda enemy: state.distance(unit, enemy))
        stands = ((enemy, self._stand(unit, action, enemy)) for enemy in others if enemy is not target)
        other, place = next(((enemy, place) for enemy, place in stands if place != NOWHERE), (None, NOWHERE))
        if other is None:
            return f"{action.name} reaches nobody else." if len(others) > 1 else ""
        own, theirs = self._forecast(unit, action, order.to, target), self._forecast(unit, action, place, other)
        name, rival = self.name(target), self.name(other)
        if state.distance(unit, other) < state.distance(unit, target):
            rival = f"the nearer {rival}" if rival.isalpha() else f"{rival}, though nearer,"
        threats = [self.scorer.appraisals[one.index].threat for one in (target, other)]
        if own.outright:
            return ""
        if own.mean >= max(_CLEARLY * theirs.mean, theirs.mean + _LEAST_DAMAGE):
            words = f"{capitalized(rival)} would take only {theirs.mean:.1f}."
        elif self.down_chance(other) >= 0.5:
            words = f"{self.name(other)} is likely down by then."
        elif float(other.hp) >= _CLEARLY * float(target.hp):
            words = f"{name} has {target.hp} HP, and {rival} has {other.hp}."
        elif threats[0] >= _CLEARLY * threats[1] and state.doctrines[unit.group].knows == ROLES:
            words = f"{name} is more dangerous than {self.name(other)}."
        elif target.index in self.so_far and other.index not in self.so_far:
            words = f"It piles on, and does not start on {self.name(other)}."
        elif state.distance(unit, target) < state.distance(unit, other):
            words = f"{name} is nearest."
        else:
            return ""
        return self._once(words, target.index, other.index)

    def _why_action(self, unit: Unit, order: Order, action: Action) -> str:
        """Against the hardest other blow that it has for the same target."""
        target = self.state.units[order.target]
        parts = {action.name, *(part.name for part in self.rules.strikes(action))}
        means = {
            other: self._forecast(unit, other, place, target).mean
            for other, enemy in self._attacks(unit)
            if enemy is target and other.name not in parts and other.shape == SINGLE and not other.is_free
            if (place := self._stand(unit, other, target)) != NOWHERE
        }
        if not means or not max(means.values()):
            return ""
        other, own = max(means, key=means.__getitem__), self._forecast(unit, action, order.to, target).mean
        words = ""
        if own >= _CLEARLY * means[other]:
            words = f"{other.name} would deal only {means[other]:.1f}."
        elif means[other] >= _CLEARLY * own and action.condition_value > other.condition_value:
            words = f"{other.name} would deal {means[other]:.1f}, but without this effect."
        elif means[other] >= _CLEARLY * own and other.price > action.price:
            words = f"It keeps {other.name} in hand."
        return self._once(words, action.name, other.name)

    def _why_end(self, unit: Unit, order: Order, later: list[Order]) -> str:
        state = self.state
        if order.end == order.to:
            return ""
        staying, going = (self.scorer.exposure(state, unit, place) for place in (order.to, order.end))
        if going == 0 < staying:
            return "It ends out of their reach."
        if staying >= _CLEARLY * going > 0:
            return f"Moving on leaves it about {round(1 - going / staying, 1):.0%} less exposed."
        halt = Order(unit.index, order.to, order.action, order.target)
        if altitude(order.end) and self.rules.estimates.peril(state, unit, halt) > self.rules.estimates.peril(
            state, unit, order
        ):
            return "It keeps moving, to stay aloft."
        for other in later if not state.board.shares_places else []:
            ally = state.units[other.unit]
            if ally is not unit and state.board.overlap(order.to, unit.width, other.to, ally.width):
                return f"It moves on to make room for {self.name(ally)}."
        before, after = feet_to_nearest_enemy(state, unit, order.to), feet_to_nearest_enemy(state, unit, order.end)
        if before <= CLOSE < after:
            return "It ends out of arm's reach."
        return "It closes in as it attacks." if after < before else ""

    def _why_flight(self, unit: Unit, order: Order) -> str:
        if order.surrenders:
            return "It cannot get away."
        if order.lets_go:
            return "It lets go, to run."
        if order.covers:
            return (
                "It draws the parting blow from a frailer ally."
                if order.leaves
                else "It stays behind, to cover the others."
            )
        if order.action is not None and order.action.aimed_at == AT_FOES:
            return self._effect(unit, order, order.action)
        return why_this_way(self.scorer, self.state, unit, order)

    def _why_move(self, unit: Unit, order: Order) -> str:
        state, enemies = self.state, self._enemies(unit)
        if not enemies:
            return "It cannot tell where they are." if knows_of_nobody(state, unit) else "Every target is forbidden."
        if not any(self.rules.can_hurt(state, unit, enemy) for enemy in enemies):
            return "It has no way to hurt them."
        perils = [
            self.rules.estimates.peril(state, unit, Order(unit.index, place, action, enemy.index))
            for action, enemy in self._attacks(unit)
            if (place := self._stand(unit, action, enemy)) != NOWHERE
            and self._forecast(unit, action, place, enemy).most
        ]
        could_attack = bool(perils)
        if perils and min(perils) >= self.rules.estimates.peril(state, unit, order) + _LEAST_DAMAGE:
            return f"Getting in an attack would cost it about {min(perils):.1f} HP on the way."
        here, there = (self.scorer.exposure(state, unit, place) for place in (unit.at, order.end))
        if order.end == unit.at:
            return "It holds its ground, and lets them come." if could_attack else "Nobody is within its reach."
        nearest = min(enemies, key=lambda enemy: state.board.distance(order.end, unit.width, enemy.at, enemy.width))
        feet = state.board.distance(order.end, unit.width, nearest.at, nearest.width)
        if there == 0 < here:
            return "It ends out of their reach."
        if here >= _CLEARLY * there > 0:
            return f"It is about {round(1 - there / here, 1):.0%} less exposed there."
        where = f"beside {self.name(nearest)}" if feet <= CLOSE else f"{feet} ft from {self.name(nearest)}"
        if could_attack:
            return f"It passes up an attack, to stand {where}."
        return f"It cannot attack yet, and ends {where}{', out of their reach' * (there == 0)}."
