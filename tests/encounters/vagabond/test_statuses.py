"""The seventeen Statuses, and the clocks that end them."""

import pytest
from vagabond_fights import Table, foe, hero, passes

from encounters.vagabond.rules.durations import next_countdown_die

CURSE = {"attack": "cast", "damage": "0"}
SHOT = {"attack": "ranged"}


def cursed(effect, **keys):
    """The foe has just put a lasting effect on Ann, in the Heroes' Turn of Round 1."""
    table = Table(ann=hero(**keys), imp=foe(action={**CURSE, "riders": [{"do": effect}]}))
    table.do("imp", "ann")
    return table


def own_turn(table, rolls=()):
    """On from the Heroes' Turn to their next."""
    table.advance()
    return table.advance(rolls)


def mace(edge):
    """The mean of a d6 that hits on 10+, with 5 more on a 20."""
    return passes(10, edge) * 3.5 + 5 / 20


def blow(edge):
    """The mean of an enemy's d6 against a defence of 10+."""
    return (1 - passes(10, edge)) * 3.5


@pytest.mark.parametrize("status", ["vulnerable", "blinded", "restrained"])
def test_a_vulnerable_hero_attacks_and_defends_hindered(status):
    table = Table(ann=hero(conditions=[status]), imp=foe())
    assert (table.mean("ann", "imp"), table.mean("imp", "ann")) == pytest.approx((mace(-1), blow(-1)))


@pytest.mark.parametrize("status", ["vulnerable", "blinded", "restrained"])
def test_heroes_attack_and_defend_favored_against_a_vulnerable_foe(status):
    table = Table(ann=hero(), imp=foe(conditions=[status]))
    assert (table.mean("ann", "imp"), table.mean("imp", "ann")) == pytest.approx((mace(1), blow(1)))


def test_berserk_cannot_cast_or_be_frightened():
    table = Table(ann=hero(), imp=foe(action={"attack": "cast"}, conditions=["berserk", "frightened"]))
    assert table.refusal("imp", "ann") == "that action is not available now"
    assert table.statuses("imp") == {"berserk"}


def test_blinded_can_only_grope_for_what_is_close():
    table = Table(ann=hero("A5"), bo=hero("F5"), imp=foe("B5", SHOT, conditions=["blinded"]))
    assert table.refusal("imp", "ann") == ""
    assert table.refusal("imp", "bo") != ""


def test_burning_deals_its_die_at_the_start_of_each_turn_until_doused():
    table = cursed({"status": "burning", "for": "Cd6", "bites": True}, armor="heavy")
    assert own_turn(table, [5]) == ["d6"]
    assert table["ann"].hp == 35
    order = table.order("ann")
    order.action = next(action for action in table["ann"].creature.options if action.name == "Douse")
    order.target = order.unit
    table.rules.apply(table.state, order)
    assert own_turn(table) == []
    assert (table["ann"].hp, table.statuses("ann")) == (35, set())


def test_charmed_cannot_attack_the_charmer():
    table = Table(ann=hero(), imp=foe(action={**CURSE, "riders": [{"do": {"status": "charmed"}}]}), rat=foe("A4"))
    table.do("imp", "ann")
    assert table.refusal("ann", "imp") != ""
    assert table.refusal("ann", "rat") == ""


def test_confused_hinders_its_own_rolls_and_favors_saves_against_it():
    table = Table(ann=hero(conditions=["confused"]), imp=foe())
    assert (table.mean("ann", "imp"), table.mean("imp", "ann")) == pytest.approx((mace(-1), blow(-1)))
    table = Table(ann=hero(), imp=foe(action={"attack": "cast", "save": "will"}, conditions=["confused"]))
    assert (table.mean("ann", "imp"), table.mean("imp", "ann")) == pytest.approx((mace(0), blow(1)))


def test_dazed_spends_its_action_to_move():
    table = Table(ann=hero(conditions=["dazed"]), imp=foe("A4"))
    assert table.refusal("ann", "imp") == ""
    assert table.refusal("ann", to="B5") != ""
    assert table.refusal("ann", to="G5", dash=True) == ""
    assert table.refusal("ann", to="H5", dash=True) != ""


