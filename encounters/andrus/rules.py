"""Andrus behind the Ruleset interface."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.andrus import fiat, rests
from encounters.andrus.accords import accord_words, forbids, is_bound
from encounters.andrus.attacks import Attacks, Terms
from encounters.andrus.boarding import (
    THROW_HOOK,
    Ropework,
    can_work,
    is_rail_to_rail,
    ropework_for,
    work,
    work_briefing,
    work_forecast,
    work_refusal,
)
from encounters.andrus.character import CAST, SHIELD, Attack
from encounters.andrus.conditions import CONDITIONS, HELD, PRONE, SLOWED, STUNNED, lose
from encounters.andrus.cover import has_full_cover, share_let_through
from encounters.andrus.crew import crewmate
from encounters.andrus.deeds import BREAK_FREE, Deed, is_constricted
from encounters.andrus.fighter import AndrusState, Fighter, let_go, wound
from encounters.andrus.flight import band_below, is_dive_strike, landing_place, would_sink
from encounters.andrus.formation import harm_averted, resolve_workings
from encounters.andrus.hazards import harm_of_staying, settle, start_of_turn, wake, wake_those_due
from encounters.andrus.movement import (
    must_act_prone,
    open_first_leg,
    open_second_leg,
    standing_takes_primary,
    stays_prone,
)
from encounters.andrus.murin import infects
from encounters.andrus.reach_words import infection_reply, pull_briefing
from encounters.andrus.recovery import bond, struggle
from encounters.andrus.reminders import reminders_for
from encounters.andrus.rescue import PULL_OUT, can_pull, pull_forecast, pull_out
from encounters.andrus.risks import Journey
from encounters.andrus.sea import STORM
from encounters.andrus.stage import Rulings, Stage
from encounters.andrus.travel import expected_harm, travel
from encounters.andrus.turns import end_turn, roll_initiative, start_turn
from encounters.andrus.upkeep import check_holder, grip_lost, run_down
from encounters.andrus.words import attack_briefing, describe_passage, full_briefing
from encounters.core.bans import is_barred
from encounters.core.briefing import Briefing, Passage
from encounters.core.creature import Action
from encounters.core.cueing import review
from encounters.core.events import Acted, Moved
from encounters.core.forecast import NO_EFFECT, Forecast
from encounters.core.orders import Order
from encounters.core.places import NEAR, NOWHERE
from encounters.core.routes import Routes
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import NOBODY, Scenario
from encounters.core.state import UNDECIDED, State
from encounters.core.terrain import HOLD, WATER
from encounters.core.unit import GONE, Unit

ROUND_LIMIT: Final = 100


def _breaks_accord(state: State, unit: Fighter, action: Action, target: Fighter) -> bool:
    if isinstance(action, Deed):
        return action.breaks_accord(state, unit, target)
    return isinstance(action, Attack) and forbids(unit, action.kind == CAST, True, target)


def _gives_way(state: State, unit: Fighter, order: Order) -> bool:
    """Sound the retreat, or surrender. Returns whether that is the whole of the order."""
    if order.withdraws:
        state.withdraw(unit.group)
    if order.surrenders:
        state.tell_surrender(unit)
        let_go(state, unit)
        state.remove(unit, GONE)
    return order.surrenders


@final
class Andrus(Ruleset):
    def __init__(self, scenario: Scenario, rulings: Rulings) -> None:
        opening = AndrusState(scenario)
        super().__init__("andrus", opening, CONDITIONS, ROUND_LIMIT)
        self.stage = Stage(scenario, rulings, self.gaits)
        self.rests = rests.RESTS
        self._attacks = Attacks(self.stage)
        self._aim: i64 = NOWHERE
        """Where the order being carried out centres its area."""
        self._journey = Journey(self.stage, opening)
        self.is_treacherous = self.stage.has_gaps or self.stage.sea >= STORM or WATER in self.stage.terrains
        self.has_hazards = self.stage.reach.present != 0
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
        fiat.set_condition(state, cast(Fighter, unit), condition, is_on)

    def set_place(self, state: State, unit: Unit, place: i64) -> None:
        state.put(unit, place)
        fiat.after_move(state, cast(Fighter, unit))

    def send_off(self, state: State, unit: Unit) -> None:
        let_go(state, cast(Fighter, unit))
        state.remove(unit, GONE)

    # Turns.

    def begin(self, state: State) -> None:
        self._open(state)
        if state.result == UNDECIDED:
            self._start_from(state, 0)

    def shake_off(self, state: State, unit: Unit) -> None:
        unit.conditions = 0
        cast(Fighter, unit).effects = 0

    def advance(self, state: State) -> None:
        unit = cast(Fighter, state.units[state.order[state.turn]])
        unit.ready = False
        if not unit.out:
            end_turn(self.stage, state, unit)
        run_down(state, unit)
        if state.is_scripted:
            review(state)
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

    def acting_group(self, state: State) -> i64:
        return state.units[state.order[state.turn]].group

    def give_turn(self, state: State, unit: Unit) -> None:
        unit.ready = not unit.out and not unit.has(STUNNED)

    def _open(self, state: State) -> None:
        state.begin_round()
        state.order = roll_initiative(state)
        state.settle()
        if state.is_scripted:
            review(state)

    def _start_from(self, state: State, turn: i64) -> None:
        while turn == len(state.order) or state.units[state.order[turn]].out:
            turn += 1
            if turn > len(state.order):
                if self.has_stakes:
                    resolve_workings(self.stage, state)
                    if state.result != UNDECIDED:
                        return
                self.next_round(state)
                if state.result != UNDECIDED:
                    return
                for each in state.units:
                    cast(Fighter, each).regain_reaction()
                turn = 0
        state.turn = turn
        unit = cast(Fighter, state.units[state.order[turn]])
        unit.shield_lowered = False
        check_holder(state, unit)
        if unit.conditions:
            start_turn(self.stage, state, unit)
        if self.has_hazards and not unit.out:
            wake_those_due(self.stage, state)
            settle(self.stage, state)
            start_of_turn(self.stage, state, unit)
        self.give_turn(state, unit)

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
        if cast(Fighter, unit).lent_primary:
            return False
        return not unit.has(HELD | STUNNED | SLOWED) and not standing_takes_primary(self.stage, cast(Fighter, unit))

    def can_use(self, state: State, unit: Unit, action: Action) -> bool:
        fighter = cast(Fighter, unit)
        if state.is_scripted and state.is_locked(unit, action):
            return False
        if isinstance(action, Deed) and not action.is_open(self.stage, state, fighter):
            return False
        if unit.conditions and action is not BREAK_FREE and is_constricted(state, fighter):
            return False
        if fighter.suspended and isinstance(action, Attack) and action.kind == CAST:
            return False
        if action is PULL_OUT:
            return self.has_hazards and can_pull(state, cast(Fighter, unit))
        if cast(Fighter, unit).lent_primary and not action.is_free:
            return False
        if isinstance(action, Ropework):
            return self.stage.has_two_ships and not unit.has(STUNNED) and can_work(state, cast(Fighter, unit), action)
        if isinstance(action, Attack) and action.is_joint:
            return not unit.has(STUNNED) and action in unit.creature.options
        if unit.has(STUNNED):
            return False
        for own in unit.creature.options:
            if own is action:
                return True
        return False

    def can_aim(self, state: State, unit: Unit, action: Action, place: i64, target: Unit) -> bool:
        if len(state.spared) and is_barred(state, unit, action, place, target):
            return False
        if is_bound(unit) and _breaks_accord(state, cast(Fighter, unit), action, cast(Fighter, target)):
            return False
        if action is PULL_OUT:
            is_held = target.side == unit.side and cast(Fighter, target).engulfed
            return is_held and self.in_reach(state, unit, action, place, target)
        if isinstance(action, Ropework) and work_refusal(self.stage, state, cast(Fighter, unit), action, place):
            return False
        if isinstance(action, Attack) and action.is_joint and not crewmate(state, cast(Fighter, unit), place, target):
            return False
        if place != unit.at and must_act_prone(self.stage, cast(Fighter, unit)):
            return False
        if isinstance(action, Deed):
            suits = action.suits(self.stage, state, cast(Fighter, unit), place, cast(Fighter, target))
            return suits and self.in_reach(state, unit, action, place, target)
        if not isinstance(action, Attack):
            return target is unit
        return (
            target is not unit
            and self.in_reach(state, unit, action, place, target)
            and not has_full_cover(self.stage, state, action, cast(Fighter, target))
        )

    def in_reach(self, state: State, unit: Unit, action: Action, place: i64, target: Unit) -> bool:
        if self.stage.has_cabins and self._is_too_far_below(unit, place, target):
            return False
        if super().in_reach(state, unit, action, place, target):
            return True
        return self.stage.has_two_ships and is_rail_to_rail(self.stage, state, place, target.at)

    def _is_too_far_below(self, unit: Unit, place: i64, target: Unit) -> bool:
        board = self.stage.board
        return board.terrain_at(place) == HOLD and board.distance(place, unit.width, target.at, target.width) > NEAR

    def _aim_refusal(self, state: State, unit: Unit, action: Action, order: Order) -> str:
        aimed = state.units[order.target]
        if is_bound(unit) and _breaks_accord(state, cast(Fighter, unit), action, cast(Fighter, aimed)):
            return f"that would break its Accord ({accord_words(state, cast(Fighter, unit))})"
        if isinstance(action, Ropework) and work_refusal(self.stage, state, cast(Fighter, unit), action, order.to):
            return work_refusal(self.stage, state, cast(Fighter, unit), action, order.to)
        if self._is_too_far_below(unit, order.to, aimed):
            return "below deck, nothing reaches beyond Near"
        if isinstance(action, Attack) and action.is_joint and not crewmate(state, cast(Fighter, unit), order.to, aimed):
            return "Crew Formation needs an ally with a Primary Action to spare, Close to both"
        if order.to != unit.at and must_act_prone(self.stage, cast(Fighter, unit)):
            return "in this sea, standing up takes its Primary Action"
        target = cast(Fighter, state.units[order.target])
        if isinstance(action, Attack) and not target.out and has_full_cover(self.stage, state, action, target):
            return "the target has Full Cover behind locked Boarding Shields"
        return super()._aim_refusal(state, unit, action, order)

    # What would come of it.

    def forecast(self, state: State, unit: Unit, action: Action, place: i64, feet: i64, target: Unit) -> Forecast:
        if action is PULL_OUT:
            return pull_forecast(self.stage, state, cast(Fighter, unit))
        if isinstance(action, Ropework):
            return work_forecast(self.stage, state, cast(Fighter, unit), action, place)
        if isinstance(action, Attack) and action.is_joint:
            return self._joint_forecast(state, cast(Fighter, unit), action, place, cast(Fighter, target))
        if isinstance(action, Deed):
            return action.forecast(self.stage, state, cast(Fighter, unit), place, cast(Fighter, target))
        if not isinstance(action, Attack):
            return NO_EFFECT
        attacker = cast(Fighter, unit)
        is_prone = must_act_prone(self.stage, attacker)
        terms, rider = self._terms(state, attacker, action, place, cast(Fighter, target), is_prone), action.rider
        return terms.forecast if rider is None else terms.forecast_with(action, rider, cast(Fighter, target))

    def harm_averted(self, state: State, forecast: Forecast, target: Unit) -> float:
        return harm_averted(self.stage, state, forecast, cast(Fighter, target))

    def peril(self, state: State, unit: Unit, order: Order) -> float:
        fighter = cast(Fighter, unit)
        harm = expected_harm(self._attacks, self._journey.trace(state, fighter, order), state, fighter)
        return harm if fighter.holding == NOBODY else harm + grip_lost(state, fighter, order)

    def locks_shields(self, unit: Unit) -> bool:
        return cast(Fighter, unit).character.has(SHIELD)

    def shelter(self, state: State, unit: Unit, place: i64, enemy: Unit, is_melee: bool) -> float:
        return share_let_through(self.stage, state, cast(Fighter, unit), place, enemy.at, is_melee)

    def _joint_briefing(self, state: State, order: Order, attack: Attack, target: Fighter) -> Briefing:
        unit = cast(Fighter, state.units[order.unit])
        own = attack_briefing(self._terms(state, unit, attack, order.to, target, stays_prone(self.stage, unit, order)))
        mate = crewmate(state, unit, order.to, target)
        if mate is None:
            return own
        dice = attack_briefing(self._attacks.opportunity(state, mate, target, target.at)).dice
        reply = f"{state.scenario.members[mate.index].name} strikes with it ({dice}), using its next Primary Action."
        return Briefing(own.dice, reply, own.modifiers)

    def _joint_forecast(self, state: State, unit: Fighter, attack: Attack, place: i64, target: Fighter) -> Forecast:
        own = self._terms(state, unit, attack, place, target, must_act_prone(self.stage, unit)).forecast
        mate = crewmate(state, unit, place, target)
        return own if mate is None else own.plus(self._attacks.opportunity(state, mate, target, target.at).forecast)

    def hazard(self, state: State, unit: Unit, place: i64) -> float:
        return harm_of_staying(self.stage, state, cast(Fighter, unit), place)

    def ends_at(self, state: State, order: Order) -> i64:
        unit = cast(Fighter, state.units[order.unit])
        if is_dive_strike(self.stage, unit, order.action, order.to):
            return landing_place(self.stage, state, unit, order.to)
        return order.end

    def brief(self, state: State, order: Order, target: Unit) -> Briefing:
        if order.action is PULL_OUT:
            return pull_briefing(self.stage, state, cast(Fighter, state.units[order.unit]))
        if isinstance(order.action, Ropework):
            return work_briefing(self.stage, state, cast(Fighter, target), order.action, order.to)
        if isinstance(order.action, Attack) and order.action.is_joint:
            return self._joint_briefing(state, order, order.action, cast(Fighter, target))
        action, unit = order.action, cast(Fighter, state.units[order.unit])
        if isinstance(action, Deed):
            return action.brief(self.stage, state, unit, order.to, cast(Fighter, target))
        if not isinstance(action, Attack):
            return Briefing()
        is_prone = stays_prone(self.stage, unit, order)
        terms = self._terms(state, unit, action, order.to, cast(Fighter, target), is_prone)
        briefing = full_briefing(terms, state, unit, action, cast(Fighter, target))
        if infects(unit, action.is_melee, cast(Fighter, target)):
            reply = f"{briefing.reply} {infection_reply(state, cast(Fighter, target))}".strip()
            return Briefing(briefing.dice, reply, briefing.modifiers)
        return briefing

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
        self._carry_out(state, order)
        if state.is_scripted:
            self.close_order(state, order, True)

    def _carry_out(self, state: State, order: Order) -> None:
        unit, action = cast(Fighter, state.units[order.unit]), order.action
        if (order.withdraws or order.surrenders) and _gives_way(state, unit, order):
            return
        if isinstance(action, Deed) and action.is_free:
            self._act(state, unit, action, unit, True)
            return
        unit.is_reeling = False
        unit.ready = False
        journey = self._journey.trace(state, unit, order)
        self._stand(state, unit, order)
        goes_on = travel(self._attacks, journey, state, unit, order.to, False)
        if unit.out:
            return
        unit.diving = journey.is_dive
        if action is not None:
            self._aim = order.aim
            self._act(state, unit, action, state.units[order.target], goes_on)
        elif goes_on and bond(unit):
            struggle(self.stage, state, unit)
        unit.diving = False
        if unit.out:
            return
        goes_on = goes_on and not unit.is_reeling
        unit.is_reeling = False
        unit.kept_aloft = journey.kept_aloft
        if journey.is_dive and journey.end != unit.at:
            if state.sink is not None:
                state.sink.append(Moved(unit.index, (unit.at, journey.end)))
            state.put(unit, journey.end)
        if goes_on and travel(self._attacks, journey, state, unit, journey.end, True):
            if order.leaves and state.result == UNDECIDED:
                state.remove(unit, GONE)
        if self.has_hazards:
            settle(self.stage, state)

    def rehearse(self, state: State, order: Order) -> None:
        unit, action = cast(Fighter, state.units[order.unit]), order.action
        if (order.withdraws or order.surrenders) and _gives_way(state, unit, order):
            return
        if isinstance(action, Deed):
            action.rehearse(state, unit, cast(Fighter, state.units[order.target]))
            if action.is_free:
                return
        unit.ready = False
        journey = self._journey.trace(state, unit, order)
        self._stand(state, unit, order)
        end = journey.end
        state.put(unit, band_below(self.stage, state, unit, end) if would_sink(unit, end, journey.kept_aloft) else end)
        unit.kept_aloft = True
        if order.leaves:
            state.remove(unit, GONE)
        if state.is_scripted:
            self.close_order(state, order, False)

    def arrive(self, state: State, unit: Unit, order: Order) -> None:
        fighter = cast(Fighter, unit)
        fighter.diving = is_dive_strike(self.stage, fighter, order.action, order.to)
        self._stand(state, fighter, order)
        state.put(unit, order.to)

    def _strike_beside(self, state: State, unit: Fighter, target: Fighter) -> None:
        """The ally's half of a Crew Formation. It comes first, and leaves the target no time to react."""
        mate = crewmate(state, unit, unit.at, target)
        attack = None if mate is None else mate.melee(state)
        if mate is not None and attack is not None:
            mate.lent_primary = True
            if state.sink is not None:
                state.sink.append(Acted(mate.index, attack.name, (target.index,)))
            reactions, target.reactions = target.reactions, 0
            self.strike(state, mate, attack, 0, target)
            target.reactions = reactions

    def strike(self, state: State, unit: Unit, action: Action, feet: i64, target: Unit) -> None:
        if isinstance(action, Deed):
            aim = target.at if self._aim == NOWHERE else self._aim
            action.perform(self.stage, state, cast(Fighter, unit), cast(Fighter, target), aim)
            return
        if action is PULL_OUT:
            if not cast(Fighter, unit).engulfed:
                pull_out(self.stage, state, cast(Fighter, unit), cast(Fighter, target))
            return
        if isinstance(action, Ropework):
            work(self.stage, state, cast(Fighter, unit), action)
            return
        if isinstance(action, Attack) and action.is_joint:
            self._strike_beside(state, cast(Fighter, unit), cast(Fighter, target))
            if target.out:
                return
        if isinstance(action, Attack):
            attacker, foe = cast(Fighter, unit), cast(Fighter, target)
            terms = self._attacks.terms(state, attacker, action, unit.at, foe, foe.at, unit.has(PRONE), attacker.diving)
            terms.resolve(state, attacker, action, foe)

    def _stand(self, state: State, unit: Fighter, order: Order) -> None:
        if not stays_prone(self.stage, unit, order):
            lose(state, unit, PRONE)

    def _act(self, state: State, unit: Fighter, action: Action, target: Unit, arrived: bool) -> None:
        if arrived or self.in_reach(state, unit, action, unit.at, target):
            if state.sink is not None:
                state.sink.append(Acted(unit.index, action.name, (target.index,)))
            self.strike(state, unit, action, 0, target)
        self._aim = NOWHERE
