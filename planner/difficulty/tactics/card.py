"""A tactics card: how to run the foes in one fight, as found by planning and playing it."""

from dataclasses import dataclass

from encounters.core.creature import WAITING
from encounters.core.dice import SeededDice
from encounters.core.events import TriggerFired
from encounters.core.scenario import FOES, HEROES, SIDES
from encounters.core.state import UNDECIDED, State
from planner.difficulty.batches import Match
from planner.difficulty.tactics.adjustments import Adjustment, adjustments
from planner.difficulty.tactics.habits import FOES_POLICY, CardSimulator, watch
from planner.planning import plan_turn
from planner.search.effort import Effort
from planner.text.english import chance, some_of
from planner.text.objectives import objective_notes, trigger_sentence
from planner.text.tactics import fleeing, spending, target_priorities
from planner.text.turn_plan import TurnPlan
from planner.turns import pass_turn_to
from policies.perception import as_known

TURNS = 150_000
"""The work that a card may take, in creatures' turns. The clock is not read, so a seed repeats exactly."""
_WATCHING_SHARE = 0.15
_CROWD = 12
"""With more creatures than this, a turn costs more, so fewer are played."""
_MOST_FIGHTS = 2000
_MOST_ROLLOUTS = 200
_MOST_SEARCHED = 24
"""With more creatures than this, the opening turn is planned without look-ahead."""
_MOST_NAMED = 12
_MOST_TRIGGERS = 3


@dataclass(frozen=True)
class TacticsCard:
    heroes: str
    foes: str
    fights: int
    """The policies that it was learnt from, and how many of their fights were watched."""
    at_sea: tuple[str, ...]
    """For a fight that starts at sea. All the rest is then for a boarding."""
    position: State
    placement: tuple[str, ...]
    opening: TurnPlan | None
    """None if no foe is there to act."""
    targets: tuple[str, ...]
    spending: tuple[str, ...]
    fleeing: tuple[str, ...]
    adjustments: tuple[Adjustment, Adjustment] | None
    """The easier, then the harder."""


def tactics_card(match: Match, most_fights: int, turns: int = TURNS) -> TacticsCard:
    sim, fights = CardSimulator(match), min(most_fights, _MOST_FIGHTS)
    turns = int(turns * min(_CROWD / len(sim.opening.units), 1))
    habits = watch(sim, fights, int(turns * _WATCHING_SHARE))
    position = sim.opening
    return TacticsCard(
        heroes=sim.match.heroes,
        foes=FOES_POLICY,
        fights=habits.fights,
        at_sea=_at_sea(sim, habits.fights) if match.state is None and match.encounter.is_at_sea else (),
        position=position,
        placement=_placement(position),
        opening=_opening(sim, min(habits.fights, _MOST_ROLLOUTS)),
        targets=tuple(target_priorities(habits, position)),
        spending=tuple(spending(habits, position)),
        fleeing=tuple(fleeing(habits, position)),
        adjustments=adjustments(sim, habits, fights, max(turns - sim.turns, 0)),
    )


def _placement(state: State) -> tuple[str, ...]:
    scenario, lines = state.scenario, []
    for side in (FOES, HEROES):
        places: dict[str, list[str]] = {}
        for unit in list(state.side(side)):
            if not unit.out:
                places.setdefault(state.board.name(unit.at), []).append(scenario.members[unit.index].name)
        told = [f"{some_of(names, _MOST_NAMED)} at {place}" for place, names in places.items()]
        more = [f"others at {len(told) - _MOST_NAMED} more places"] if len(told) > _MOST_NAMED else []
        link = "; " if state.board.shares_places else ", "
        lines.append(f"{SIDES[side].capitalize()}: {link.join([*told[:_MOST_NAMED], *more]) or 'none yet'}.")
    triggers = [trigger for trigger in list(scenario.script.triggers) if not state.fired & trigger.flag]
    for trigger in triggers[:_MOST_TRIGGERS]:
        coming = [scenario.members[index].name for index in list(trigger.arrivals) if state.units[index].out == WAITING]
        enter = f" Enter {some_of(coming, _MOST_NAMED)}." if coming else ""
        lines.append(trigger_sentence(scenario, TriggerFired(trigger.index)) + enter)
    if len(triggers) > _MOST_TRIGGERS:
        lines.append(f"The encounter has {len(triggers)} triggers to come in all.")
    return (*lines, *objective_notes(state))


def _opening(sim: CardSimulator, rollouts: int) -> TurnPlan | None:
    rules, state, seed = sim.rules, sim.opening.copy(), sim.match.seed
    if sim.match.state is None:
        state.dice = SeededDice(seed)
        rules.skip_to(state, FOES)
    else:
        pass_turn_to(rules, state, FOES)
    if state.result != UNDECIDED or state.next_ready() is None:
        return None
    policy = "mastermind" if len(state.units) <= _MOST_SEARCHED else FOES_POLICY
    return plan_turn(rules, as_known(rules, state), policy=policy, effort=Effort(rollouts=rollouts), seed=seed).plan


def _at_sea(sim: CardSimulator, voyages: int) -> tuple[str, ...]:
    from planner.ships.orders import plan_at_sea
    from planner.ships.voyage import Voyage

    match, scenario = sim.match, sim.rules.scenario
    plan, voyage = plan_at_sea(match.encounter, scenario, FOES_POLICY, match.seed), Voyage(match.encounter, scenario)
    boarded = voyage.count_boardings((match.heroes, FOES_POLICY), match.seed, voyages)
    often = f"{chance(boarded / voyages)} of fights come" if boarded else "No fight came"
    return (plan.headline, plan.orders[0].say, plan.orders[0].why, f"{often} to a boarding, which the rest is for.")
