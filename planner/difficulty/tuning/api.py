"""Tuning an encounter's file, text or keys."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from math import inf, sqrt
from pathlib import Path
from time import perf_counter
from typing import Any

from encounters.core.dice import fold_seed, mix
from encounters.files.document import Document
from encounters.files.encounter import Encounter
from encounters.files.errors import InputError, refusal
from encounters.files.fields import quote
from encounters.files.load import open_fight
from encounters.files.user_library.folder import write_whole
from planner.arguments import counted, effort_of, find_policy, seed_or_fresh
from planner.difficulty.batches import DEFAULT_EFFORT, FightPool, Match, runner_for
from planner.difficulty.intervals import Interval, share_interval
from planner.difficulty.totals import Tally
from planner.difficulty.tuning.around import StartingFight, build_around
from planner.difficulty.tuning.edits import edited, edited_text, is_json, is_read_by, relocation
from planner.difficulty.tuning.lineup import Lineup, Variant, document_of
from planner.difficulty.tuning.search import OPTIONS, Target, VariantSearch
from planner.difficulty.verdicts import UNKNOWN, doubt, verdict_of
from planner.outputs import create, writing
from planner.saved.lookup import find_journal, saved_position
from planner.text.ratings import with_interval

FIGHTS = 2000
MASTERMIND_FIGHTS = 100
MAX_FIGHTS = 1_000_000
_USUAL_WORK = 10
"""A search usually plays about this many times `fights`."""
_DOOM = 0.02
"""Some heroes get away from almost any host, so this small a chance counts as none."""
Share = float | str


@dataclass(frozen=True)
class Figures:
    fights: int
    heroes_win: float
    interval: Interval
    death_risk: float
    """The share of fights in which a hero dies."""
    death_interval: Interval
    draw: float
    rounds: float
    verdict: str
    cause: str | None
    """Why these figures cannot be trusted to meet a target: draws, or creatures that cannot be reached."""


@dataclass(frozen=True)
class TuningOption(Figures):
    """One way to change the fight. Its figures come from dice that the search did not use."""

    changes: tuple[str, ...]
    """In words. Empty if the fight is best left as it is."""
    reached: bool
    text: str
    """The new encounter, as YAML or JSON."""
    keys: dict[str, Any]
    """The same, as plain data."""


@dataclass(frozen=True)
class Tuning(TuningOption):
    """The chosen option, and the others."""

    fight: str
    heroes: str
    foes: str
    seed: int
    measure: str
    """`heroes_win` or `death_risk`."""
    target: float
    tolerance: float
    before: Figures | None
    """The fight as it was, if it was changed and not built anew."""
    options: tuple[TuningOption, ...]
    """Best first."""
    option: int
    """Which of them was chosen, from 1."""
    unmodelled: dict[str, tuple[str, ...]]
    is_cut_short: bool = False
    """The search ran out of time."""
    out: str | None = None
    obstacle: str | None = None
    """Why no option reaches the target, if that is known."""


class TuningStopped(KeyboardInterrupt):
    """Ctrl-C, with the best change so far in words."""


class _OutOfTimeError(Exception):
    pass


def tune(
    fight: str | os.PathLike[str], *, out: str | os.PathLike[str] | None = None, force: bool = False, **options: Any
) -> Tuning:
    """Tune a file, a built-in encounter or the set-up of a saved fight, with the `options` of `tune_text`.

    The chosen option is written to `out`, which replaces a file only with `force`, and never one that the fight reads.
    """
    name, path = os.fspath(fight), None if out is None else Path(out)
    position = saved_position(name)
    document = open_fight(name) if position is None else document_of(position["setup"], "encounter")
    if path is None:
        return tune_text(document, **options)
    _check_free(path, find_journal(name) or Path(name), document, force)
    result = tune_text(document, new_origin=path, **options)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if force and path.exists():
            write_whole(path, result.text)
        else:
            create(path, result.text)
    return replace(result, out=str(path))


def tune_text(
    source: str | bytes | Mapping[str, Any] | Document,
    origin: str | Path = "encounter.yaml",
    *,
    heroes_win: Share | None = None,
    death_risk: Share | None = None,
    within: Share | None = None,
    lock: Sequence[str] = (),
    around: str | None = None,
    option: int = 1,
    heroes: str = "veteran",
    foes: str = "veteran",
    fights: int | None = None,
    think: float | None = None,
    rollouts: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    new_origin: str | Path | None = None,
    seconds: float = inf,
) -> Tuning:
    """Tune an encounter's text or keys, and write nothing. `origin` names it in errors, and imports are relative to it.

    The new text is for a file called `new_origin`, or else `origin`. `progress` gets the fights done and expected.
    After `seconds` the search stops, and only its best change so far is confirmed.
    """
    deadline = perf_counter() + seconds
    heroes, foes, seed = find_policy(heroes), find_policy(foes), seed_or_fresh(seed)
    usual = MASTERMIND_FIGHTS if "mastermind" in (heroes, foes) else FIGHTS
    fights = counted("fights", usual if fights is None else fights, MAX_FIGHTS)
    target = _target(heroes_win, death_risk, within, fights)
    counted("option", option, OPTIONS)
    effort, pool = effort_of(think, rollouts, DEFAULT_EFFORT), FightPool(workers)
    if isinstance(source, Mapping):
        document, new_origin = document_of(dict(source), str(origin)), new_origin or origin
    else:
        document = source if isinstance(source, Document) else Document(source, str(origin))
    lock = [lock] if isinstance(lock, str) else lock
    starting = StartingFight(document) if around is None else build_around(document, around, lock)
    lineup = Lineup(starting.document, lock, starting.escorts)
    meter = _Meter(pool, _USUAL_WORK * fights, progress)

    def match(encounter: Encounter, is_fresh: bool = True) -> Match:
        return Match(encounter, heroes, foes, fold_seed(seed) if is_fresh else mix(fold_seed(seed), 2), effort)

    @cache
    def trial(variant: Variant) -> Match | None:
        try:
            return match(lineup.make(variant)[1], is_fresh=False)
        except InputError:
            return None

    def play(variant: Variant, first: int, count: int) -> Tally | None:
        if variant != lineup.start and perf_counter() > deadline:
            raise _OutOfTimeError
        tried = trial(variant)
        return None if tried is None else meter.play(tried, count, first)

    def confirm(variant: Variant) -> TuningOption:
        edits, encounter = lineup.make(variant)
        tally = meter.play(match(encounter), fights)
        figures = _figures(tally)
        low, high = figures.interval if target.measure == "heroes_win" else figures.death_interval
        root, name = starting.document.root, Path(new_origin or document.origin)
        edits = [*relocation(root, name.parent), *edits]
        return TuningOption(
            **vars(figures),
            changes=(*starting.words, *lineup.words(variant)),
            reached=not target.is_in_doubt(tally) and low - target.tolerance <= target.share <= high + target.tolerance,
            text=edited_text(starting.document, edits, is_json(name.name)),
            keys=edited(root.value, edits),
        )

    search, is_cut_short = VariantSearch(lineup.kinds, lineup.start, target, fights, play), False
    with _telling_if_stopped(search, lineup, starting.words), pool:
        try:
            variants = search.options()
        except _OutOfTimeError:
            best, is_cut_short = search.best_so_far(), True
            variants = [lineup.start if best is None else best[0]]
        glance = max(fights // 4, 1) * (around is None and variants != [lineup.start])
        meter.expected = meter.done + len(variants) * fights + glance
        options = sorted(map(confirm, variants), key=lambda one: not one.reached)
        before = _figures(meter.play(match(lineup.encounter), glance)) if glance else None
        unmodelled = runner_for(match(lineup.make(variants[0])[1])).unmodelled()
    if option > len(options):
        raise refusal(f"option is {option}, and this seed gives only {len(options)}")
    return Tuning(
        **vars(options[option - 1]),
        fight=lineup.encounter.name,
        heroes=heroes,
        foes=foes,
        seed=seed,
        measure=target.measure,
        target=target.share,
        tolerance=target.tolerance,
        before=before,
        options=tuple(options),
        option=option,
        unmodelled=unmodelled,
        is_cut_short=is_cut_short,
        obstacle=None if options[0].reached else search.obstacle(),
    )


@contextmanager
def _telling_if_stopped(search: VariantSearch, lineup: Lineup, first_changes: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        best = search.best_so_far()
        if best is None:
            raise
        changes, figures = ". ".join([*first_changes, *lineup.words(best[0])]) or "No change", _figures(best[1])
        raise TuningStopped(
            f"Stopped, and nothing was written. The best so far: {changes}. "
            f"Heroes win {with_interval(figures.heroes_win, figures.interval)}, and a hero dies in "
            f"{with_interval(figures.death_risk, figures.death_interval)}, not confirmed on fresh dice."
            + (f" {figures.cause}" if figures.cause else "")
        ) from None


class _Meter:
    def __init__(self, pool: FightPool, expected: int, progress: Callable[[int, int], object] | None) -> None:
        self.done, self.expected = 0, expected
        self._pool, self._progress = pool, progress

    def play(self, match: Match, count: int, first: int = 0) -> Tally:
        total = Tally()
        self.expected = max(self.expected, self.done + count)
        for batch in self._pool.batches(match, count, first):
            total = total.plus(batch.tally)
            self.done += batch.tally.fights
            if self._progress is not None:
                self._progress(self.done, self.expected)
        return total


def _figures(tally: Tally) -> Figures:
    fights, wins, fatal = tally.fights, tally.heroes_win, tally.someone_dies
    cause = doubt(tally)
    return Figures(
        fights=fights,
        heroes_win=wins / fights,
        interval=share_interval(wins, fights),
        death_risk=fatal / fights,
        death_interval=share_interval(fatal, fights),
        draw=tally.draws / fights,
        rounds=tally.rounds / fights,
        verdict=UNKNOWN if cause else verdict_of(tally),
        cause=cause,
    )


def _target(heroes_win: Share | None, death_risk: Share | None, within: Share | None, fights: int) -> Target:
    given = {"heroes_win": heroes_win, "death_risk": death_risk}
    shares = [(measure, _share(measure, value)) for measure, value in given.items() if value is not None]
    if len(shares) != 1:
        raise refusal("give one target: heroes-win or death-risk, such as 80%")
    measure, share = shares[0]
    usual = round(max(max(0.04, 1 / sqrt(fights)) * sqrt(share * (1 - share)), 0.005), 3)
    if (share if measure == "heroes_win" else 1 - share) < _DOOM:
        usual = _DOOM
    return Target(measure, share, usual if within is None else _share("within", within))


def _share(name: str, value: Share) -> float:
    text = f"{value:.9f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value).strip()
    number = re.fullmatch(r"([0-9]*[.,]?[0-9]+) ?(%?)", text)
    if number is None or (share := float(number[1].replace(",", ".")) / (100 if number[2] else 1)) > 1:
        raise refusal(f"{name.replace('_', '-')} is {quote(text)}. Write a share from 0 to 1, like 0.8, or 80%")
    return share


def _check_free(path: Path, source: Path, document: Document, force: bool) -> None:
    """Before any work is done."""
    if os.path.isdir(path):
        raise refusal("this is a folder. Name a file to write", path)
    if os.path.exists(path) and os.path.exists(source) and os.path.samefile(path, source):
        raise refusal("this is the fight being tuned. Name a new file", path)
    if os.path.exists(path) and is_read_by(document.root, path):
        raise refusal("the fight being tuned reads this file. Name a new one", path)
    if os.path.lexists(path) and not force:
        raise refusal("this file exists already. Name a new one, or give --force to replace it", path)
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
        raise refusal(f"cannot be written: {folder} is not a folder that you can write to", path)
