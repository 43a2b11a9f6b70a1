"""What foes who play well are seen to do in a fight: whom they attack, what they spend, and when they run."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from statistics import mean, median_low
from typing import NamedTuple

from encounters.core import events
from encounters.core.creature import AT_FOES, DOWN, GONE, SINGLE, WAITING, Unit
from encounters.core.dice import SeededDice, mix
from encounters.core.orders import Order
from encounters.core.scenario import FOES, HEROES, NOBODY
from encounters.core.state import State
from encounters.core.text import Text
from planner.arguments import make_policy
from planner.difficulty.batches import Arena, Match
from planner.difficulty.tally import dead_heroes
from planner.text.orders import chance, count_of, listing, some_of, struck
from policies.policy import Policy, play

# The fights that a tactics card is drawn from: the rating's heroes against foes who play well.

FOES_POLICY = "veteran"
LAST = 1 << 20


class Trials:
    """The mastermind is too slow to play thousands of fights, so the veteran stands in for it."""

    def __init__(self, match: Match) -> None:
        self.match = replace(match, heroes=FOES_POLICY if match.heroes == "mastermind" else match.heroes)
        arena = Arena(replace(self.match, foes=FOES_POLICY))
        self.rules, self.opening = arena.rules, arena.opening()
        self.heroes, self.foes = self.policy(self.match.heroes, HEROES), self.policy(FOES_POLICY, FOES)
        self.turns = 0
        """How many turns creatures have taken so far: the measure of work done."""
        self._dice = SeededDice(match.seed)
        self._state = self.opening.copy()
        self._state.dice = self._dice

    def policy(self, name: str, side: int) -> Policy:
        return make_policy(name, self.rules, mix(self.match.seed, side), self.match.effort)

    def resume(self, number: int, position: State) -> State:
        """A position on the dice of the fight of that number. The State is reused by the next call."""
        self._dice.use_stream(number)
        self._state.sink = None
        self._state.load(position)
        return self._state

    def begin(self, number: int) -> State:
        state = self.resume(number, self.opening)
        if self.match.state is None:
            self.rules.begin(state)
        return state

    def play(self, number: int, state: State, foes: Policy, last_round: int = LAST) -> None:
        self.heroes.start(number)
        foes.start(number)
        self.turns += int(play(self.rules, state, self.heroes, foes, last_round)) + 1

    def someone_died(self, state: State) -> bool:
        return bool(dead_heroes(self.opening, state))


# What foes who play well are seen to do in a fight: whom they attack, what they spend, and when they run.

_MOST_TARGETS = 4
_MOST_ABILITIES = 5
_MOST_GROUPS = 3
_HOPELESS = 0.1
_ENOUGH = 20
"""The fewest fights from which a turning point is read."""


class Use(NamedTuple):
    round: int
    caught: int
    target: int
    target_hp: int


class Flight(NamedTuple):
    round: int
    down: int
    got_away: int


@dataclass
class Habits:
    text: Text
    """The game's, for what it limits and when a group breaks."""
    fights: int = 0
    rounds: list[int] = field(default_factory=list)
    aimed: Counter[tuple[str, int]] = field(default_factory=Counter)
    """Attacks, by kind of foe and hero..."""
    chances: Counter[int] = field(default_factory=Counter)
    """...and, by hero, all that were made while it stood."""
    dealt: Counter[int] = field(default_factory=Counter)
    fell: Counter[int] = field(default_factory=Counter)
    """These two are by unit."""
    uses: defaultdict[tuple[str, str], dict[int, Use]] = field(default_factory=lambda: defaultdict(dict))
    """By kind of foe and action, its first use in each fight."""
    flights: defaultdict[int, list[Flight]] = field(default_factory=lambda: defaultdict(list))
    exits: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """These two are by group."""
    losses: Counter[tuple[int, bool]] = field(default_factory=Counter)
    """Fights, by how many foes fell and whether the foes won."""


