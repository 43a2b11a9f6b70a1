import json
import sys

import pytest
from running import python, sample

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

# Each runs in a process of its own, since the test runner has threads, and so does not fork.
WORKERS = """
import os
from planner.workers import ForkedWorkers

def work(worker, task):
    if worker == task:
        os._exit(1)
    return worker, task, os.getpid()

with ForkedWorkers(2, work) as workers:
    for task in (0, 1, 0):
        workers.start(task)
        print([one[:2] for one in workers.results() if one[2] != os.getpid()])
"""
PLAN = """
import json, sys
import foemind
from planner.workers import ForkedWorkers

results, answers = ForkedWorkers.results, []
ForkedWorkers.results = lambda workers: answers.append(results(workers)) or answers[-1]
plan = foemind.plan(sys.argv[1], think=1.5, seed=1, workers=2)
print(json.dumps([plan.search.rollouts, len(plan.orders), answers]))
"""


def test_every_worker_answers_and_one_that_dies_is_done_without():
    assert python("-c", WORKERS).splitlines() == ["[(1, 0), (2, 0)]", "[(2, 1)]", "[(2, 0)]"]


def test_a_timed_plan_counts_the_rollouts_of_its_other_worker():
    rollouts, orders, answers = json.loads(python("-c", PLAN, sample("lane")))
    *stages, (outlook,) = answers
    theirs = sum(tries for stage in stages for scores in stage for _, tries in scores) + sum(map(len, outlook))
    assert (orders, 0 < theirs < rollouts) == (1, True)
