"""What a GM can change in the middle of a fight, and how far that moves its odds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median_low
from typing import NamedTuple

from encounters.core.board.places import NEAR
from encounters.core.creature import DOWN, Unit
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import UNDECIDED, State
from planner.difficulty.intervals import Interval, lead_interval
from planner.difficulty.tactics.habits import CardSimulator, Habits
from policies.policy import Policy

_WANTED = 0.15
"""The shift that is looked for: enough to feel, and not so much that it settles the fight."""
_CHOOSING_SHARE = 0.5
_FEWEST_FIGHTS = 10


@dataclass(frozen=True)
class Shift:
    before: float
    after: float
    interval: Interval
    """For `after` less `before`."""

    @property
    def is_clear(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]


@dataclass(frozen=True)
class Adjustment:
    """Measured on the fights that are still going as `round` starts, with and without it on the same dice."""

    words: str
    round: int
    fights: int
    heroes_win: Shift
    someone_dies: Shift


class MidFightChange(NamedTuple):
    words: str
    make: Callable[[State], None]
    foes: Policy


class FightResult(NamedTuple):
    heroes_win: bool
    someone_dies: bool


def adjustments(
    sim: CardSimulator, habits: Habits, most_fights: int, most_turns: int
) -> tuple[Adjustment, Adjustment] | None:
    """The easier and the harder: chosen on some fights, and measured on others. None if there are too few."""
    if habits.fights < _FEWEST_FIGHTS:
        return None
    first = max(sim.opening.round, sim.rules.scenario.script.first_round)
    when = first + max((median_low(habits.rounds) - first + 1) // 3, 1)
    easier, harder = easier_changes(sim, habits), harder_changes(sim, habits)
    changes, turns = [*easier, *harder], int(most_turns * _CHOOSING_SHARE)
    tried = compare(sim, changes, when, range(most_fights), turns)
    if not tried:
        return None

    def miss(change: MidFightChange, way: int) -> float:
        slot = changes.index(change) + 1
        wins = sum(row[slot].heroes_win - row[0].heroes_win for row in tried) * way
        lives = sum(row[0].someone_dies - row[slot].someone_dies for row in tried) * way
        shift = (max(wins, lives) + min(wins, lives, 0)) / len(tried)
        return max(shift / _WANTED, _WANTED / shift) if shift > 0 else len(tried) - shift

    chosen = [min(easier, key=partial(miss, way=1)), min(harder, key=partial(miss, way=-1))]
    fresh = compare(sim, chosen, when, range(most_fights, 2 * most_fights), most_turns - turns)
    if not fresh:
        return None
    return _measured(chosen[0], when, fresh, 1), _measured(chosen[1], when, fresh, 2)


def compare(
    sim: CardSimulator, changes: list[MidFightChange], when: int, numbers: range, most_turns: int
) -> list[list[FightResult]]:
    """For each fight that reaches round `when`: its result as it is, and then with each change."""
    rows: list[list[FightResult]] = []
    until, midway = sim.turns + most_turns, sim.opening.copy()
    for number in numbers:
        state = sim.begin(number)
        sim.play(number, state, sim.foes, when - 1)
        if state.result == UNDECIDED:
            midway.load(state)
            rows.append([])
            for change in (MidFightChange("", _nothing, sim.foes), *changes):
                state = sim.resume(number, midway)
                change.make(state)
                sim.play(number, state, change.foes)
                rows[-1].append(FightResult(state.result == HEROES, sim.someone_died(state)))
        if sim.turns >= until:
            break
    return rows


def _measured(change: MidFightChange, when: int, rows: list[list[FightResult]], slot: int) -> Adjustment:
    def shift(pairs: list[tuple[bool, bool]]) -> Shift:
        gained, lost, kept = pairs.count((False, True)), pairs.count((True, False)), pairs.count((True, True))
        return Shift((kept + lost) / len(rows), (kept + gained) / len(rows), lead_interval(gained, lost, len(rows)))

    wins = shift([(row[0].heroes_win, row[slot].heroes_win) for row in rows])
    deaths = shift([(row[0].someone_dies, row[slot].someone_dies) for row in rows])
    return Adjustment(change.words, when, len(rows), wins, deaths)


def _by_danger(sim: CardSimulator, habits: Habits) -> list[Unit]:
    return sorted(_standing(sim.opening), key=lambda unit: -habits.dealt[unit.index])


def easier_changes(sim: CardSimulator, habits: Habits) -> list[MidFightChange]:
    foes = _by_danger(sim, habits)
    kinds = dict.fromkeys(unit.creature.name for unit in (foes[-1], foes[0])) if len(foes) > 1 else {}
    changes = []
    for kind in kinds:
        alike = [unit for unit in foes if unit.creature.name == kind]
        who = f"the healthiest {kind}" if len(alike) > 1 else sim.rules.scenario.members[alike[0].index].name
        changes.append(MidFightChange(f"{who} quits the fight", partial(_send_off, sim, kind), sim.foes))
    return [
        *changes,
        MidFightChange(
            "the foes stop picking targets, and each attacks the nearest", _nothing, sim.policy("book", FOES)
        ),
        MidFightChange("halve the HP that each foe has left, rounding up", partial(_halve, sim), sim.foes),
    ]


def harder_changes(sim: CardSimulator, habits: Habits) -> list[MidFightChange]:
    foes = _by_danger(sim, habits)
    changes = [MidFightChange("each foe still standing is back at full HP", partial(_heal, sim, 1), sim.foes)]
    if len(foes) < 2:
        return [*changes, MidFightChange("each foe regains a quarter of its full HP", partial(_heal, sim, 4), sim.foes)]
    kind = max(foes, key=lambda unit: habits.fell[unit.index]).creature.name
    alike, everyone = [unit.index for unit in foes if unit.creature.name == kind], [unit.index for unit in foes]
    for units, most, which in ((alike, 1, f"one fallen {kind}, if any"), (everyone, len(foes), "each fallen foe")):
        words = f"a fresh one replaces {which}, entering where that one started"
        changes.append(MidFightChange(words, partial(_replace, sim, units, most), sim.foes))
    return changes


def _standing(state: State) -> list[Unit]:
    return [unit for unit in list(state.side(FOES)) if not unit.out]


def _nothing(state: State) -> None:
    pass


def _send_off(sim: CardSimulator, kind: str, state: State) -> None:
    if alike := [unit for unit in _standing(state) if unit.creature.name == kind]:
        sim.rules.gm_edits.send_off(state, max(alike, key=lambda unit: unit.hp))


def _halve(sim: CardSimulator, state: State) -> None:
    for unit in _standing(state):
        sim.rules.gm_edits.set_hp(state, unit, (unit.hp + 1) // 2)


def _heal(sim: CardSimulator, parts: int, state: State) -> None:
    for unit in _standing(state):
        sim.rules.gm_edits.set_hp(state, unit, min(unit.hp + unit.creature.hp // parts, unit.creature.hp))


def _replace(sim: CardSimulator, units: list[int], most: int, state: State) -> None:
    """If its place is taken, it enters at the nearest free one on the same kind of ground."""
    board, unspent = state.board, sim.rules.new_state()
    for unit in [state.units[index] for index in units if state.units[index].out == DOWN][:most]:
        start, width = sim.opening.units[unit.index].at, unit.width
        ring = list(board.ring(start, width, width, NEAR, False))
        alike = [place for place in ring if board.terrain_at(place) == board.terrain_at(start)]
        alike.sort(key=lambda place: board.distance(start, width, place, width))
        entry = next((place for place in (start, *alike) if state.has_room(unit, place)), None)
        if entry is not None:
            rolls = unit.rolls
            unit.load(unspent.units[unit.index])
            unit.rolls, unit.hp, unit.conditions = rolls, unit.creature.hp, 0
            state.restore(unit, entry)