class _Watched(Policy):
    """The foes' own policy, with each order noted."""

    def __init__(self, trials: Trials, habits: Habits) -> None:
        super().__init__(trials.rules, 0)
        self.spends_resources = trials.foes.spends_resources
        self._foes, self._habits = trials.foes, habits

    def start(self, stream: int) -> None:
        self._foes.start(stream)

    def next_order(self, state: State, first: Unit) -> Order:
        order, habits = self._foes.next_order(state, first), self._habits
        unit, action = state.units[order.unit], order.action
        if order.leaves:
            habits.exits[unit.group][order.end] += 1
        if action is None or order.target == NOBODY:
            return order
        if action.aimed_at == AT_FOES:
            habits.aimed[unit.creature.name, order.target] += 1
            habits.chances.update(hero.index for hero in list(state.side(HEROES)) if not hero.out)
        uses = habits.uses[unit.creature.name, action.name]
        if habits.text.is_limited(unit.creature, action) and habits.fights not in uses:
            caught = sum(one.side == HEROES for one in struck(self.rules, state, order))
            uses[habits.fights] = Use(state.round, caught, order.target, state.units[order.target].hp)
        return order


def watch(trials: Trials, most_fights: int, most_turns: int) -> Habits:
    habits, until = Habits(trials.rules.text), trials.turns + most_turns
    foes = _Watched(trials, habits)
    while habits.fights < most_fights and trials.turns < until:
        state = trials.begin(habits.fights)
        first_round = state.round
        happened: list[events.Event] = []
        state.sink = happened
        trials.play(habits.fights, state, foes)
        _note(habits, state, first_round, happened)
    return habits


def _note(habits: Habits, end: State, now: int, happened: list[events.Event]) -> None:
    down: Counter[int] = Counter()
    fled: dict[int, tuple[int, int]] = {}
    for event in happened:
        if isinstance(event, events.Hurt):
            if end.units[event.unit].side != end.units[event.source].side:
                habits.dealt[event.source] += event.amount
        elif isinstance(event, events.RoundBegan):
            now = event.round
        elif isinstance(event, events.Fell):
            down[end.units[event.unit].group] += 1
            habits.fell[event.unit] += 1
        elif isinstance(event, events.Withdrew) or (isinstance(event, events.MoraleChecked) and event.broke):
            fled.setdefault(event.group, (now, down[event.group]))
    foes = list(end.side(FOES))
    for group, (when, fallen) in fled.items():
        gone = sum(unit.group == group and unit.out == GONE for unit in foes)
        habits.flights[group].append(Flight(when, fallen, gone))
    habits.losses[sum(unit.out == DOWN for unit in foes), end.result == FOES] += 1
    habits.rounds.append(end.round)
    habits.fights += 1


def target_priorities(habits: Habits, opening: State) -> list[str]:
    """Heroes, by their share of the attacks made while they stand."""
    drawn: Counter[int] = Counter()
    favourites: dict[str, int] = {}
    for (kind, hero), count in habits.aimed.most_common():
        drawn[hero] += count
        favourites.setdefault(kind, hero)
    shares = {hero: count / habits.chances[hero] for hero, count in drawn.items() if habits.chances[hero]}
    lines = []
    for hero in sorted(shares, key=lambda hero: -shares[hero])[:_MOST_TARGETS]:
        unit, kinds = opening.units[hero], [kind for kind, favourite in favourites.items() if favourite == hero]
        facts = f"{unit.hp} HP, deals {habits.dealt[hero] / habits.fights:.0f} a fight"
        choice = f" First choice of {listing(kinds[:3])}." if kinds and len(favourites) > 1 else ""
        name = opening.scenario.members[hero].name
        lines.append(f"{name} ({facts}) draws {chance(shares[hero])} of attacks.{choice}")
    return lines


