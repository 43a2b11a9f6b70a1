"""The best order in every position of an engagement, by backward induction over all its rounds.

Each captain plays for its own aim. Chances come from the rules, on exact dice. Only the deck fight is an estimate.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from encounters.andrus.ships import engagement as rules
from encounters.andrus.ships.engagement import ESCAPE, SINK, TAKE, Engagement, Platform
from encounters.core.dice import Dice, every_outcome
from encounters.core.scenario import FOES, HEROES, NOBODY

Table = NDArray[np.float64]
"""Indexed by figure, the heroes' Hull and the foes' Hull."""
Position = tuple[int, int]
"""The range, and who is windward."""

# The figures. The first three are pairs: add a side.
_WORTH, _HOLED, _ESCAPES, _BOARDING, _PARTING = 0, 2, 4, 6, 7
_FIGURES = 8
_POSITIONS = list(product((rules.AT_NEAR, rules.AT_FAR, rules.AT_DISTANT), (HEROES, FOES, NOBODY)))
_TIE = 1e-9
PATIENCE = 0.98
"""What an ending is worth a round later, so that nobody dawdles."""


@dataclass(frozen=True)
class EndingValues:
    """What each ending is worth to a captain. To lose the ship is worth nothing."""

    holes_enemy: float
    wins_boarding: float
    escapes: float
    is_left_alone: float


WISHES = {
    SINK: EndingValues(1.0, 0.7, 0.15, 0.2),
    TAKE: EndingValues(0.4, 1.0, 0.15, 0.2),
    ESCAPE: EndingValues(0.8, 0.7, 1.0, 0.8),
}


@dataclass(frozen=True)
class OrderOutlook:
    """How the engagement ends after an order, if both captains then do their best. The five chances sum to 1."""

    order: str
    worth: float
    holes_enemy: float
    is_holed: float
    boarding: float
    escapes: float
    is_left_alone: float
    """The enemy escapes, or the rounds run out."""


@dataclass(frozen=True)
class _Branch:
    chance: float
    position: Position
    ending: int
    subject: int
    volley: Table | None
    """The chance of going from each Hull of the enemy's to each other."""


