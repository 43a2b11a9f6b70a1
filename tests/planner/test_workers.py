"""The workers that share a timed search's rollouts."""

import os
import signal
import subprocess
import sys
import time
from itertools import islice

import psutil
import pytest
from running import environment, python, sample

import foemind
from encounters.core.dice import SeededDice
from encounters.core.scenario import FOES
from encounters.files.load import open_fight, read_document
from planner.rollout_workers import on_every_core
from planner.search.drafts import Drafter
from planner.search.effort import Effort, SearchBudget
from planner.search.mastermind import Mastermind
from planner.search.pickling import PlanPickler
from planner.search.sharing import Scores, SharedRollouts
from planner.workers import ROLLOUT_WORKERS
from policies.perception import as_known
from policies.policy import Formation, Plan, play
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings, Style

WAITING = """
import time
from planner.workers import ROLLOUT_WORKERS

try:
    with ROLLOUT_WORKERS.borrow(2):
        print(flush=True)
        time.sleep(60)
except KeyboardInterrupt:
    pass
"""


def under_way(name, rounds=1):
    """At the foes' turn, after some rounds."""
    encounter, rules = read_document(open_fight(name))
    state = rules.new_state()
    state.dice = SeededDice(3)
    rules.begin(state)
    if rounds:
        play(rules, state, Veteran(rules, 1), Veteran(rules, 2), rounds)
    while rules.to_act(state)[0].side != FOES:
        rules.apply(state, Veteran(rules, 1).next_order(state, state.next_ready()))
        while state.next_ready() is None:
            rules.advance(state)
    return encounter, rules, as_known(rules, state)


def when_ready(shared):
    while shared.processes(SearchBudget(Effort())) < 2:
        assert workers(), "the worker has died"
        time.sleep(0.02)


def workers():
    running = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in running if "planner.rollout_workers" in child.cmdline()]


def scores(shared, state, plans, seconds):
    budget = SearchBudget(Effort(seconds=60))
    parts = shared.play(Scores(FOES, plans, budget, seconds / 60, 0, [frozenset()] * len(plans)), state)
    assert budget.rollouts == sum(len(own) for part in parts for own in part)
    return parts


@pytest.mark.parametrize("name", ["toll-bridge", "gate-scar"])
def test_a_worker_plays_other_dice_and_scores_them_as_this_process_would(name, monkeypatch):
    monkeypatch.setattr("planner.rollout_workers._GRACE_SECONDS", 60)
    encounter, rules, state = under_way(name)
    drafter = Drafter(Veteran(rules, 1), state, SearchBudget(Effort(rollouts=1)), SearchSettings())
    plans = [drafter.natural.plan, *(draft.plan for draft in islice(drafter.rivals(), 1))]
    shared = SharedRollouts(rules, 5, SearchSettings(horizon=1))
    with on_every_core(encounter, rules, 2):
        for seconds in (0.2, 0.5, 2, 8):  # On a busy machine a worker may get no turn in time.
            when_ready(shared)
            if len(parts := scores(shared, state, plans, seconds)) == 2 and all(parts[1]):
                break
    for plan, ours, theirs in zip(plans, *parts, strict=True):
        assert theirs
        assert not ours.keys() & theirs.keys()
        for stream in islice(theirs, 4):
            assert theirs[stream] == shared.own.score(state, FOES, plan, stream)


def test_a_plan_reaches_another_build_of_its_fight_whole():
    encounter, rules, state = under_way("toll-bridge", rounds=0)
    orders = Veteran(rules, 1).plan(state).orders
    orders[0].covers, orders[0].action = True, state.units[orders[0].unit].creature.options[-1]
    formation = Formation("line", 1, [4, 5])
    formation.front, formation.waits = formation.posts, True
    other = encounter.build()
    sent = Plan(orders, Style(caution=0.9), formation, frozenset({2}))
    plan = PlanPickler(other).loads(PlanPickler(rules).dumps(sent))
    assert [order.key() for order in plan.orders] == [order.key() for order in orders]
    assert plan.orders[0].covers
    assert plan.orders[0].action is other.scenario.members[orders[0].unit].creature.options[-1]
    assert (plan.style, plan.deliberate) == (sent.style, {2})
    assert (list(plan.formation.posts), list(plan.formation.front), plan.formation.waits) == ([4, 5], [4, 5], True)


def test_a_search_limited_by_rollouts_is_the_same_with_workers_at_hand():
    encounter, rules, state = under_way(sample("lane"), rounds=0)
    alone = Mastermind(rules, 1, Effort(rollouts=250)).search(state, 1)
    with on_every_core(encounter, rules, 2):
        when_ready(SharedRollouts(rules, 1, SearchSettings()))
        helped = Mastermind(rules, 1, Effort(rollouts=250)).search(state, 1)
    assert alone.win_rates
    assert (helped.rollouts, helped.win_rates) == (alone.rollouts, alone.win_rates)


@pytest.mark.parametrize("mishap", ["suspend", "kill"])
def test_a_worker_that_stalls_or_dies_is_done_without(mishap):
    encounter, rules, state = under_way(sample("lane"), rounds=0)
    shared = SharedRollouts(rules, 1, SearchSettings())
    with on_every_core(encounter, rules, 2):
        when_ready(shared)
        for worker in workers():
            getattr(worker, mishap)()
        ((ours,),) = scores(shared, state, [Veteran(rules, 1).plan(state)], 0.1)
        assert ours
        assert shared.processes(SearchBudget(Effort())) == 1
    if mishap == "suspend":
        ROLLOUT_WORKERS.stop()


def test_a_timed_plan_starts_its_workers_and_others_start_none():
    ROLLOUT_WORKERS.stop()
    foemind.plan(sample("lane"), rollouts=5, workers=2)
    foemind.plan(sample("lane"), policy="veteran", workers=2)
    assert not workers()
    assert foemind.plan(sample("lane"), think=0.05, workers=2).orders
    assert workers()


def test_a_worker_loads_neither_the_solver_nor_the_web_stack():
    loaded = python("-c", "import sys, planner.rollout_workers; print(*sys.modules)").split()
    assert not {"ortools", "pandas", "numpy", "fastapi"} & set(loaded)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_worker_ends_with_its_parent_and_says_nothing(ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-P", "-c", WAITING], env=environment(), process_group=0, **pipes) as parent:
        parent.stdout.readline()
        (worker,) = psutil.Process(parent.pid).children()
        os.killpg(parent.pid, getattr(signal, ending))
        assert parent.communicate() == (b"", b"")
    for _ in range(600):
        if not is_running(worker):
            break
        time.sleep(0.05)
    assert not is_running(worker)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
