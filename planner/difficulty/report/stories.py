"""One fight of a rating, told round by round."""

from dataclasses import dataclass

from encounters.core import events
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import State
from planner.difficulty.batches import Arena
from planner.difficulty.census import dead_heroes
from planner.narration import narrate
from planner.wording import listing, name_of

MOST_LINES = 300
"""Of a longer fight, the rounds between those that fit and the last are left out."""
_RESULTS = {HEROES: "The heroes win", FOES: "The foes win"}


@dataclass(frozen=True)
class Line:
    words: str
    is_fatal: bool


@dataclass(frozen=True)
class Round:
    number: int
    lines: list[Line]


@dataclass(frozen=True)
class Story:
    summary: str
    rounds: list[Round]
    left_out: int
    """How many rounds, before the last."""
    aftermath: str


def story(arena: Arena, number: int) -> Story:
    end, happened = arena.replay(number)
    opening = arena.opening()
    by_round: dict[int, list[events.Event]] = {}
    now = max(opening.round, opening.scenario.script.first_round)
    for event in happened:
        if isinstance(event, events.RoundBegan):
            now = event.round
        else:
            by_round.setdefault(now, []).append(event)
    rounds = [Round(when, _lines(end, within)) for when, within in by_round.items()]
    kept, lines = 0, 0
    while kept < len(rounds) - 1 and lines < MOST_LINES:
        lines += len(rounds[kept].lines)
        kept += 1
    return Story(_summary(opening, end), rounds[:kept] + rounds[-1:], max(len(rounds) - 1 - kept, 0), _aftermath(end))


def _lines(end: State, happened: list[events.Event]) -> list[Line]:
    falls = [narrate(end.scenario, [event])[0] for event in happened if isinstance(event, events.Fell)]
    return [Line(words, any(fall in words for fall in falls)) for words in narrate(end.scenario, happened)]


def _summary(opening: State, end: State) -> str:
    dead = [name_of(end, hero) for hero in dead_heroes(opening, end)]
    toll = f"{listing(dead)} {'die' if len(dead) > 1 else 'dies'}" if dead else "No hero dies"
    return f"{_RESULTS.get(end.result, 'It is a draw')} in round {end.round}. {toll}."


def _aftermath(end: State) -> str:
    members = end.scenario.members
    left = [f"{members[one.index].name} ({one.hp} of {one.creature.hp} HP)" for one in list(end.units) if not one.out]
    return f"Left standing: {listing(left) or 'nobody'}."
