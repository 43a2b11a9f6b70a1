"""What a rating found. Shares run from 0 to 1, and every interval is at 95%."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from encounters.files.budget import Budget
from planner.difficulty.intervals import Interval, share_interval
from planner.difficulty.totals import Tally
from planner.difficulty.verdicts import UNCLEAR, cause_of, is_unclear, verdict_of


@dataclass(frozen=True)
class Row:
    """One pairing of policies."""

    heroes: str
    foes: str
    fights: int
    heroes_win: float
    interval: Interval
    foes_win: float
    draw: float
    someone_dies: float
    death_interval: Interval
    hero_deaths: float
    rounds: float
    verdict: str
    cause: str | None
    """Why the verdict is unknown, if it is."""
    is_settled: bool
    """Its intervals were as tight as asked before time ran out."""


@dataclass(frozen=True)
class Ending:
    name: str
    """Such as "Foes flee"."""
    winner: str
    """heroes, foes or nobody."""
    share: float


@dataclass(frozen=True)
class HeroRisk:
    id: str
    name: str
    hp: int
    dies: float
    interval: Interval
    hp_lost: float
    spent: dict[str, float]
    """Mean Mana, Luck and the like, by name."""
    one_blow: str
    """The likeliest single action to kill it from its starting HP, such as "Ogre's Greatclub". Empty if none can."""
    one_blow_chance: float


@dataclass(frozen=True)
class FoeThreat:
    """All the foes of one kind. Damage and kills are means for one of them."""

    name: str
    count: int
    damage: float
    kills: float
    dies: float


@dataclass(frozen=True)
class Fall:
    place: str
    heroes: float
    foes: float
    """How many fall there in a mean fight."""


@dataclass(frozen=True)
class Reading:
    """The leading pairing, played under another reading of a rule."""

    rule: str
    heroes_win: float
    interval: Interval
    someone_dies: float
    text: str


@dataclass(frozen=True)
class Rating:
    fight: str
    ruleset: str
    seed: int
    verdict: str
    """Never unclear: where its row is, this is the word for the fights so far."""
    cause: str | None
    sentence: str
    heroes: str
    foes: str
    """The leading pairing: the first of `results`, and the one that all the details below are from."""
    results: tuple[Row, ...]
    endings: tuple[Ending, ...]
    lengths: dict[int, float]
    """The share of fights that end in each round."""
    party: tuple[HeroRisk, ...]
    threats: tuple[FoeThreat, ...]
    """The most dangerous first."""
    falls: tuple[Fall, ...]
    budget: Budget | None
    unmodelled: dict[str, tuple[str, ...]]
    other_reading: Reading | None
    objectives: tuple[str, ...]
    typical_fight: int
    bad_fight: int
    """The numbers of two fights of the leading pairing. `Arena.replay` plays one again."""
    seconds: float
    compiled: bool
    interrupted: bool
    unplayed: tuple[tuple[str, str], ...] = ()
    """The pairings for which no time was left."""


def figures_of(tally: Tally, cut_off: Sequence[str] = ()) -> dict[str, Any]:
    """The fields that a rating's row and a sweep's have in common."""
    fights = tally.fights
    win, dies, draw = tally.heroes_win / fights, tally.someone_dies / fights, tally.draws / fights
    deaths = share_interval(tally.someone_dies, fights)
    cause = cause_of(tally, cut_off)
    too_few = not cause and is_unclear(share_interval(tally.foes_win, fights), deaths)
    return {
        "fights": fights,
        "verdict": UNCLEAR if too_few else verdict_of(tally),
        "cause": cause,
        "heroes_win": win,
        "interval": share_interval(tally.heroes_win, fights),
        "foes_win": tally.foes_win / fights,
        "draw": draw,
        "someone_dies": dies,
        "death_interval": deaths,
        "hero_deaths": tally.hero_deaths / fights,
        "rounds": tally.rounds / fights,
    }
