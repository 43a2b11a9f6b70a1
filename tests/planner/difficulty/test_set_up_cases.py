"""Faults in setting a fight up that other simulators have had, and the book's claims that are exact or robust."""

import json
from dataclasses import replace

import pytest
import vagabond_fights
from andrus_fights import SWORD

from planner.difficulty.rating import rate
from planner.difficulty.runs.results import run
from planner.difficulty.simulation import simulate

STATS = dict.fromkeys(("might", "dexterity", "awareness", "reason", "presence", "luck"), 5)
OPTIONS = {"seed": 1, "workers": 1}


def hero(level=1, **keys):
    return {"stats": STATS, "level": level, "trained": ["melee"], "weapons": ["club"], **keys}


def foe(damage, **keys):
    return {"actions": [{"name": "Hit", "attack": "melee", "damage": damage}], **keys}


def fighter(body=1, speed=1, **keys):
    return {"body": body, "speed": speed, "wit": 1, "actions": [SWORD], **keys}


@pytest.fixture
def fight(tmp_path):
    def write(ruleset, creatures, heroes, foes):
        groups = [{"side": "heroes", "members": heroes}, {"side": "foes", "doctrine": "ruthless", "members": foes}]
        path = tmp_path / f"{len(list(tmp_path.glob('*.json')))}.json"
        path.write_text(json.dumps({"name": "Case", "ruleset": ruleset, "creatures": creatures, "groups": groups}))
        return path

    return write


def leading(path, fights):
    """The first verdict of `rate`, without the other pairings."""
    seen = []

    def stop(rating):
        seen.append(rating)
        raise KeyboardInterrupt

    rate(path, fights=fights, first_verdict=stop, **OPTIONS)
    return seen[0]


# One die gives at most 2 successes, and Speed 3 in heavy armor is Defense 3.
UNWINNABLE = {
    "vagabond": {"A": hero(armor="light"), "B": foe("1", hp=9, immune=["physical"])},
    "andrus": {"A": fighter(speed=3, armor="heavy"), "B": fighter(speed=3, armor="heavy")},
}


@pytest.mark.parametrize("ruleset", UNWINNABLE)
def test_a_fight_that_nobody_can_win_is_a_stalemate(fight, ruleset):
    path = fight(ruleset, UNWINNABLE[ruleset], [{"is": "A"}], [{"is": "B"}])
    result = simulate(path, fights=5, **OPTIONS)
    assert (result.heroes_win, result.foes_win, result.draw, result.rounds) == (0, 0, 1, 1)
    rating = leading(path, 5)
    assert [(ending.winner, ending.share) for ending in rating.endings] == [("nobody", 1)]
    assert rating.verdict == "unknown"
    assert "100% of fights are draws (stalemates" in rating.cause
    assert run([path, path], runs=2, **OPTIONS).fights[1].reached.value == 0


# Threat Level: (2 x 1 Armor + 5 HP / 10) / 4 + 3.5 / 6 = 1.2.
CROWDS = {
    "vagabond": ({"A": hero(4), "B": foe("d6", hp=5, armor=1, morale=7)}, 6.0),
    "andrus": ({"A": fighter(5, talents={"strike": 3}, health=6), "B": fighter(2, health=2)}, 20),
}


@pytest.mark.parametrize("ruleset", CROWDS)
def test_a_count_of_five_is_five_lines_in_every_view(fight, ruleset):
    creatures, total = CROWDS[ruleset]
    paths = [fight(ruleset, creatures, [{"is": "A"}], foes) for foes in ([{"is": "B", "count": 5}], [{"is": "B"}] * 5)]
    for view in (lambda path: simulate(path, fights=8, **OPTIONS), lambda path: leading(path, 8)):
        counted, listed = (replace(view(path), seconds=0) for path in paths)
        assert counted == listed
        assert counted.budget.foes == pytest.approx(total)


def party_ratings(fight, ruleset, creatures, foes):
    """For five weak heroes, four strong ones and a weak one, and five strong ones."""
    parties = (["Weak"] * 5, ["Strong"] * 4 + ["Weak"], ["Strong"] * 5)
    return [leading(fight(ruleset, creatures, [{"is": name} for name in names], foes), 12) for names in parties]


def test_a_party_of_mixed_levels_rates_between_its_extremes(fight):
    """The burst kills at Level 3, with 15 HP, and not at Level 5, with 25."""
    burst = {"when": "fight-start", "to": "enemy", "range": "any", "do": "damage 20"}
    creatures = {"Weak": hero(3), "Strong": hero(5), "B": foe("d4", hp=4, threat_level=6, traits=[burst])}
    ratings = party_ratings(fight, "vagabond", creatures, [{"is": "B"}])
    assert [rating.budget.share for rating in ratings] == pytest.approx([6 / 15, 6 / 23, 6 / 25])
    assert [round(rating.results[0].hero_deaths) for rating in ratings] == [5, 1, 0]


def test_a_party_of_mixed_dice_rates_between_its_extremes(fight):
    creatures = {
        "Weak": fighter(health=1),
        "Strong": fighter(4, 3, talents={"strike": 2}, health=25),
        "B": fighter(5, 3, talents={"strike": 4}, health=14),
    }
    ratings = party_ratings(fight, "andrus", creatures, [{"is": "B"}])
    assert [rating.budget.share for rating in ratings] == pytest.approx([9 / 15, 9 / 35, 9 / 40])
    weak, mixed, strong = (rating.results[0].hero_deaths for rating in ratings)
    assert weak > mixed > strong


def test_morale_shortens_a_fight(fight):
    results = [
        simulate(
            fight(
                "vagabond",
                {"A": hero(10), "B": foe("1", hp=2, morale=morale)},
                [{"is": "A"}],
                [{"is": "B", "count": 4}],
            ),
            fights=15,
            **OPTIONS,
        )
        for morale in (6, None)
    ]
    assert results[0].intervals["rounds"][1] < results[1].intervals["rounds"][0]


@pytest.mark.parametrize(("dice", "share"), [("d4", 1 / 10), ("d6", 6 / 21), ("d10", 28 / 55)])
def test_armor_three_leaves_far_less_than_half_of_a_d4_or_a_d6(dice, share):
    """The faces of a d6 add up to 21, and with 3 off each to 6."""
    heavy, bare = (
        vagabond_fights.Table(
            ann=vagabond_fights.hero(armor=armor), imp=vagabond_fights.foe(action={"damage": dice})
        ).mean("imp", "ann")
        for armor in ("heavy", "none")
    )
    assert heavy / bare == pytest.approx(share)
