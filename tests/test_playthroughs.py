"""Whole fights, told round by round, so that a change to a rule or a policy shows as a readable difference.

After a change that is meant, run this file as a script to renew them.
"""

from pathlib import Path

import pytest

from planner.difficulty.batches import MatchRunner, open_match
from planner.difficulty.report.rating_page import story
from planner.search.effort import Effort

FOLDER = Path(__file__).parent / "playthroughs"
FIGHTS = {"toll-bridge": "mastermind", "barrow-rite": "veteran", "goblin-warren": "book", "gull-rock": "mastermind"}


def playthrough(fight):
    told = story(MatchRunner(open_match(fight, "veteran", FIGHTS[fight], 1, Effort(rollouts=40))), 0)
    lines = [f"{fight}: veteran heroes against {FIGHTS[fight]} foes. {told.summary}"]
    for each in told.rounds:
        lines += ["", f"Round {each.number}", *(line.words for line in each.lines)]
    return "\n".join([*lines, "", told.aftermath, ""])


@pytest.mark.parametrize("fight", FIGHTS)
def test_a_seeded_fight_goes_as_recorded(fight):
    assert playthrough(fight) == (FOLDER / f"{fight}.txt").read_text("utf-8")


if __name__ == "__main__":
    for name in FIGHTS:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), "utf-8")
