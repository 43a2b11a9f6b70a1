"""What every policy has in common, and playing a fight out."""

from dataclasses import dataclass, field
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from encounters.core.creature import Unit
from encounters.core.dice import mix
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import UNDECIDED, State
from policies.perception import as_known, bump, cut_short, has_blind_spot, or_cast_about, veil

# What every policy has in common.


@final
@dataclass
class Plan:
    """Orders for the units in `Ruleset.to_act`. Each is legal once those before it have been rehearsed."""

    orders: list[Order]
    rollouts: int = 0
    seconds: float = 0.0
    outlook: tuple[float, float, float] | None = None
    """The side's chance to win as the search has it, then the ends of its 95% interval."""
    formation: str | None = None
    posts: list[int] = field(default_factory=list)
    """By unit, its place in the formation, if it has one."""
    withdrawing: bool = False
    notes: list[str] = field(default_factory=list)


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    """Plays either side. It never touches the State's dice: where it needs chance, it draws its own."""

    def __init__(self, rules: Ruleset, seed: i64) -> None:
        self.rules: Final = rules
        self.seed = seed
        self.draws = mix(seed, 0)
        self.spends_resources = False
        """Whether its side spends Luck and the like."""
        self._view: State | None = None

    def start(self, stream: i64) -> None:
        """Forget the last fight. What follows depends only on the seed, `stream` and the States shown."""
        self.draws = mix(self.seed, stream)

    def draw(self, options: i64) -> i64:
        self.draws = mix(self.draws, 1)
        return self.draws * options >> 32

    def next_order(self, state: State, first: Unit) -> Order:
        """What to apply next in a true fight. `pick` and `order` are shown only what the group can perceive."""
        rules = self.rules
        if not has_blind_spot(rules, state, first):
            return self.order(state, self.pick(state, first))
        view = self._view
        if view is None:
            view = self._view = state.blank()
        veil(rules, state, view, first.group)
        unit = self.pick(view, view.units[first.index])
        order = or_cast_about(rules, view, unit, self.order(view, unit))
        while rules.refusal(state, order):
            if not bump(rules, state, view, order):
                return cut_short(rules, state, order)
            order = self.order(view, unit)
        return order

    def pick(self, state: State, first: Unit) -> Unit:
        """Which ready unit goes next. `first` is the first of them."""
        return first

    def order(self, state: State, unit: Unit) -> Order:
        """A legal order for a ready unit."""
        raise NotImplementedError

    def expect(self, state: State, order: Order) -> None:
        """While planning: take note of what an order, not yet rolled, is likely to do."""

    def plan(self, state: State) -> Plan:
        """The acting group's whole turn, decided before any of it is rolled."""
        rules, trial = self.rules, as_known(self.rules, state)
        waiting = rules.to_act(trial)
        orders: list[Order] = []
        while waiting:
            unit = waiting[0]
            if unit.ready:
                unit = self.pick(trial, unit)
            else:
                rules.give_turn(trial, unit)
            order = Order(unit.index, unit.at)
            if unit.ready:
                order = or_cast_about(rules, trial, unit, self.order(trial, unit))
            orders.append(order)
            self.expect(trial, order)
            rules.rehearse(trial, order)
            if not unit.ready:
                waiting.remove(unit)
        return Plan(orders)


# Playing a fight out.


def play(rules: Ruleset, state: State, heroes: Policy, foes: Policy, last_round: i64 = 1 << 20) -> i64:
    """Play a begun fight to its end, or through `last_round`. Returns how many turns creatures took."""
    turns: i64 = 0
    state.canny = i64(heroes.spends_resources) << HEROES | i64(foes.spends_resources) << FOES
    ledger = state.ledger
    while state.result == UNDECIDED and state.round <= last_round:
        first = state.next_ready()
        if first is None:
            rules.advance(state)
            continue
        policy = heroes if first.side == HEROES else foes
        order = policy.next_order(state, first)
        if ledger is not None:
            ledger.actor = state.units[order.unit]
        rules.apply(state, order)
        if ledger is not None:
            ledger.actor = None
        if not state.units[order.unit].ready:
            turns += 1
    return turns