def spending(habits: Habits, opening: State) -> list[str]:
    """A line for each limited ability, the most used first."""
    foes = [unit for unit in list(opening.side(FOES)) if unit.out not in (DOWN, GONE)]
    kinds = {unit.creature.name: unit.creature for unit in foes}
    limited = {
        (kind, action.name): action
        for kind, creature in kinds.items()
        for action in list(creature.options)
        if habits.text.is_limited(creature, action)
    }
    used = sorted((key for key in limited if habits.uses.get(key)), key=lambda key: -len(habits.uses[key]))
    lines = []
    for kind, name in used[:_MOST_ABILITIES]:
        action, uses = limited[kind, name], list(habits.uses[kind, name].values())
        if action.heals:
            how = f", on one with about {median_low(use.target_hp for use in uses)} HP left"
        elif action.aimed_at != AT_FOES:
            how = ""
        elif action.shape != SINGLE:
            caught = median_low(use.caught for use in uses)
            how = f", catching {count_of(caught, 'hero', 'heroes')}"
        else:
            target = Counter(use.target for use in uses).most_common(1)[0][0]
            how = f", most often at {opening.scenario.members[target].name}"
        when, share = median_low(use.round for use in uses), chance(len(uses) / habits.fights)
        lines.append(f"{kind}, {name}: first in round {when}{how}. Used in {share} of fights.")
    rest = [f"{kind}'s {name}" for kind, name in limited if (kind, name) not in used[:_MOST_ABILITIES]]
    if rest:
        label = "Used less" if len(used) > _MOST_ABILITIES else "Never used"
        lines.append(f"{label}: {some_of(rest, _MOST_ABILITIES)}.")
    limits = {kind: habits.text.uses_at_full_dice(creature) for kind, creature in kinds.items()}
    casters = [f"{kind} has {count}" for kind, count in limits.items() if count]
    if casters:
        lines.append(f"Effects at full dice: {some_of(casters, _MOST_ABILITIES)}. Each one more loses a die.")
    return lines


def fleeing(habits: Habits, opening: State) -> list[str]:
    groups = dict.fromkeys(unit.group for unit in list(opening.side(FOES)) if unit.out not in (DOWN, GONE))
    lines = [f"{_nerve(habits.text, opening, group)} {_flights(habits, opening, group)}".strip() for group in groups]
    names = [opening.scenario.groups[group].name for group in groups][_MOST_GROUPS:]
    rest = [f"No room here for {some_of(names, _MOST_GROUPS)}."] if names else []
    return [*lines[:_MOST_GROUPS], *rest, *_turning_point(habits, opening)]


def _nerve(text: Text, opening: State, group: int) -> str:
    name, rules = opening.scenario.groups[group].name, []
    if opening.broken[group]:
        return f"{name}: already in flight."
    if morale := text.morale_rule(opening, group):
        rules.append(morale)
    if below := opening.doctrines[group].withdraws_below:
        rules.append(f"withdraw, once hurt, if their chance to win is under {below:.0%}")
    return f"{name}: {'; '.join(rules) or 'no Morale to fail, and no doctrine that withdraws'}."


def _flights(habits: Habits, opening: State, group: int) -> str:
    flights, exits = habits.flights.get(group), habits.exits.get(group)
    if not flights:
        return "" if opening.broken[group] else "They never ran."
    when, down = median_low(one.round for one in flights), median_low(one.down for one in flights)
    words = f"They run in {chance(len(flights) / habits.fights)} of fights, about round {when}"
    words += f" with {down} down" if down else ""
    words += f"; on average {mean(one.got_away for one in flights):.1f} get out alive"
    if exits and not opening.board.shares_places:
        words += f", most often by {opening.board.name(exits.most_common(1)[0][0])}"
    return f"{words}."


def _turning_point(habits: Habits, opening: State) -> list[str]:
    """The fewest losses after which the foes seldom win."""
    foes = list(opening.side(FOES))
    already = sum(unit.out == DOWN for unit in foes)
    for fallen in range(already, sum(unit.out != WAITING for unit in foes)):
        won = sum(count for (down, has_won), count in habits.losses.items() if down >= fallen and has_won)
        fights = sum(count for (down, _), count in habits.losses.items() if down >= fallen)
        if fights >= _ENOUGH and won < _HOPELESS * fights:
            when = (
                "They are outmatched from the start" if fallen == already else f"With {fallen} down, it is all but lost"
            )
            return [f"{when}: the foes went on to win {won:,} of {fights:,} such fights."]
    return []
