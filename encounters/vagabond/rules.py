"""Vagabond behind the Ruleset interface."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.briefing import Briefing, Passage
from encounters.core.creature import Action
from encounters.core.events import Moved
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.places import OUT_OF_REACH
from encounters.core.routes import Routes
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import Scenario
from encounters.core.state import UNDECIDED, State
from encounters.core.unit import GONE, Unit
from encounters.vagabond import turns
from encounters.vagabond.actions import can_target, is_available, pay_for, perform, strike
from encounters.vagabond.attacks import weigh
from encounters.vagabond.clash import Clash
from encounters.vagabond.fight import Being, Fight, Settings
from encounters.vagabond.morale import leader_of, triggers_met
from encounters.vagabond.movement import STANDING_FEET, Stride, can_rush, open_routes, will_stand
from encounters.vagabond.sheets import Act
from encounters.vagabond.statuses import refresh, stand_up
from encounters.vagabond.terms import DAZED, PRONE, STATUSES
from encounters.vagabond.words import brief

ROUND_LIMIT: Final = 50


def _opening(scenario: Scenario, settings: Settings) -> Fight:
    """A Morale trigger that is met as the fight opens has already been rolled for."""
    fight = Fight(scenario, settings)
    fight.order = turns.order_of_play(fight)
    for being in fight.beings:
        being.plain_statuses = being.conditions
        refresh(fight, being)
    for group in range(len(scenario.groups)):
        leader = leader_of(fight, group)
        fight.morale_tests[group] = 0 if leader is None else triggers_met(fight, group, leader)
    fight.settle()
    return fight


@final
class Vagabond(Ruleset):
    def __init__(self, scenario: Scenario, settings: Settings) -> None:
        opening = _opening(scenario, settings)
        super().__init__("vagabond", opening, STATUSES, ROUND_LIMIT)
        self._clash = Clash(opening.beings[0])
        self._strides = vec[Stride]([Stride(self.gaits, b.sheet, scenario.scene.ceiling) for b in opening.beings])

    def begin(self, state: State) -> None:
        state.begin_round()
        turns.start_turn(cast(Fight, state))

    def advance(self, state: State) -> None:
        fight = cast(Fight, state)
        turns.end_turn(fight, fight.broken[fight.order[fight.turn]] != 0)
        if fight.result == UNDECIDED:
            fight.turn = (fight.turn + 1) % len(fight.order)
            if fight.turn == 0:
                self.next_round(fight)
        if fight.result == UNDECIDED:
            turns.start_turn(fight)

    def skip_to(self, state: State, side: i64) -> None:
        fight = cast(Fight, state)
        fight.begin_round()
        for turn in range(len(fight.order)):
            members = [being for being in fight.beings if being.group == fight.order[turn] and not being.out]
            if members and members[0].side == side:
                fight.turn = turn
                for being in members:
                    turns.give_turn(being)
                return

    def to_act(self, state: State) -> list[Unit]:
        group = state.order[state.turn]
        waiting = [b for b in cast(Fight, state).beings if b.group == group and not b.out and b.actions]
        ready: list[Unit] = [b for b in waiting if b.ready]
        return [*ready, *(b for b in waiting if not b.ready)]

    def give_turn(self, state: State, unit: Unit) -> None:
        turns.give_turn(cast(Being, unit))

    def routes(self, state: State, unit: Unit, dash: bool) -> Routes:
        stride = self._strides[unit.index]
        return open_routes(cast(Fight, state), self.first_leg, stride, cast(Being, unit), unit.at, 0, dash)

    def routes_after(self, state: State, unit: Unit, order: Order, feet: i64) -> Routes:
        being = cast(Being, unit)
        if order.action is not None and not cast(Act, order.action).grips & being.grip:
            return self.second_leg.open(state, unit, order.to)
        return open_routes(
            cast(Fight, state), self.second_leg, self._strides[unit.index], being, order.to, feet, order.dash
        )

    def can_dash(self, state: State, unit: Unit) -> bool:
        return can_rush(cast(Being, unit))

    def can_use(self, state: State, unit: Unit, action: Action) -> bool:
        being, act = cast(Being, unit), cast(Act, action)
        return being.actions > 0 and is_available(being, act) and (act.grips & being.grip != 0 or being.spent == 0)

    def can_aim(self, state: State, unit: Unit, action: Action, place: i64, target: Unit) -> bool:
        """Swapping weapons to attack costs the Move."""
        being, act = cast(Being, unit), cast(Act, action)
        if not act.grips & being.grip and (place != being.at or being.has(PRONE)):
            return False
        return can_target(cast(Fight, state), being, act, place, cast(Being, target))

    def forecast(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit) -> Forecast:
        fight, being, act, other = cast(Fight, state), cast(Being, unit), cast(Act, action), cast(Being, target)
        if not len(act.parts):
            weigh(fight, self._clash, being, act, place, being.moved + feet, other)
            return self._clash.forecast()
        whole = NO_EFFECT
        last: Act | None = None
        single = NO_EFFECT
        for part in act.parts:
            if part is not last:
                weigh(fight, self._clash, being, part, place, being.moved + feet, other)
                last, single = part, self._clash.forecast()
            whole = whole.plus(single)
        return whole

    def peril(self, state: State, unit: Unit, order: Order) -> float:
        return 0.0

    def brief(self, state: State, order: Order, target: Unit) -> Briefing:
        fight, act = cast(Fight, state), cast(Act, order.action)
        being = fight.beings[order.unit]
        feet = being.moved + self.routes(state, being, False).cost(order.to)
        parts = list(act.parts) or [act]
        briefings: dict[Act, Briefing] = {}
        for part in parts:
            clash = Clash(being)
            clash.notes = []
            weigh(fight, clash, being, part, order.to, feet, cast(Being, target))
            briefings[part] = brief(fight, clash, part)
        if not len(act.parts):
            return briefings[act]
        dice = ", ".join(f"{parts.count(part)} x {part.name} {one.dice}".strip() for part, one in briefings.items())
        replies = list(dict.fromkeys(one.reply for one in briefings.values()))
        if len(replies) > 1:
            replies = [f"{part.name}: {one.reply}" for part, one in briefings.items()]
        else:
            replies = [f"Each attack: {replies[0]}"] if replies[0] else []
        modifiers = list(dict.fromkeys(note for one in briefings.values() for note in one.modifiers))
        return Briefing(dice, " ".join(replies), modifiers)

    def passage(self, state: State, order: Order) -> Passage:
        being = cast(Fight, state).beings[order.unit]
        manner: list[str] = []
        if being.has(PRONE) and will_stand(being):
            manner.append(f"Stands up ({STANDING_FEET} ft).")
        if order.dash:
            manner.append("Dazed: its Action buys the Move." if being.has(DAZED) else "Rush.")
        if order.action is not None and not cast(Act, order.action).grips & being.grip:
            manner.append("Swaps weapons (its Move).")
        return Passage(manner, [])

    def apply(self, state: State, order: Order) -> None:
        self._carry_out(cast(Fight, state), order, True)

    def rehearse(self, state: State, order: Order) -> None:
        self._carry_out(cast(Fight, state), order, False)

    def arrive(self, state: State, unit: Unit, order: Order) -> None:
        being = cast(Being, unit)
        if being.has(PRONE) and will_stand(being):
            if order.stays_down and order.to == being.at:
                being.spent = OUT_OF_REACH
            else:
                stand_up(cast(Fight, state), being)
        state.put(unit, order.to)

    def strikes(self, action: Action) -> list[Action]:
        return [part for part in cast(Act, action).parts] or [action]  # noqa: C416 - list[Act] is no list[Action]

    def strike(self, state: State, unit: Unit, action: Action, feet: i64, target: Unit) -> None:
        fight, being, act, other = cast(Fight, state), cast(Being, unit), cast(Act, action), cast(Being, target)
        being.moved = feet
        if can_target(fight, being, act, being.at, other):
            strike(fight, self._clash, being, act, other, None)

    def _carry_out(self, fight: Fight, order: Order, for_real: bool) -> None:
        being = fight.beings[order.unit]
        if being.has(PRONE) and will_stand(being):
            being.spent += STANDING_FEET
            stand_up(fight, being)
        self._move(fight, being, order.to, order.dash)
        if order.action is not None and not being.out:
            act = cast(Act, order.action)
            if not act.grips & being.grip:
                being.grip = act.grips & -act.grips
                being.spent = OUT_OF_REACH
            pay_for(being, act)
            if for_real:
                perform(fight, self._clash, being, act, fight.beings[order.target], order.aim)
        if not being.out:
            self._move(fight, being, order.end, order.dash)
        being.actions = 0
        being.ready = False
        if order.leaves and being.at == order.end and not being.out:
            fight.remove(being, GONE)

    def _move(self, fight: Fight, being: Being, place: i64, rush: bool) -> None:
        if place == being.at:
            return
        routes = self.routes(fight, being, rush)
        feet = routes.cost(place)
        if feet == OUT_OF_REACH:
            return
        if fight.sink is not None:
            fight.sink.append(Moved(being.index, tuple(routes.path(place))))
        being.spent += feet
        being.moved += feet
        fight.put(being, place)
