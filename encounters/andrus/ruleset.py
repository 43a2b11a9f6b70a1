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
from encounters.andrus.state import CONDITIONS, AndrusState, Fighter, let_go, wound
from encounters.andrus.terrain.battlefield import Rulings, Stage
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
        self.stage: Final = Stage(scenario, rulings, self.gaits)
        self.rests = rests.RESTS
        self._attacks: Final = Attacks(self.stage)
        self._journey: Final = Journey(self.stage, opening)
        self.is_treacherous = self.stage.has_gaps or self.stage.sea >= STORM or WATER in self.stage.terrains
        self.has_hazards = self.stage.has_hazards
        if self.has_hazards:
            self.is_treacherous = True
            wake_those_due(self.stage, opening)
            settle(self.stage, opening, True)
        self.gives_shelter = self.stage.has_rails
        for unit in opening.units:
            self.gives_shelter = self.gives_shelter or cast(Fighter, unit).character.has(SHIELD)
            if self.stage.has_two_ships and THROW_HOOK not in list(unit.creature.options):
                options = list(unit.creature.options) + ropework_for(cast(Fighter, unit).character)
                unit.creature.options = vec[Action](options)
        for unit in opening.units:
            for action in unit.creature.actions:
                self.has_stakes = self.has_stakes or action.is_delayed

    def opening(self) -> State:
        """The position that `new_state` copies, for the file's reader to finish."""
        return self._opening

    def stores(self, unit: Unit) -> dict[str, int]:
        effects: int = cast(Fighter, unit).effects
        return {"Effects used": effects} if effects else {}

    # Between fights.

    def carry_over(self, state: State, unit: Unit, before: Unit) -> None:
        rests.carry_over(cast(Fighter, unit), cast(Fighter, before))

    def rest(self, state: State, unit: Unit, rest: str) -> None:
        rests.take_rest(state, cast(Fighter, unit), rest)

    def baggage(self, unit: Unit) -> dict[str, int]:
        return self.stores(unit) | rests.burdens(cast(Fighter, unit))

    # The GM's word.

    def set_hp(self, state: State, unit: Unit, hp: i64) -> list[str]:
        if hp >= unit.hp:
            state.heal(unit, hp - unit.hp)
            return []
        wound(state, unit, unit.hp - hp, unit)
        return ["Formation Working"] if cast(Fighter, unit).contribution and not unit.out else []

    def set_condition(self, state: State, unit: Unit, condition: i64, is_on: bool) -> None:
        gm_edits.set_condition(state, cast(Fighter, unit), condition, is_on)

    def set_place(self, state: State, unit: Unit, place: i64) -> None:
        gm_edits.move(state, cast(Fighter, unit), place)

    def send_off(self, state: State, unit: Unit) -> None:
        let_go(state, cast(Fighter, unit))
        state.remove(unit, GONE)

    # Turns.

    def begin(self, state: State) -> None:
        turns.begin(self, self.stage, state)

    def shake_off(self, state: State, unit: Unit) -> None:
        unit.conditions = 0
        cast(Fighter, unit).effects = 0

    def advance(self, state: State) -> None:
        turns.advance(self, self.stage, state)

    def skip_to(self, state: State, side: i64) -> None:
        turns.skip_to(state, side)

    def to_act(self, state: State) -> list[Unit]:
        return turns.to_act(state)

    def acting_group(self, state: State) -> i64:
        return state.units[state.order[state.turn]].group

    def give_turn(self, state: State, unit: Unit) -> None:
        turns.give_turn(unit)

    def reorder(self, state: State, order: vec[i64], turn: i64) -> None:
        turns.reorder(self, self.stage, state, order, turn)

    def wake_fissure(self, state: State, place: str) -> None:
        """The GM's call: the dormant fissure at a place is active from now on. Raises ValueError if there is none."""
        wake(state, self.stage.reach.dormant_at(state.board.find(place)))

    # What a unit may do.

    def routes(self, state: State, unit: Unit, dash: bool) -> Routes:
        return open_first_leg(self.stage, self.first_leg, state, cast(Fighter, unit), dash)

    def routes_after(self, state: State, unit: Unit, order: Order, feet: i64) -> Routes:
        if isinstance(order.action, Ropework):
            return self.second_leg.open(state, unit, order.to)
        if isinstance(order.action, Deed) and order.action.ends_move:
            self.second_leg.open(state, unit, order.to)
            return self.second_leg
        return open_second_leg(self.stage, self.second_leg, state, cast(Fighter, unit), order, feet)

    def can_dash(self, state: State, unit: Unit) -> bool:
        return legality.can_dash(self.stage, cast(Fighter, unit))

    def can_use(self, state: State, unit: Unit, action: Action) -> bool:
        return legality.can_use(self.stage, state, cast(Fighter, unit), action)

    def can_aim(self, state: State, unit: Unit, action: Action, place: i64, target: Unit) -> bool:
        return legality.can_aim(self.stage, state, cast(Fighter, unit), action, place, cast(Fighter, target))

    def in_reach(self, state: State, unit: Unit, action: Action, place: i64, target: Unit) -> bool:
        return legality.in_reach(self.stage, state, cast(Fighter, unit), action, place, cast(Fighter, target))

    def _aim_refusal(self, state: State, unit: Unit, action: Action, order: Order) -> str:
        target = cast(Fighter, state.units[order.target])
        reason = legality.aim_refusal(self.stage, state, cast(Fighter, unit), action, order.to, target)
        return reason or super()._aim_refusal(state, unit, action, order)

    # What would come of it.

    def forecast(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit) -> Forecast:
        return forecasts.forecast(self._attacks, state, cast(Fighter, unit), action, place, cast(Fighter, target))

    def harm_averted(self, state: State, forecast: Forecast, target: Unit) -> float:
        return harm_averted(self.stage, state, forecast, cast(Fighter, target))

    def peril(self, state: State, unit: Unit, order: Order) -> float:
        return forecasts.peril(self._attacks, self._journey, state, cast(Fighter, unit), order)

    def locks_shields(self, unit: Unit) -> bool:
        return cast(Fighter, unit).character.has(SHIELD)

    def shelter(self, state: State, unit: Unit, place: i64, enemy: Unit, is_melee: bool) -> float:
        return share_let_through(self.stage, state, cast(Fighter, unit), place, enemy.at, is_melee)

    def hazard(self, state: State, unit: Unit, place: i64) -> float:
        return harm_of_staying(self.stage, state, cast(Fighter, unit), place)

    def ends_at(self, state: State, order: Order) -> i64:
        return forecasts.ends_at(self.stage, state, order)

    def brief(self, state: State, order: Order, target: Unit) -> Briefing:
        return forecasts.brief(self._attacks, state, order, cast(Fighter, target))

    def passage(self, state: State, order: Order) -> Passage:
        unit = cast(Fighter, state.units[order.unit])
        return describe_passage(self._attacks, self._journey.trace(state, unit, order), state, unit, order)

    def reminders(self, state: State, unit: Unit) -> list[str]:
        return super().reminders(state, unit) + reminders_for(self.stage, state, cast(Fighter, unit))

    # Doing it.

    def apply(self, state: State, order: Order) -> None:
        orders.carry_out(self._attacks, self._journey, state, order)
        if state.is_scripted:
            self.close_order(state, order, True)

    def rehearse(self, state: State, order: Order) -> None:
        if orders.rehearse(self.stage, self._journey, state, order) and state.is_scripted:
            self.close_order(state, order, False)

    def arrive(self, state: State, unit: Unit, order: Order) -> None:
        orders.arrive(self.stage, state, cast(Fighter, unit), order)

    def strike(self, state: State, unit: Unit, action: Action, feet: i64, target: Unit) -> None:
        orders.strike(self._attacks, state, cast(Fighter, unit), action, cast(Fighter, target), NOWHERE)
