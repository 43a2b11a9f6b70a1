"""Looking for the smallest changes that meet a target: in the number of foes first, and then in their HP."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, log, sqrt

from encounters.files.schema import MAX_HP
from planner.difficulty.totals import Tally
from planner.difficulty.tuning.lineup import FoeKind, Variant
from planner.difficulty.verdicts import doubt, obstacle_to_losing

OPTIONS = 3
MOST_ADDED = 30
MOST_SCALE = 4.0
"""A foe's HP are at most multiplied or divided by this."""
_MILD_SCALE = 1.5
_SCALE_STEP = 1.02
_KINDS_ALONE = 4
_TRIM = 3
"""How many of a second kind may be added or taken out to come closer."""
_FIRST_FIGHTS = 30
_TURNS_A_FIGHT = 100
"""Fights with more creature turns than this are played fewer times."""
_PATIENCE = 4
"""With one option found, the search ends after this many times the work of one variant played in full."""
_DOUBT = 1.5
"""A variant is dropped once it is this many standard errors outside the tolerance."""

Play = Callable[[Variant, int, int], Tally | None]
"""Plays a variant's fights, from a number and so many. None if there can be no such fight."""


@dataclass(frozen=True)
class Target:
    measure: str
    share: float
    tolerance: float

    @property
    def is_extreme(self) -> bool:
        """Near 0% and 100%, every change past a certain size meets the target."""
        return min(self.share, 1 - self.share) <= self.tolerance

    def excess(self, tally: Tally) -> float:
        """How much too hard the fights were. One that was not finished was not lost."""
        if self.measure == "heroes_win":
            return self.share - (tally.heroes_win + tally.unfinished) / tally.fights
        return tally.someone_dies / tally.fights - self.share

    def is_in_doubt(self, tally: Tally) -> bool:
        """Who wins once the other heroes have fallen has no bearing on the risk of a death."""
        is_moot = self.measure != "heroes_win" and tally.won_out_of_reach <= tally.someone_dies
        return doubt(tally._replace(won_out_of_reach=0) if is_moot else tally) is not None

    def miss(self, tally: Tally) -> float:
        """How far off the fights may be, whichever way the unfinished ones would have gone."""
        excess = self.excess(tally)
        return max(abs(excess), abs(excess + tally.unfinished / tally.fights))


