import pytest
from vagabond_fights import Table, foe, hero


def after(before, *rests, **units):
    """The same Heroes as the next fight opens."""
    table = Table(**units)
    for name in units:
        if table[name].side == 0:
            table.rules.rests.carry_over(table.state, table[name], before[name])
            for rest in rests:
                table.rules.rests.rest(table.state, table[name], rest)
    return table


@pytest.mark.parametrize(
    ("hp", "rests", "left"),
    [
        (10, [], (10, 1, 2, 2)),
        (10, ["breather"], (14, 1, 2, 2)),
        (38, ["breather"], (40, 1, 2, 2)),
        (10, ["shift"], (10, 1, 2, 2)),
        (10, ["rest"], (40, 6, 5, 2)),
        (40, ["rest"], (40, 6, 5, 1)),
        (10, ["rest", "rest"], (40, 6, 5, 1)),
    ],
)
def test_a_breather_heals_might_and_a_rest_refills_or_else_eases_fatigue(hp, rests, left):
    units = {"ann": hero(might=4, mana=6), "imp": foe()}
    before = Table(**units)
    ann = before["ann"]
    ann.hp, ann.mana, ann.luck, ann.fatigue = hp, 1, 2, 2
    table = after(before, *rests, **units)
    ann = table["ann"]
    assert ((ann.hp, ann.mana, ann.luck, ann.fatigue), table.statuses("ann")) == (left, {"fatigued"})


def test_a_breather_is_once_a_shift():
    rules = Table(ann=hero(), imp=foe()).rules
    earlier = ([], ["breather"], ["breather", "shift"], ["breather", "rest"])
    assert [bool(rules.rests.rest_refusal("breather", taken)) for taken in earlier] == [False, True, False, False]


@pytest.mark.parametrize(
    ("keys", "is_back"),
    [
        ({"recharge": "Cd8"}, [True, True, True, True]),
        ({"recharge": "1/Combat"}, [True, True, True, True]),
        ({"recharge": "1/Shift"}, [False, False, True, True]),
        ({"recharge": "1/Rest"}, [False, False, False, True]),
        ({"recharge": "1/day"}, [False, False, False, True]),
        ({"recharge": "1/Day", "properties": ["item"]}, [False, False, False, False]),
    ],
)
def test_a_use_comes_back_with_its_period_and_an_item_never(keys, is_back):
    units = {"ann": hero(actions=[{"name": "Chant", "attack": "other", "at": "self", **keys}]), "imp": foe()}
    before = Table(**units)
    before.do("ann", "ann", "Chant")
    tables = [after(before, *rests, **units) for rests in ([], ["breather"], ["shift"], ["rest"])]
    assert [table.refusal("ann", "ann", "Chant") == "" for table in tables] == is_back


@pytest.mark.parametrize(("limit", "rests", "hp"), [("1/fight", [], 1), ("1/day", [], 0), ("1/day", ["rest"], 1)])
def test_a_trait_keeps_its_limit_across_fights(limit, rests, hp):
    units = {
        "ann": hero(conditions=["incapacitated"], traits=[{"when": "at-zero", "limit": limit, "do": "negate"}]),
        "imp": foe(action={"damage": "90"}),
    }
    before = Table(**units)
    before.do("imp", "ann")
    table = after(before, *rests, **units)
    table.do("imp", "ann")
    assert table["ann"].hp == hp


def test_a_medic_tends_a_patient_once_a_shift():
    units = {"ann": hero(perks=["Combat Medic"]), "bo": hero("A6", current=5), "imp": foe("T1")}
    before = Table(**units)
    before.do("ann", "bo", "Combat Medic", rolls=[3])
    tables = [after(before, rest, **units) for rest in ("breather", "shift")]
    assert [table.refusal("ann", "bo", "Combat Medic") == "" for table in tables] == [False, True]


@pytest.mark.parametrize(
    ("lasts", "rests", "left"), [("fight", [], set()), ("rest", ["shift"], {"blinded"}), ("rest", ["rest"], set())]
)
def test_a_status_ends_with_its_fight_unless_it_lasts_until_a_rest(lasts, rests, left):
    curse = {"attack": "other", "at": "self", "riders": [{"do": {"status": "blinded", "for": lasts}}]}
    units = {"ann": hero(actions=[{"name": "Pact", **curse}]), "imp": foe()}
    before = Table(**units)
    before.do("ann", "ann", "Pact")
    assert (before.statuses("ann"), after(before, *rests, **units).statuses("ann")) == ({"blinded"}, left)


def test_lost_maximum_hp_stays_lost_until_a_rest():
    touch = {"damage": "6", "riders": [{"do": [{"name": "Withered", "for": "fight"}, "wither"]}]}
    units = {"ann": hero(conditions=["incapacitated"]), "imp": foe(action=touch)}
    before = Table(**units)
    before.do("imp", "ann")
    assert [after(before, rest, **units)["ann"].hp for rest in ("breather", "rest")] == [34, 40]
