import pytest
from running import sample, variant

import foemind


def test_armor_applies_to_each_roll(tmp_path):
    fight = variant(tmp_path, "lane", ("conditions: []", "conditions: [incapacitated]"))
    result = foemind.odds(fight, "CUR", "bite", "Ash", place="b1")
    assert (result.legal, result.reason, result.place) == (True, None, "B1")
    assert result.damage == pytest.approx({0: 0.75, 1: 0.25})
    assert (result.mean, result.drops) == (pytest.approx(0.25), 0)


def test_damage_is_not_capped_by_hp_and_drops_counts_what_is_enough(tmp_path):
    fight = variant(tmp_path, "lane", ("conditions: []", "hp: 2, conditions: [incapacitated]"), ("d4", "d8"))
    result = foemind.odds(fight, "cur", "Bite", "ash", place="B1")
    assert max(result.damage) == 5
    assert result.drops == pytest.approx(4 / 8)


@pytest.mark.parametrize(("place", "reason"), [(None, "20 ft away"), ("N1", "cannot get there"), ("A1", "taken")])
def test_an_illegal_attack_has_a_reason_and_no_odds(place, reason):
    result = foemind.odds(sample("lane"), "cur", "Bite", "ash", place=place)
    assert (result.legal, result.damage) == (False, {})
    assert reason in result.reason


def test_a_unit_is_given_the_turn_to_answer_for_it():
    assert foemind.odds(sample("lane"), "ash", "longsword", "cur", place="D1").legal
    assert foemind.odds(sample("wreck"), "Kite 2", "dart", "warden").legal


def test_moves_run_to_speed_and_twice_that_with_a_rush():
    found = {move.to: (move.feet, move.dash) for move in foemind.moves(sample("lane"), "cur").moves}
    squares = {f"{letter}1": 5 * abs(ord(letter) - ord("E")) for letter in "BCDEFGHIJKLM"}
    assert found == {place: (feet, feet > 20) for place, feet in squares.items()}


def test_leaving_an_enemys_reach_is_a_risk_in_andrus():
    risks = {move.to: move.risks for move in foemind.moves(sample("wreck"), "wrecker-1").moves}
    assert risks["F3"] == ()
    assert any("opportunity" in risk.lower() for risk in risks["G3"])


def test_a_unit_that_is_down_has_no_moves_and_no_attack(tmp_path):
    fight = variant(tmp_path, "bog", ("at: I1", "at: I1, hp: 0"))
    assert foemind.moves(fight, "witch").moves == ()
    assert foemind.odds(fight, "witch", "hex", "ash").reason == "it is out of the fight"