@pytest.mark.parametrize(("points", "rushes", "lives"), [(2, True, True), (3, False, True), (5, False, False)])
def test_three_fatigue_stops_a_rush_and_five_kills(points, rushes, lives):
    table = cursed(f"fatigue +{points}")
    assert (table.refusal("ann", to="A1", dash=True) == "", not table["ann"].out) == (rushes, lives)


def test_frightened_deals_two_less():
    table = Table(ann=hero(conditions=["incapacitated"]), imp=foe(conditions=["frightened"]))
    assert table.mean("imp", "ann") == pytest.approx((1 + 2 + 3 + 4) / 6)


@pytest.mark.parametrize("status", ["incapacitated", "paralyzed", "unconscious"])
def test_the_incapacitated_neither_act_nor_defend(status):
    table = Table(ann=hero(conditions=[status]), imp=foe())
    assert table.refusal("ann", "imp") == "it cannot act now"
    assert table.mean("imp", "ann") == pytest.approx(3.5)


@pytest.mark.parametrize(("save", "mean"), [("endure", 3.5), ("reflex", 3.5), ("will", blow(0))])
def test_incapacitated_fails_every_save_but_will(save, mean):
    table = Table(ann=hero(conditions=["incapacitated"]), imp=foe(action={"attack": "cast", "save": save}))
    assert table.mean("imp", "ann") == pytest.approx(mean)


def test_those_who_cannot_see_the_invisible_act_as_blinded_regarding_it():
    table = Table(ann=hero(), bo=hero("H5", weapons=["crossbow"]), imp=foe(conditions=["invisible"]), rat=foe("H1"))
    assert (table.mean("ann", "imp"), table.mean("imp", "ann")) == pytest.approx((mace(-1), blow(-1)))
    assert table.refusal("bo", "imp") != ""
    assert table.mean("bo", "rat") == pytest.approx(mace(0))


def test_prone_is_vulnerable_to_melee_only():
    table = Table(ann=hero(), bo=hero("H5", weapons=["crossbow"]), imp=foe(conditions=["prone"]))
    assert (table.mean("ann", "imp"), table.mean("bo", "imp")) == pytest.approx((mace(1), mace(0)))


def test_prone_hinders_a_dodge_even_against_a_shot():
    table = Table(ann=hero(might=2, conditions=["prone"]), imp=foe("H5", SHOT))
    assert table.mean("imp", "ann") == pytest.approx(blow(-1))


def test_prone_crawls_at_half_speed_and_cannot_rush():
    table = Table(ann=hero("T1"), imp=foe("A5", speed=30, conditions=["prone"]))
    table.order("imp")
    table["imp"].speed_cap = 5
    assert table.refusal("imp", to="B5") == "it cannot get there"
    assert table.refusal("imp", to="B5", dash=True) == "it cannot run"


def test_restrained_has_no_speed():
    table = Table(ann=hero(conditions=["restrained"]), imp=foe("H5"))
    assert table.refusal("ann", to="B5") != ""
    assert table.refusal("ann", to="B5", dash=True) != ""


def test_sickened_heals_two_less():
    mend = {"attack": "cast", "damage": "0", "heal": "d6"}
    table = Table(ann=hero(), imp=foe(action=mend), rat=foe("C5", current=10, conditions=["sickened"]))
    table.do("imp", "rat", rolls=[5])
    assert table["rat"].hp == 13
    table.do("imp", "rat", rolls=[1])
    assert table["rat"].hp == 13


def test_suffocating_tires_after_a_minute_on_a_d8_of_might_or_more():
    table = Table(ann=hero(conditions=["suffocating"]), imp=foe("H5"))
    table.begin()
    for _ in range(5):
        assert own_turn(table) == []
    assert own_turn(table, [4]) == ["d8"]
    assert table["ann"].fatigue == 0
    own_turn(table, [5])
    assert table["ann"].fatigue == 1


