"""The lines of a tactics card: whom the foes attack, what they spend, and when they run."""

from collections import Counter
from statistics import mean, median_low

from encounters.core.creature import AT_FOES, DOWN, GONE, SINGLE, WAITING
from encounters.core.scenario import FOES
from encounters.core.state import State
from encounters.core.text import Text
from planner.difficulty.tactics.habits import Habits
from planner.text.english import chance, count_of, listing, some_of

_MOST_TARGETS = 4
_MOST_ABILITIES = 5
_MOST_GROUPS = 3
_HOPELESS = 0.1
_ENOUGH = 20
"""The fewest fights from which a turning point is read."""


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
    lines = [
        f"{_when_they_break(habits.text, opening, group)} {_routs(habits, opening, group)}".strip() for group in groups
    ]
    names = [opening.scenario.groups[group].name for group in groups][_MOST_GROUPS:]
    rest = [f"No room here for {some_of(names, _MOST_GROUPS)}."] if names else []
    return [*lines[:_MOST_GROUPS], *rest, *_turning_point(habits, opening)]


def _when_they_break(text: Text, opening: State, group: int) -> str:
    name, rules = opening.scenario.groups[group].name, []
    if opening.broken[group]:
        return f"{name}: already in flight."
    if morale := text.morale_rule(opening, group):
        rules.append(morale)
    if below := opening.doctrines[group].withdraws_below:
        rules.append(f"withdraw, once hurt, if their chance to win is under {below:.0%}")
    return f"{name}: {'; '.join(rules) or 'no Morale to fail, and no doctrine that withdraws'}."


def _routs(habits: Habits, opening: State, group: int) -> str:
    routs, exits = habits.routs.get(group), habits.exits.get(group)
    if not routs:
        return "" if opening.broken[group] else "They never ran."
    when, down = median_low(one.round for one in routs), median_low(one.down for one in routs)
    words = f"They run in {chance(len(routs) / habits.fights)} of fights, about round {when}"
    words += f" with {down} down" if down else ""
    words += f"; on average {mean(one.got_away for one in routs):.1f} get out alive"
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
