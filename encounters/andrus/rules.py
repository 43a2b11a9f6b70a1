"""Andrus behind the Ruleset interface."""

from typing import Final, cast, final

from mypy_extensions import i64

from encounters.andrus.attacks import Attacks, Terms
from encounters.andrus.character import Attack
from encounters.andrus.conditions import CONDITIONS, HELD, PRONE, SLOWED, STUNNED, lose
from encounters.andrus.cover import has_full_cover
from encounters.andrus.fighter import AndrusState, Fighter
from encounters.andrus.flight import band_below, is_dive_strike, landing_place, would_sink
from encounters.andrus.movement import (
    must_act_prone,
    open_first_leg,
    open_second_leg,
    standing_takes_primary,
    stays_prone,
)
from encounters.andrus.recovery import bond, struggle
from encounters.andrus.reminders import reminders_for
from encounters.andrus.risks import Journey
from encounters.andrus.stage import Rulings, Stage
from encounters.andrus.travel import expected_harm, travel
from encounters.andrus.turns import end_turn, roll_initiative, start_turn
from encounters.andrus.words import attack_briefing, describe_passage
from encounters.core.briefing import Briefing, Passage
from encounters.core.creature import Action
from encounters.core.events import Acted, Moved
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.routes import Routes
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import Scenario
from encounters.core.state import UNDECIDED, State
from encounters.core.unit import GONE, Unit

ROUND_LIMIT: Final = 100