class Captain:
    """Answers for either ship, in any position that can follow from `opening`."""

    def __init__(self, opening: Engagement, heroes_win_boarding: float) -> None:
        self.boarding_odds = (heroes_win_boarding, 1 - heroes_win_boarding)
        self._opening = opening.copy()
        self._wishes = [WISHES[ship.aim] for ship in opening.ships]
        self._shape = (_FIGURES, opening.hulls[HEROES] + 1, opening.hulls[FOES] + 1)
        self._branches = {
            (position, side): {order: self._walk(position, side, order) for order in self._at(position).legal(side)}
            for position in _POSITIONS
            for side in (HEROES, FOES)
        }
        self._choices: dict[tuple[int, Position, int, int], NDArray[np.int8]] = {}
        self._round_ends: dict[int, dict[Position, Table]] = {}
        self._solve()

    def order(self, now: Engagement) -> int:
        """The best order for the ship that is next."""
        choices = self._choices[now.round, (now.range, now.windward), now.waiting[0], len(now.waiting)]
        return int(choices[now.hulls[HEROES], now.hulls[FOES]])

    def prospects(self, now: Engagement) -> list[OrderOutlook]:
        """One for each legal order of the ship that is next, the best first."""
        side, after = now.waiting[0], self._round_ends[now.round]
        if len(now.waiting) > 1:
            after = {position: self._best(position, 1 - side, after)[0] for position in _POSITIONS}
        found = []
        for order, branches in self._branches[(now.range, now.windward), side].items():
            figure = self._expect(branches, side, after)[:, now.hulls[HEROES], now.hulls[FOES]].tolist()
            worth, alone = figure[_WORTH + side], figure[_ESCAPES + 1 - side] + figure[_PARTING]
            holes, holed = figure[_HOLED + 1 - side], figure[_HOLED + side]
            found.append(
                OrderOutlook(
                    rules.ORDERS[order], worth, holes, holed, figure[_BOARDING], figure[_ESCAPES + side], alone
                )
            )
        chosen = rules.ORDERS[self.order(now)]
        return sorted(found, key=lambda prospect: (prospect.order != chosen, -prospect.worth))

    def _solve(self) -> None:
        winds = {position: self._winds(position) for position in _POSITIONS}
        after = {position: np.zeros(self._shape) + self._ending(rules.PARTED, NOBODY) for position in _POSITIONS}
        for number in range(self._opening.rulings.rounds, 0, -1):
            self._round_ends[number] = after
            second: list[dict[Position, Table]] = [{}, {}]
            for position, side in self._branches:
                second[side][position], self._choices[number, position, side, 1] = self._best(position, side, after)
            first = {}
            for position in _POSITIONS:
                side = self._at(position).sequence()[0]
                first[position], self._choices[number, position, side, 2] = self._best(position, side, second[1 - side])
            after = {}
            for position, chances in winds.items():
                after[position] = np.sum([chance * first[onward] for onward, chance in chances.items()], axis=0)
                after[position][_WORTH : _WORTH + 2] *= PATIENCE

    def _best(self, position: Position, side: int, after: dict[Position, Table]) -> tuple[Table, NDArray[np.int8]]:
        best, choices = np.full(self._shape, -1.0), np.zeros(self._shape[1:], np.int8)
        for order, branches in self._branches[position, side].items():
            table = self._expect(branches, side, after)
            is_better = table[_WORTH + side] > best[_WORTH + side] + _TIE
            np.copyto(best, table, where=is_better)
            choices[is_better] = order
        return best, choices

    def _expect(self, branches: list[_Branch], side: int, after: dict[Position, Table]) -> Table:
        expected = np.zeros(self._shape)
        for branch in branches:
            table = (
                after[branch.position]
                if branch.ending == rules.SAILING
                else self._ending(branch.ending, branch.subject)
            )
            if branch.volley is not None:
                table = table.copy()
                if side == HEROES:
                    table[:, :, :1] = self._ending(rules.HOLED, FOES)
                    table = table @ branch.volley.T
                else:
                    table[:, :1, :] = self._ending(rules.HOLED, HEROES)
                    table = branch.volley @ table
            expected += branch.chance * table
        return expected

    def _ending(self, ending: int, subject: int) -> Table:
        figures = np.zeros((_FIGURES, 1, 1))
        for side, wishes in enumerate(self._wishes):
            if ending == rules.BOARDED:
                figures[_WORTH + side] = wishes.wins_boarding * self.boarding_odds[side]
            elif ending == rules.HOLED:
                figures[_WORTH + side] = 0.0 if side == subject else wishes.holes_enemy
            else:
                figures[_WORTH + side] = wishes.escapes if side == subject else wishes.is_left_alone
        slots = {rules.BOARDED: _BOARDING, rules.HOLED: _HOLED + subject, rules.ESCAPED: _ESCAPES + subject}
        figures[slots.get(ending, _PARTING)] = 1
        return figures

    def _at(self, position: Position, dice: Dice | None = None) -> Engagement:
        trial = self._opening.copy()
        trial.range, trial.windward = position
        trial.dice = dice or trial.dice
        return trial

    def _winds(self, position: Position) -> dict[Position, float]:
        def contest(dice: Dice) -> Position:
            trial = self._at(position, dice)
            trial.contest()
            return trial.range, trial.windward

        chances: dict[Position, float] = defaultdict(float)
        for onward, chance in every_outcome(contest):
            chances[onward] += chance
        return chances

    def _walk(self, position: Position, side: int, order: int) -> list[_Branch]:
        def manoeuvre(dice: Dice) -> tuple[Position, int, int, int]:
            trial = self._at(position, dice)
            guns = trial.manoeuvre(side, order)
            return (trial.range, trial.windward), trial.ending, trial.subject, guns

        chances: dict[tuple[Position, int, int, int], float] = defaultdict(float)
        for result, chance in every_outcome(manoeuvre):
            chances[result] += chance
        return [
            _Branch(chance, onward, ending, subject, self._volley(onward, side, guns))
            for (onward, ending, subject, guns), chance in chances.items()
        ]

    def _volley(self, position: Position, side: int, guns: int) -> Table | None:
        platforms = self._opening.ships[side].platforms
        if guns == rules.SILENT or not platforms:
            return None
        trial, hulls = self._at(position), np.arange(self._opening.hulls[1 - side] + 1)

        def shoot(platform: Platform, dice: Dice) -> int:
            trial.dice = dice
            return trial.shoot(side, platform, guns)

        volley = np.eye(len(hulls))
        for platform in platforms:
            shot = np.zeros_like(volley)
            for damage, chance in every_outcome(partial(shoot, platform)):
                shot[hulls, np.maximum(hulls - damage, 0)] += chance
            volley = volley @ shot
        return volley
