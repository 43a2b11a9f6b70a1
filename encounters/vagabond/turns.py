"""A Round is one Turn for each Group."""

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.scenario import NOBODY
from encounters.core.unit import GONE
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.statuses import run_clocks, tick
from encounters.vagabond.terms import INCAPACITATED, TURN_START
from encounters.vagabond.traits import Occasion
from encounters.vagabond.triggers import fire


def order_of_play(fight: Fight) -> vec[i64]:
    """Heroes go first, unless the Scenario opens with another Group's Turn."""
    scenario = fight.scenario
    order = [group for side in (0, 1) for group, entry in enumerate(scenario.groups) if entry.side == side]
    start = 0 if scenario.first == NOBODY else order.index(scenario.members[scenario.first].group)
    return vec[i64](order[start:] + order[:start])


def give_turn(being: Being) -> None:
    being.actions = 1
    being.moved = being.spent = 0
    being.ready = not being.out and not being.has(INCAPACITATED)


def start_turn(fight: Fight) -> None:
    group = fight.order[fight.turn]
    for being in fight.beings:
        if being.group == group and being.triggers & TURN_START and not being.out:
            fire(fight, being, TURN_START, being, Occasion(being, being, None))
        if len(being.marks) and not being.out:
            run_clocks(fight, being, group)
    for being in fight.beings:
        if being.group == group and not being.out:
            for act in being.sheet.recharging:
                if being.counters[act.slot]:
                    being.counters[act.slot] = tick(fight, being, being.counters[act.slot])
            give_turn(being)


def end_turn(fight: Fight, has_run: bool) -> None:
    """A broken Group that has spent its Turn running is gone, unless someone gives chase."""
    group = fight.order[fight.turn]
    for being in fight.beings:
        if being.group == group and not being.out:
            being.ready = False
            if has_run and not fight.settings.chase:
                fight.remove(being, GONE)
