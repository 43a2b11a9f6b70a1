import json
import re

import pytest
from encounter_text import yard

from encounters.files.load import parse_encounter
from planner.difficulty.batches import DEFAULT_EFFORT, Match
from planner.difficulty.tactics import adjustments as adjusting
from planner.difficulty.tactics.card import tactics_card
from planner.difficulty.tactics.habits import CardSimulator, watch
from planner.text.tactics import fleeing, spending, target_priorities

STATS = dict.fromkeys(("might", "dexterity", "awareness", "reason", "presence", "luck"), 5)
HERO = {"stats": STATS, "level": 1, "hp": 12, "trained": ["melee"], "weapons": ["mace"]}
HIT = {"name": "Hit", "attack": "melee", "damage": "d6"}
PLENTY = 10**6


def brawl(heroes=None, count=2, **thug):
    heroes = heroes or {"Ash": HERO}
    keys = {
        "ruleset": "vagabond",
        "creatures": {**heroes, "Thug": {"hp": 6, "actions": [HIT], **thug}},
        "groups": [
            {"name": "Party", "side": "heroes", "members": [{"is": name, "at": "the well"} for name in heroes]},
            {"name": "Gang", "side": "foes", "members": [{"is": "Thug", "count": count, "at": "the well"}]},
        ],
        "turn": "Gang",
    }
    return Match(parse_encounter(json.dumps(keys)), "book", "book", 1, DEFAULT_EFFORT)


def watched(match, fights=8):
    sim = CardSimulator(match)
    return watch(sim, fights, PLENTY), sim.opening


def test_the_hero_who_is_easiest_to_drop_is_the_first_target():
    match = brawl({"Ash": {**HERO, "hp": 60, "armor": "heavy"}, "Reed": {**HERO, "hp": 3}})
    assert target_priorities(*watched(match))[0].startswith("Reed (3 HP")


def test_a_lone_hero_draws_every_attack():
    assert "draws 100% of attacks" in target_priorities(*watched(brawl()))[0]


def test_a_strong_limited_attack_is_spent_at_once_and_a_feeble_one_never():
    bomb, poke = ({**HIT, "name": n, "damage": d, "recharge": "1/Day"} for n, d in (("Bomb", "3d6"), ("Poke", "1")))
    assert spending(*watched(brawl(count=1, actions=[HIT, bomb, poke]))) == [
        "Thug, Bomb: first in round 1, most often at Ash. Used in 100% of fights.",
        "Never used: Thug's Poke.",
    ]


def test_an_andrus_caster_is_told_how_many_effects_leave_it_clear():
    caster = "talents: {fire: 3}, actions: [{name: Bolt, attack: cast, pool: wit+fire}]}"
    text = yard("traits: [flight]}", f"traits: [flight], tradition: Elemental Fire, {caster}")
    lines = spending(*watched(Match(parse_encounter(text), "book", "book", 1, DEFAULT_EFFORT), 1))
    assert lines[0].startswith("Kite, Bolt: first in round 1")
    assert "Kite has 3" in lines[1]


def test_morale_is_quoted_with_how_often_it_failed():
    party = {"Ash": {**HERO, "hp": 200}}
    timid, fearless = (fleeing(*watched(brawl(party, morale=morale)))[0] for morale in (2, 12))
    assert "2d6 over 2," in timid
    assert int(re.search(r"run in (\d+)% of fights", timid)[1]) > 70  # 35 rolls in 36 are over 2.
    assert fearless.endswith("They never ran.")


def test_foes_who_cannot_win_are_outmatched_from_the_start():
    lines = fleeing(*watched(brawl({"Ash": {**HERO, "hp": 500}}, count=1, hp=1), 20))
    assert lines[-1] == "They are outmatched from the start: the foes went on to win 0 of 20 such fights."


def test_a_change_is_compared_on_the_same_dice():
    sim = CardSimulator(brawl(count=1, hp=12))
    idle = adjusting.MidFightChange("", lambda state: None, sim.foes)
    rout = adjusting.MidFightChange("", lambda state: sim.rules.gm_edits.send_off(state, state.units[1]), sim.foes)
    rows = adjusting.compare(sim, [idle, rout], 2, range(25), PLENTY)
    assert {row[0].heroes_win for row in rows} == {True, False}
    assert all(plain == same and routed.heroes_win for plain, same, routed in rows)


@pytest.mark.parametrize(
    ("words", "left"),
    [("quits", [0, 3, 0]), ("halve", [0, 2, 3]), ("full HP", [0, 6, 6]), ("a fresh one replaces one", [6, 3, 5])],
)
def test_each_change_does_what_it_says(words, left):
    sim = CardSimulator(brawl(count=3))
    habits = watch(sim, 1, PLENTY)
    state = sim.begin(0)
    for unit, hp in zip(list(state.units)[1:], (0, 3, 5), strict=True):
        sim.rules.gm_edits.set_hp(state, unit, hp)
    changes = [*adjusting.easier_changes(sim, habits), *adjusting.harder_changes(sim, habits)]
    next(change for change in changes if words in change.words).make(state)
    assert [0 if unit.out else unit.hp for unit in list(state.units)[1:]] == left


def test_the_card_moves_an_even_fight_each_way():
    card = tactics_card(brawl(hp=4), 40, 3000)
    easier, harder = card.adjustments
    assert harder.heroes_win.after < harder.heroes_win.before == easier.heroes_win.before < easier.heroes_win.after
    assert card.placement == ("Foes: Thug 1 and Thug 2 at the well.", "Heroes: Ash at the well.")
    assert [order.targets for order in card.opening.orders] == [("ash",), ("ash",)]


def test_no_adjustment_is_quoted_from_a_handful_of_fights():
    assert tactics_card(brawl(), 3).adjustments is None
