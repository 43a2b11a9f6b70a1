"""What became of each creature over many fights. This is compiled."""

from collections import Counter
from typing import Final, NamedTuple, final

from mypy_extensions import i64

from encounters.core.ledger import Ledger
from encounters.core.places import beneath
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import HEROES, NOBODY
from encounters.core.state import DRAW, UNDECIDED, State
from encounters.core.unit import DOWN, GONE, Unit

# How a fight ended: for the side that lost, or else as a draw.
SLAIN: Final = 0
FLED: Final = 1
SURRENDERED: Final = 2
BY_OBJECTIVE: Final = 3
STALEMATE: Final = 4
OUT_OF_TIME: Final = 5

Outcome = tuple[int, int, int, int]
"""The winner or DRAW, how it ended, hero deaths and rounds."""


class Census(NamedTuple):
    """Totals, none of which grows with the number of fights."""

    outcomes: Counter[Outcome]
    firsts: dict[Outcome, int]
    """The number of the first fight with each outcome."""
    deaths: Counter[int]
    dealt: Counter[int]
    kills: Counter[int]
    """These three are by unit."""
    spent: Counter[tuple[int, str]]
    """By hero, and "HP" or the name of a store."""
    falls: Counter[tuple[int, int]]
    """By place and side."""


def no_census() -> Census:
    return Census(Counter(), {}, Counter(), Counter(), Counter(), Counter(), Counter())


def add_census(total: Census, later: Census) -> None:
    for outcome, number in later.firsts.items():
        total.firsts.setdefault(outcome, number)
    total.outcomes.update(later.outcomes)
    total.deaths.update(later.deaths)
    total.dealt.update(later.dealt)
    total.kills.update(later.kills)
    total.spent.update(later.spent)
    total.falls.update(later.falls)


def has_died(opening: State, unit: Unit) -> bool:
    """One that was down as the fight opened is not a death of this fight."""
    return unit.out == DOWN and opening.units[unit.index].out != DOWN


def dead_heroes(opening: State, state: State) -> list[Unit]:
    dead = []
    for hero in state.side(HEROES):
        if has_died(opening, hero) and not hero.creature.is_extra:
            dead.append(hero)
    return dead


def how_drawn(rules: Ruleset, state: State) -> int:
    for unit in state.units:
        if not unit.out:
            return OUT_OF_TIME if state.round >= rules.round_limit else STALEMATE
    return SLAIN


@final
class Counting:
    """Fills in a Census, a fight at a time."""

    def __init__(self, rules: Ruleset, opening: State) -> None:
        self.census = no_census()
        self.ledger = Ledger(len(opening.units))
        self._rules = rules
        self._opening = opening
        self._stores = [{"HP": int(unit.hp), **rules.stores(unit)} for unit in opening.units]

    def count(self, state: State, number: i64, deaths: int) -> None:
        census, ledger = self.census, self.ledger
        outcome = (int(state.result), self._ending(state), deaths, int(state.round))
        census.outcomes[outcome] += 1
        census.firsts.setdefault(outcome, number)
        for unit in state.units:
            index: int = unit.index
            if ledger.dealt[index]:
                census.dealt[index] += ledger.dealt[index]
            if has_died(self._opening, unit):
                census.deaths[index] += 1
                if unit.side != HEROES or not unit.creature.is_extra:
                    census.falls[beneath(unit.at), unit.side] += 1
                    if ledger.felled_by[index] != NOBODY:
                        census.kills[ledger.felled_by[index]] += 1
            if unit.side == HEROES:
                left = self._rules.stores(unit)
                left["HP"] = unit.hp
                for name, had in self._stores[index].items():
                    census.spent[index, name] += max(had - left.get(name, 0), 0)
        ledger.clear()

    def _ending(self, state: State) -> int:
        if state.result == DRAW:
            return how_drawn(self._rules, state)
        if state.verdict != UNDECIDED:
            return BY_OBJECTIVE
        loser = 1 - state.result
        if self.ledger.surrendered >> loser & 1:
            return SURRENDERED
        for unit in state.side(loser):
            if unit.out == GONE and not unit.creature.is_extra:
                return FLED
        return SLAIN