def test_unconscious_is_blinded_incapacitated_and_prone_and_close_attacks_crit():
    table = Table(ann=hero(), bo=hero("H5", weapons=["crossbow"]), imp=foe(conditions=["unconscious"]))
    assert table.statuses("imp") == {"unconscious", "blinded", "incapacitated", "prone"}
    assert (table.mean("ann", "imp"), table.mean("bo", "imp")) == pytest.approx((3.5 + 5, mace(1)))


def test_immunity_to_the_first_status_stops_the_whole_effect():
    venom = {"status": ["sickened", "paralyzed"]}
    table = Table(
        imp=foe(action={**CURSE, "riders": [{"do": venom}]}), ox=foe("A5", side="heroes", status_immune="sickened")
    )
    table.do("imp", "ox")
    assert table.statuses("ox") == set()


@pytest.mark.parametrize(("die", "after"), [(20, 12), (12, 10), (10, 8), (8, 6), (6, 4), (4, 0)])
def test_a_countdown_die_shrinks_only_on_a_one(die, after):
    assert (next_countdown_die(die, 1), next_countdown_die(die, 2)) == (after, die)


def test_a_countdown_is_rolled_each_round_and_a_one_on_the_d4_ends_it():
    table = cursed({"status": "blinded", "for": "Cd6"})
    assert [own_turn(table, [face]) for face in (3, 1, 2)] == [["d6"], ["d6"], ["d4"]]
    assert table.statuses("ann") == {"blinded"}
    own_turn(table, [1])
    assert table.statuses("ann") == set()


def test_a_save_each_turn_can_end_an_effect():
    table = cursed({"status": "frightened", "for": "fight", "save_ends": "will"})
    own_turn(table, [9])
    assert table.statuses("ann") == {"frightened"}
    own_turn(table, [10])
    assert table.statuses("ann") == set()


def test_an_effect_ends_at_its_sources_next_turn_not_with_the_round():
    glare = {**CURSE, "riders": [{"do": {"status": "blinded"}}]}
    table = Table(top={"turn": "Foes"}, seer=foe("A5", glare, side="heroes"), imp=foe())
    table.begin()
    table.advance()
    table.do("seer", "imp")
    table.advance()
    assert (table.state.round, table["imp"].ready, table.statuses("imp")) == (2, True, {"blinded"})
    table.advance()
    assert table.statuses("imp") == set()


def test_an_effect_can_end_when_its_bearer_is_hurt():
    sleep = {"name": "Lull", **CURSE, "riders": [{"do": {"status": "unconscious", "for": "fight", "ends": "hurt"}}]}
    table = Table(ann=hero(), imp=foe(action=sleep), rat=foe("A4"))
    table.do("imp", "ann")
    table.do("rat", "ann", rolls=[2])
    assert table.statuses("ann") == {"prone"}


def test_a_recharge_comes_back_when_its_countdown_ends():
    table = Table(ann=hero(), imp=foe(action={**CURSE, "recharge": "Cd6"}))
    table.do("imp", "ann")
    for face, is_back in ((1, False), (4, False), (1, True)):
        table.advance([face])
        assert (table.refusal("imp", "ann") == "") == is_back
        table.advance()


def test_limited_uses_run_out_for_the_fight():
    table = Table(ann=hero(), imp=foe(action={**CURSE, "recharge": "2/Day"}))
    for _ in range(2):
        table.do("imp", "ann")
        own_turn(table)
    assert table.refusal("imp", "ann") == "that action is not available now"


@pytest.mark.parametrize(("keys", "mean"), [({"immune": "fire"}, 0), ({"weak": "fire"}, 7), ({"immune": "cold"}, 1)])
def test_immune_and_weak_go_by_damage_type(keys, mean):
    """Armor 3 leaves a d6 a mean of (1 + 2 + 3) / 6."""
    table = Table(imp=foe(action={"type": "fire"}), ox=foe("A5", side="heroes", armor=3, **keys))
    assert table.mean("imp", "ox") == pytest.approx(mean)