@final
class Andrus(Ruleset):
    def __init__(self, scenario: Scenario, rulings: Rulings) -> None:
        opening = AndrusState(scenario)
        super().__init__("andrus", opening, CONDITIONS, ROUND_LIMIT)
        self.stage = Stage(scenario, rulings, self.gaits)
        self._attacks = Attacks(self.stage)
        self._journey = Journey(self.stage, opening)

    # Turns.

    def begin(self, state: State) -> None:
        self._open(state)
        if state.result == UNDECIDED:
            self._start_from(state, 0)

    def advance(self, state: State) -> None:
        unit = cast(Fighter, state.units[state.order[state.turn]])
        unit.ready = False
        if not unit.out:
            end_turn(self.stage, state, unit)
        if state.result == UNDECIDED:
            self._start_from(state, state.turn + 1)

    def skip_to(self, state: State, side: i64) -> None:
        self._open(state)
        for turn in range(len(state.order)):
            unit = state.units[state.order[turn]]
            if unit.side == side and not unit.out:
                state.turn = turn
                self.give_turn(state, unit)
                return

    def to_act(self, state: State) -> list[Unit]:
        count = len(state.order)
        cycle = [state.units[state.order[(state.turn + later) % count]] for later in range(count)]
        return [unit for unit in cycle if unit.group == cycle[0].group and not unit.out]

    def give_turn(self, state: State, unit: Unit) -> None:
        unit.ready = not unit.out and not unit.has(STUNNED)

    def _open(self, state: State) -> None:
        state.begin_round()
        state.order = roll_initiative(state)
        state.settle()

    def _start_from(self, state: State, turn: i64) -> None:
        while turn == len(state.order) or state.units[state.order[turn]].out:
            turn += 1
            if turn > len(state.order):
                self.next_round(state)
                if state.result != UNDECIDED:
                    return
                for each in state.units:
                    cast(Fighter, each).regain_reaction()
                turn = 0
        state.turn = turn
        unit = cast(Fighter, state.units[state.order[turn]])
        if unit.conditions:
            start_turn(self.stage, state, unit)
        self.give_turn(state, unit)

    # What a unit may do.

    def routes(self, state: State, unit: Unit, dash: bool) -> Routes:
        return open_first_leg(self.stage, self.first_leg, state, cast(Fighter, unit), dash)

    def routes_after(self, state: State, unit: Unit, order: Order, feet: i64) -> Routes:
        return open_second_leg(self.stage, self.second_leg, state, cast(Fighter, unit), order, feet)

    def can_dash(self, state: State, unit: Unit) -> bool:
        return not unit.has(HELD | STUNNED | SLOWED) and not standing_takes_primary(self.stage, cast(Fighter, unit))

    def can_use(self, state: State, unit: Unit, action: Action) -> bool:
        if unit.has(STUNNED):
            return False
        for own in unit.creature.actions:
            if own is action:
                return True
        return False

    def can_aim(self, state: State, unit: Unit, action: Action, place: i64, target: Unit) -> bool:
        if place != unit.at and must_act_prone(self.stage, cast(Fighter, unit)):
            return False
        if not isinstance(action, Attack):
            return target is unit
        return (
            target is not unit
            and self.in_reach(state, unit, action, place, target)
            and not has_full_cover(self.stage, state, action, cast(Fighter, target))
        )

    def _aim_refusal(self, state: State, unit: Unit, action: Action, order: Order) -> str:
        if order.to != unit.at and must_act_prone(self.stage, cast(Fighter, unit)):
            return "in this sea, standing up takes its Primary Action"
        target = cast(Fighter, state.units[order.target])
        if isinstance(action, Attack) and not target.out and has_full_cover(self.stage, state, action, target):
            return "the target has Full Cover behind locked Boarding Shields"
        return super()._aim_refusal(state, unit, action, order)

    # What would come of it.

    def forecast(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit) -> Forecast:
        if not isinstance(action, Attack):
            return NO_EFFECT
        attacker = cast(Fighter, unit)
        is_prone = must_act_prone(self.stage, attacker)
        return self._terms(state, attacker, action, place, cast(Fighter, target), is_prone).forecast

    def peril(self, state: State, unit: Unit, order: Order) -> float:
        fighter = cast(Fighter, unit)
        return expected_harm(self._attacks, self._journey.trace(state, fighter, order), state, fighter)

    def ends_at(self, state: State, order: Order) -> i64:
        unit = cast(Fighter, state.units[order.unit])
        if is_dive_strike(self.stage, unit, order.action, order.to):
            return landing_place(self.stage, state, unit, order.to)
        return order.end

    def brief(self, state: State, order: Order, target: Unit) -> Briefing:
        action, unit = order.action, cast(Fighter, state.units[order.unit])
        if not isinstance(action, Attack):
            return Briefing()
        is_prone = stays_prone(self.stage, unit, order)
        return attack_briefing(self._terms(state, unit, action, order.to, cast(Fighter, target), is_prone))

    def passage(self, state: State, order: Order) -> Passage:
        unit = cast(Fighter, state.units[order.unit])
        return describe_passage(self._attacks, self._journey.trace(state, unit, order), state, unit, order)

    def reminders(self, state: State, unit: Unit) -> list[str]:
        return super().reminders(state, unit) + reminders_for(self.stage, state, cast(Fighter, unit))

    def _terms(self, state: State, unit: Fighter, attack: Attack, place: i64, target: Fighter, is_prone: bool) -> Terms:
        """The terms that an attack will have once the unit has moved to `place`."""
        is_dive = is_dive_strike(self.stage, unit, attack, place) or (unit.diving and attack.is_melee)
        return self._attacks.terms(state, unit, attack, place, target, target.at, is_prone, is_dive)

    # Doing it.

    def apply(self, state: State, order: Order) -> None:
        unit, action = cast(Fighter, state.units[order.unit]), order.action
        unit.ready = False
        journey = self._journey.trace(state, unit, order)
        self._stand(state, unit, order)
        goes_on = travel(self._attacks, journey, state, unit, order.to, False)
        if unit.out:
            return
        unit.diving = journey.is_dive
        if action is not None:
            self._act(state, unit, action, state.units[order.target], goes_on)
        elif bond(unit):
            struggle(self.stage, state, unit)
        unit.diving = False
        unit.kept_aloft = journey.kept_aloft
        if journey.is_dive and journey.end != unit.at:
            if state.sink is not None:
                state.sink.append(Moved(unit.index, (unit.at, journey.end)))
            state.put(unit, journey.end)
        if goes_on and travel(self._attacks, journey, state, unit, journey.end, True):
            if order.leaves and state.result == UNDECIDED:
                state.remove(unit, GONE)

    def rehearse(self, state: State, order: Order) -> None:
        unit = cast(Fighter, state.units[order.unit])
        unit.ready = False
        journey = self._journey.trace(state, unit, order)
        self._stand(state, unit, order)
        end = journey.end
        state.put(unit, band_below(self.stage, state, unit, end) if would_sink(unit, end, journey.kept_aloft) else end)
        unit.kept_aloft = True
        if order.leaves:
            state.remove(unit, GONE)

    def arrive(self, state: State, unit: Unit, order: Order) -> None:
        fighter = cast(Fighter, unit)
        fighter.diving = is_dive_strike(self.stage, fighter, order.action, order.to)
        self._stand(state, fighter, order)
        state.put(unit, order.to)

    def strike(self, state: State, unit: Unit, action: Action, feet: i64, target: Unit) -> None:
        if isinstance(action, Attack):
            attacker, foe = cast(Fighter, unit), cast(Fighter, target)
            terms = self._attacks.terms(state, attacker, action, unit.at, foe, foe.at, unit.has(PRONE), attacker.diving)
            terms.resolve(state, attacker, foe)

    def _stand(self, state: State, unit: Fighter, order: Order) -> None:
        if not stays_prone(self.stage, unit, order):
            lose(state, unit, PRONE)

    def _act(self, state: State, unit: Fighter, action: Action, target: Unit, arrived: bool) -> None:
        if arrived or self.in_reach(state, unit, action, unit.at, target):
            if state.sink is not None:
                state.sink.append(Acted(unit.index, action.name, (target.index,)))
            self.strike(state, unit, action, 0, target)
