"""Andrus behind the Ruleset interface. Each method hands over to the file that has the rule."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.andrus import forecasts, gm_edits
from encounters.andrus.rules import legality, orders, rests, turns
from encounters.andrus.rules.actions import Deed
from encounters.andrus.rules.attacks import Attacks
from encounters.andrus.rules.cover import share_let_through
from encounters.andrus.rules.movement import open_first_leg, open_second_leg
from encounters.andrus.rules.movement_risks import Journey
from encounters.andrus.ships.boarding import THROW_HOOK, Ropework, ropework_for
from encounters.andrus.state import CONDITIONS, AndrusState, AndrusUnit, let_go, wound
from encounters.andrus.terrain.battlefield import Battlefield, Rulings
from encounters.andrus.terrain.hazards import harm_of_staying, settle, wake, wake_those_due
from encounters.andrus.terrain.sea import STORM
from encounters.andrus.text import describe_passage, reminders_for
from encounters.andrus.traditions.formation_working import harm_averted
from encounters.andrus.traits import SHIELD
from encounters.core.board.places import NOWHERE
from encounters.core.board.routes import Routes
from encounters.core.board.terrain import WATER
from encounters.core.creature import GONE, Action, Unit
from encounters.core.forecast import Forecast
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import Scenario
from encounters.core.state import State
from encounters.core.text import Briefing, Passage

ROUND_LIMIT: Final = 100


@final
class Andrus(Ruleset):
    def __init__(self, scenario: Scenario, rulings: Rulings) -> None:
        opening = AndrusState(scenario)
        super().__init__("andrus", opening, CONDITIONS, ROUND_LIMIT)
        self.battlefield: Final = Battlefield(scenario, rulings, self.movement_graphs)
        self.rests = rests.RESTS
        self._attacks: Final = Attacks(self.battlefield)
        self._journey: Final = Journey(self.battlefield, opening)
        self.has_risky_ground = (
            self.battlefield.has_gaps or self.battlefield.sea >= STORM or WATER in self.battlefield.terrains
        )
        self.has_hazards = self.battlefield.has_hazards
        if self.has_hazards:
            self.has_risky_ground = True
            wake_those_due(self.battlefield, opening)
            settle(self.battlefield, opening, True)
        self.gives_shelter = self.battlefield.has_rails
        for unit in opening.units:
            self.gives_shelter = self.gives_shelter or cast(AndrusUnit, unit).character.has(SHIELD)
            if self.battlefield.has_two_ships and THROW_HOOK not in list(unit.creature.options):
                options = list(unit.creature.options) + ropework_for(cast(AndrusUnit, unit).character)
                unit.creature.options = vec[Action](options)
        for unit in opening.units:
            for action in unit.creature.actions:
                self.has_interruptible_actions = self.has_interruptible_actions or action.is_delayed

    def opening(self) -> State:
        """The position that `new_state` copies, for the file's reader to finish."""
        return self._opening

    def stores(self, unit: Unit) -> dict[str, int]:
        effects: int = cast(AndrusUnit, unit).effects
        return {"Effects used": effects} if effects else {}

    # Between fights.

    def carry_over(self, state: State, unit: Unit, before: Unit) -> None:
        rests.carry_over(cast(AndrusUnit, unit), cast(AndrusUnit, before))

    def rest(self, state: State, unit: Unit, rest: str) -> None:
        rests.take_rest(state, cast(AndrusUnit, unit), rest)

    def baggage(self, unit: Unit) -> dict[str, int]:
        return self.stores(unit) | rests.burdens(cast(AndrusUnit, unit))

    # The GM's word.

    def set_hp(self, state: State, unit: Unit, hp: i64) -> list[str]:
        if hp >= unit.hp:
            state.heal(unit, hp - unit.hp)
            return []
        wound(state, unit, unit.hp - hp, unit)
        return ["Formation Working"] if cast(AndrusUnit, unit).contribution and not unit.out else []

    def set_condition(self, state: State, unit: Unit, condition: i64, is_on: bool) -> None:
        gm_edits.set_condition(state, cast(AndrusUnit, unit), condition, is_on)

    def set_place(self, state: State, unit: Unit, place: i64) -> None:
        gm_edits.move(state, cast(AndrusUnit, unit), place)

    def send_off(self, state: State, unit: Unit) -> None:
        let_go(state, cast(AndrusUnit, unit))
        state.remove(unit, GONE)

    # Turns.

    def begin(self, state: State) -> None:
        turns.begin(self, self.battlefield, state)

    def shake_off(self, state: State, unit: Unit) -> None:
        unit.conditions = 0
        cast(AndrusUnit, unit).effects = 0

    def advance(self, state: State) -> None:
        turns.advance(self, self.battlefield, state)

    def skip_to(self, state: State, side: i64) -> None:
        turns.skip_to(state, side)

    def to_act(self, state: State) -> list[Unit]:
        return turns.to_act(state)

    def acting_group(self, state: State) -> i64:
        return state.units[state.order[state.turn]].group

    def give_turn(self, state: State, unit: Unit) -> None:
        turns.give_turn(unit)

    def reorder(self, state: State, order: vec[i64], turn: i64) -> None:
        turns.reorder(self, self.battlefield, state, order, turn)

    def wake_fissure(self, state: State, place: str) -> None:
        """The GM's call: the dormant fissure at a place is active from now on. Raises ValueError if there is none."""
        wake(state, self.battlefield.reach.dormant_at(state.board.find(place)))

    # What a unit may do.

    def routes(self, state: State, unit: Unit, dash: bool) -> Routes:
        return open_first_leg(self.battlefield, self.first_leg, state, cast(AndrusUnit, unit), dash)

    def routes_after(self, state: State, unit: Unit, order: Order, feet: i64) -> Routes:
        if isinstance(order.action, Ropework):
            return self.second_leg.open(state, unit, order.to)
        if isinstance(order.action, Deed) and order.action.ends_move:
            self.second_leg.open(state, unit, order.to)
            return self.second_leg
        return open_second_leg(self.battlefield, self.second_leg, state, cast(AndrusUnit, unit), order, feet)

    def can_dash(self, state: State, unit: Unit) -> bool:
        return legality.can_dash(self.battlefield, cast(AndrusUnit, unit))

    def can_use(self, state: State, unit: Unit, action: Action) -> bool:
        return legality.can_use(self.battlefield, state, cast(AndrusUnit, unit), action)

    def can_aim(self, state: State, unit: Unit, action: Action, place: i64, target: Unit) -> bool:
        return legality.can_aim(
            self.battlefield, state, cast(AndrusUnit, unit), action, place, cast(AndrusUnit, target)
        )

    def in_reach(self, state: State, unit: Unit, action: Action, place: i64, target: Unit) -> bool:
        return legality.in_reach(
            self.battlefield, state, cast(AndrusUnit, unit), action, place, cast(AndrusUnit, target)
        )

    def _aim_refusal(self, state: State, unit: Unit, action: Action, order: Order) -> str:
        target = cast(AndrusUnit, state.units[order.target])
        reason = legality.aim_refusal(self.battlefield, state, cast(AndrusUnit, unit), action, order.to, target)
        return reason or super()._aim_refusal(state, unit, action, order)

    # What would come of it.

    def forecast(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit) -> Forecast:
        return forecasts.forecast(self._attacks, state, cast(AndrusUnit, unit), action, place, cast(AndrusUnit, target))

    def harm_averted(self, state: State, forecast: Forecast, target: Unit) -> float:
        return harm_averted(self.battlefield, state, forecast, cast(AndrusUnit, target))

    def peril(self, state: State, unit: Unit, order: Order) -> float:
        return forecasts.peril(self._attacks, self._journey, state, cast(AndrusUnit, unit), order)

    def locks_shields(self, unit: Unit) -> bool:
        return cast(AndrusUnit, unit).character.has(SHIELD)

    def shelter(self, state: State, unit: Unit, place: i64, enemy: Unit, is_melee: bool) -> float:
        return share_let_through(self.battlefield, state, cast(AndrusUnit, unit), place, enemy.at, is_melee)

    def hazard(self, state: State, unit: Unit, place: i64) -> float:
        return harm_of_staying(self.battlefield, state, cast(AndrusUnit, unit), place)

    def ends_at(self, state: State, order: Order) -> i64:
        return forecasts.ends_at(self.battlefield, state, order)

    def brief(self, state: State, order: Order, target: Unit) -> Briefing:
        return forecasts.brief(self._attacks, state, order, cast(AndrusUnit, target))

    def passage(self, state: State, order: Order) -> Passage:
        unit = cast(AndrusUnit, state.units[order.unit])
        return describe_passage(self._attacks, self._journey.trace(state, unit, order), state, unit, order)

    def reminders(self, state: State, unit: Unit) -> list[str]:
        return super().reminders(state, unit) + reminders_for(self.battlefield, state, cast(AndrusUnit, unit))

    # Doing it.

    def apply(self, state: State, order: Order) -> None:
        orders.carry_out(self._attacks, self._journey, state, order)
        if state.is_scripted:
            self.close_order(state, order, True)

    def rehearse(self, state: State, order: Order) -> None:
        if orders.rehearse(self.battlefield, self._journey, state, order) and state.is_scripted:
            self.close_order(state, order, False)

    def arrive(self, state: State, unit: Unit, order: Order) -> None:
        orders.arrive(self.battlefield, state, cast(AndrusUnit, unit), order)

    def strike(self, state: State, unit: Unit, action: Action, feet: i64, target: Unit) -> None:
        orders.strike(self._attacks, state, cast(AndrusUnit, unit), action, cast(AndrusUnit, target), NOWHERE)
