"""A Round is one Turn for each Group."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.cueing import review
from encounters.core.dice import CHANCE
from encounters.core.events import Triggered
from encounters.core.rolls import total
from encounters.core.scenario import HEROES, NOBODY
from encounters.core.unit import GONE
from encounters.vagabond.clocks import end_turn_clocks, roll_countdown, run_own_clocks, shrunk, start_group_clocks
from encounters.vagabond.fight import FREE_ORDER, INITIATIVE, Being, Fight
from encounters.vagabond.footing import after_affliction
from encounters.vagabond.harm import leave, tire
from encounters.vagabond.rolling import passes_check
from encounters.vagabond.statuses import refresh
from encounters.vagabond.terms import (
    ALERT,
    ALWAYS,
    FIGHT_START,
    INCAPACITATED,
    SUFFOCATING,
    TURN_END,
    TURN_START,
    WATCHFUL,
)
from encounters.vagabond.triggers import announce

_MINUTE: Final = 6


def order_of_play(fight: Fight) -> vec[i64]:
    """Heroes go first, unless the Scenario opens with another Group's Turn."""
    scenario = fight.scenario
    order = [group for side in (0, 1) for group, entry in enumerate(scenario.groups) if entry.side == side]
    start = 0 if scenario.first == NOBODY else order.index(scenario.members[scenario.first].group)
    return vec[i64](order[start:] + order[:start])


def start_fight(fight: Fight) -> None:
    fight.begin_round()
    for being in fight.beings:
        if not being.out:
            announce(fight, being, FIGHT_START)
    start_turn(fight)


def give_turn(being: Being) -> None:
    being.actions = 1 + being.banked
    being.banked = being.taken = being.moved = being.spent = being.swings = being.hits = 0
    being.ready = not being.out and not being.has(INCAPACITATED)


def start_turn(fight: Fight) -> None:
    if fight.is_scripted:
        review(fight)
    group = fight.order[fight.turn]
    if _has_marks(fight):
        start_group_clocks(fight, group)
    for being in fight.beings:
        if being.group == group and not being.out:
            give_turn(being)
            if being.triggers or being.conditions or fight.watched or len(being.marks) or len(being.counters):
                _upkeep(fight, being)
            if fight.round == 1 and fight.settings.surprised and _is_surprised(fight, being):
                being.actions = 0
            being.ready = being.actions > 0 and not being.out and not being.has(INCAPACITATED)
    if fight.settings.hero_order != FREE_ORDER:
        call_next(fight, group)


def _has_marks(fight: Fight) -> bool:
    for being in fight.beings:
        if len(being.marks):
            return True
    return len(fight.patches) > 0


def _upkeep(fight: Fight, being: Being) -> None:
    """In this order: its Countdowns and Saves to recover, then traits and auras, then lack of air, then Recharge."""
    if being.triggers & ALWAYS:
        refresh(fight, being)
    run_own_clocks(fight, being)
    if not being.out:
        announce(fight, being, TURN_START)
    being.breathless = (being.breathless + 1) * i64(being.has(SUFFOCATING))
    if being.breathless > _MINUTE and not being.out:
        might = being.sheet.might or being.sheet.level
        if fight.dice.roll(total(1, 8), being, CHANCE) >= might:
            tire(fight, being, 1, being)
    for act in being.sheet.recharging:
        die = being.counters[act.slot]
        if die and not being.out and not being.winding:
            being.counters[act.slot] = shrunk(die, roll_countdown(fight, being, die))
    if being.has(INCAPACITATED):
        after_affliction(fight, being)


def _is_surprised(fight: Fight, being: Being) -> bool:
    """A Hero who fails a Detect Check loses the first Turn."""
    if being.side != HEROES or not being.sheet.rolls_dice or being.knacks & ALERT:
        return False
    is_surprised = not passes_check(fight, being, being.sheet.detect, i64(being.knacks & WATCHFUL != 0))
    if is_surprised and fight.sink is not None:
        fight.sink.append(Triggered(being.index, "Surprised"))
    return is_surprised


def call_next(fight: Fight, group: i64) -> None:
    """Under Rotation or Initiative one Hero acts at a time: as listed, or from the lowest Reflex Difficulty."""
    if fight.scenario.groups[group].side != HEROES:
        return
    first: Being | None = None
    for being in fight.beings:
        if being.group == group:
            being.ready = False
            if being.actions > 0 and not being.out and not being.has(INCAPACITATED):
                if first is None or (
                    fight.settings.hero_order == INITIATIVE and being.sheet.reflex < first.sheet.reflex
                ):
                    first = being
    if first is not None:
        first.ready = True


def end_turn(fight: Fight) -> None:
    """A broken Group has spent its Turn running, and is gone unless someone gives chase. The idle give up."""
    group = fight.order[fight.turn]
    for being in fight.beings:
        if being.group == group and not being.out:
            being.ready = False
            being.actions = 0
            announce(fight, being, TURN_END)
            if fight.broken[group] and not being.out and not (fight.settings.chase and (being.moved or being.taken)):
                if fight.settings.chase:
                    fight.tell_surrender(being)
                leave(fight, being, GONE)
    if _has_marks(fight):
        end_turn_clocks(fight)