class VariantSearch:
    """A line is a list of variants, each a step harder than the last, or each a step easier."""

    def __init__(self, kinds: Sequence[FoeKind], start: Variant, target: Target, fights: int, play: Play) -> None:
        self._kinds, self._start, self._target, self._fights, self._play = kinds, start, target, fights, play
        self._tallies: dict[Variant, Tally] = {}
        self._excess: dict[Variant, float] = {}

    def options(self) -> list[Variant]:
        """Best first. If none meets the target, only the nearest."""
        start = self._start
        if self._meets(start):
            return [start]
        kinds = sorted(range(len(self._kinds)), key=lambda kind: -self._kinds[kind].count)
        movable = [kind for kind in kinds if len(self._numbers(start, [kind])) > 1]
        lines = [self._numbers(start, some) for some in (*([kind] for kind in movable[:_KINDS_ALONE]), movable)]
        ends = [end for line in lines if self._goes_on() for end in self._follow(line)]
        for base in self._nearest(ends)[:2]:
            for kind in kinds[:_KINDS_ALONE]:
                if not self._hits():
                    ends += self._follow(self._numbers(base, [kind])[: _TRIM + 1])
        bases = [base for base in self._nearest(ends) if not self._meets(base)]
        for base in dict.fromkeys([*bases[:2], start]):
            if self._goes_on():
                self._toughen(base)
        for base in [] if self._hits() else [*bases[2:5], *self._follow(lines[-1])]:
            if not self._hits():
                self._toughen(base)
        hits = self._hits()[:OPTIONS]
        if self._target.is_extreme:
            hits = sorted(dict.fromkeys(map(self._trimmed, hits)), key=self._size)
        return hits or [self._nearest_miss()]

    def best_so_far(self) -> tuple[Variant, Tally] | None:
        """For a search that was stopped. It plays nothing."""
        measured = [one for one in self._tallies if one in self._excess]
        best = min(filter(self._meets, measured), key=self._size, default=None) or next(
            iter(self._nearest(measured)), None
        )
        return None if best is None else (best, self._tallies[best])

    def obstacle(self) -> str | None:
        """What kept the variants that were too easy from being harder."""
        return obstacle_to_losing(tally for tally in self._tallies.values() if self._target.excess(tally) < 0)

    def _trimmed(self, hit: Variant) -> Variant:
        """With its HP changed, it may need fewer of the changes in number that were made first."""
        if hit.hp == self._start.hp:
            return hit
        base = hit._replace(counts=self._start.counts)
        if self._meets(base):
            return base
        moved = [kind for kind, many in enumerate(hit.counts) if many != base.counts[kind]]
        found = [hit, *filter(self._meets, self._follow(self._numbers(base, moved)))]
        return min(found, key=lambda one: self._size(one)[1])

    def _goes_on(self) -> bool:
        hits, turns = len(self._hits()), sum(tally.creature_turns for tally in self._tallies.values())
        return not hits or (hits < OPTIONS and turns < _PATIENCE * _TURNS_A_FIGHT * self._fights)

    def _toughen(self, base: Variant) -> None:
        """One kind alone if a mild change will do, or else all alike."""
        kinds = [index for index, kind in enumerate(self._kinds) if kind.can_toughen and base.counts[index]]
        if kinds:
            chief = max(kinds, key=lambda kind: base.counts[kind] * base.hp[kind])
            if not any(map(self._meets, self._follow(self._scales(base, [chief], _MILD_SCALE)))):
                self._follow(self._scales(base, kinds, MOST_SCALE))

    def _numbers(self, base: Variant, kinds: list[int]) -> list[Variant]:
        """One creature at a step towards the target, keeping the kinds in proportion."""
        step = -1 if self._measure(base) > 0 else 1
        line, counts, first = [base], list(base.counts), self._start.counts
        while step < 0 or sum(counts) < sum(first) + MOST_ADDED:
            free = [kind for kind in kinds if self._allows(kind, counts[kind] + step)]
            if not free or sum(counts) + step < 0:
                break
            counts[min(free, key=lambda kind: step * (counts[kind] + step / 2) / max(first[kind], 1))] += step
            line.append(base._replace(counts=tuple(counts)))
        return line

    def _allows(self, index: int, many: int) -> bool:
        kind = self._kinds[index]
        return kind.count - kind.spare <= many and (many <= kind.count or kind.can_grow)

    def _scales(self, base: Variant, kinds: list[int], most: float) -> list[Variant]:
        """One kind's HP change at a step, towards the target."""
        sign = -1 if self._measure(base) > 0 else 1
        steps = round(log(most) / log(_SCALE_STEP))
        line, hp = [base], list(base.hp)
        for step in range(1, steps + 1):
            for kind in kinds:
                hp[kind] = min(max(round(base.hp[kind] * most ** (sign * step / steps)), 1), max(MAX_HP, base.hp[kind]))
                line.append(base._replace(hp=tuple(hp)))
        return list(dict.fromkeys(line))

    def _follow(self, line: list[Variant]) -> list[Variant]:
        """A variant that meets the target, the two on either side of it, or the last one if all fall short."""
        is_hard = self._measure(line[0]) > 0
        short, past = 0, len(line)
        stride = 1 if line[0].hp == line[-1].hp else max(len(line) // 4, 1)
        while past - short > 1:
            at = min(short + stride, past - 1) if past == len(line) else (short + past) // 2
            excess = self._measure(line[at])
            if self._meets(line[at]):
                if not self._target.is_extreme:
                    return [line[at]]
                past = at
            elif excess == inf or (excess > 0) != is_hard:
                past = at
            else:
                short, stride = at, stride * 2
        return [one for one in line[short : past + 1] if self._measure(one) < inf]

    def _measure(self, variant: Variant) -> float:
        """Its excess, from no more fights than it takes to see that it misses."""
        if variant not in self._excess:
            target, tally, excess = self._target, Tally(), inf
            while tally.fights < self._fights and tally.creature_turns < _TURNS_A_FIGHT * self._fights:
                more = self._play(
                    variant, tally.fights, min(tally.fights or _FIRST_FIGHTS, self._fights - tally.fights)
                )
                if more is None:
                    break
                tally = self._tallies[variant] = tally.plus(more)
                excess = target.excess(tally)
                spread = max(target.share * (1 - target.share), target.tolerance)
                errors = _DOUBT + 8 / sqrt(tally.fights)
                if abs(excess) > target.tolerance + errors * sqrt(spread / tally.fights):
                    break
            self._excess[variant] = excess
        return self._excess[variant]

    def _meets(self, variant: Variant) -> bool:
        is_near = round(abs(self._measure(variant)), 9) <= self._target.tolerance
        return is_near and not self._target.is_in_doubt(self._tallies[variant])

    def _nearest(self, variants: list[Variant]) -> list[Variant]:
        return sorted(dict.fromkeys(variants), key=self._miss)

    def _miss(self, variant: Variant) -> float:
        return inf if self._measure(variant) == inf else self._target.miss(self._tallies[variant])

    def _hits(self) -> list[Variant]:
        """The best for each set of counts."""
        best: dict[tuple[int, ...], Variant] = {}
        for one in sorted(filter(self._meets, self._tallies), key=self._size):
            best.setdefault(one.counts, one)
        return list(best.values())

    def _nearest_miss(self) -> Variant:
        """The closest few are played in full, since a short run may have been lucky."""
        gaps = {}
        for one in sorted(self._tallies, key=lambda one: (self._miss(one), self._size(one)))[:OPTIONS]:
            tally = self._tallies[one]
            more = self._play(one, tally.fights, max(self._fights // 4 - tally.fights, 0))
            gaps[one] = self._target.miss(tally.plus(more or Tally()))
        return min(gaps, key=gaps.__getitem__)

    def _size(self, variant: Variant) -> tuple[float, int, float]:
        """Any change in HP is greater than any in number. The last of a kind counts twice."""
        moved = 0
        toughness = 0.0
        for kind, many, hp in zip(self._kinds, *variant, strict=True):
            toughness += many * abs(log(hp / kind.hp))
            moved += abs(many - kind.count) + bool(kind.count and not many)
        return toughness / max(sum(variant.counts), 1), moved, abs(self._excess[variant])
