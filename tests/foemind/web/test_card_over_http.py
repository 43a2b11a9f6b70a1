"""The foes' card stays true to the table: what Done asks, edits under the card, initiative, routs and fliers."""

import pytest
from browser import *  # noqa: F403
from gm_fights import andrus, vagabond


class Fight:
    def __init__(self, table, fight, seed=1):
        self.table, self.view = table, table.start(fight, seed=seed)

    def __call__(self, type, **fields):
        self.view = self.table.send(self.view, type=type, **fields)
        return self.turn

    def refusal(self, type):
        body = {"version": self.view["version"], "command": {"type": type}}
        response = self.table.http.post(f"/api/fights/{self.view['id']}/commands", json=body)
        assert response.status_code == 422
        return response.json()["detail"]

    @property
    def turn(self):
        return self.view["panels"].get("turn")

    @property
    def orders(self):
        lines = (line for section in self.turn["card"]["sections"] for line in section["lines"])
        return {line["order"]["unit"]: line["order"] for line in lines}

    def unit(self, id):
        return next(unit for unit in self.view["units"] if unit["id"] == id)


def boarding():
    """Two rails face each other across 10 ft of water, and three Corsairs stand at one of them."""
    legend = {"d": "deck", "r": "rail", "w": "water"}
    rows = ["wddddddw", "wddddddw", "wrrrrrrw", "wwwwwwww", "wwwwwwww", "wrrrrrrw", "wddddddw"]
    fight = andrus(map={"legend": legend, "grid": "\n".join(rows)}, initiative=["pike", "ash", "birch", "cole", "wren"])
    members = [member for group in fight["groups"] for member in group["members"]]
    for member, place in zip(members, ["B1", "G1", "C6", "D6", "E6"], strict=True):
        member["at"] = place
    return fight


@pytest.fixture
def hooks(table):
    gm = Fight(table, boarding())
    gm("foes_turn")
    gm("steer", pins=dict.fromkeys(("ash", "birch", "cole"), "stay, Throw Hook"))
    return gm


def test_done_asks_for_each_throw_of_a_hook(hooks):
    assert hooks.turn["card"]["notes"] == []
    assert hooks("done")["prompt"]["text"].startswith("Ash: Athletics Th2")
    assert hooks("result", typed="fail")["prompt"]["text"].startswith("Birch: Athletics Th2")
    assert hooks("result", typed="pass")["prompt"]["text"].startswith("Cole: Athletics Th2")
    turn = hooks("result", typed="pass")
    assert (turn["card"], turn["up"]) == (None, "wren")
    assert "Cole: Ships held at Close" in turn["report"][-1]


def test_an_order_that_the_rolls_make_pointless_is_replaced(hooks):
    hooks("done")
    hooks("result", typed="pass")
    turn = hooks("result", typed="pass")
    assert turn["report"][-1] == "Cole cannot use Throw Hook now, and has a new order."
    assert list(hooks.orders) == ["cole"]
    assert hooks.orders["cole"]["action"] != "Throw Hook"


def test_an_attack_that_was_read_out_stays_when_another_order_is_replaced(table):
    fight = boarding()
    fight["groups"][1]["members"].append({"is": "Corsair", "id": "dale", "at": "F1"})
    fight["initiative"].insert(4, "dale")
    gm = Fight(table, fight)
    gm("foes_turn")
    gm("steer", pins=dict.fromkeys(("ash", "birch", "cole"), "stay, Throw Hook") | {"dale": "stay, wren"})
    attack = gm.orders["dale"]
    gm("done")
    gm("result", typed="pass")
    gm("result", typed="pass")
    assert (set(gm.orders), gm.orders["dale"]) == ({"cole", "dale"}, attack)
    assert gm.orders["cole"]["action"] != "Throw Hook"
    assert gm("done")["up"] == "wren"


def test_a_foes_action_takes_effect_though_its_move_is_risky(table):
    gm = Fight(table, boarding())
    gm("move", unit="pike", to="B7")
    gm("foes_turn")
    gm("steer", pins={"ash": "G6, Throw Hook", "birch": "stay, wait", "cole": "stay, wait"})
    assert "Opportunity attack from Pike" in gm.orders["ash"]["say"]
    assert gm("done")["prompt"]["text"].startswith("Ash: Athletics Th2")
    gm("result", typed="pass")
    assert (gm.unit("ash")["at"], gm.unit("ash")["hp"]) == ("G6", gm.unit("ash")["max_hp"])


@pytest.mark.parametrize("fight", [vagabond(), andrus(initiative=["pike", "wren", "ash", "birch", "cole"])])
def test_a_newcomer_is_noted_on_the_card_and_gets_its_turn(table, fight):
    gm = Fight(table, fight)
    assert gm("foes_turn")["card"]["stale"] == {"changes": [], "illegal": []}
    turn = gm("add", creature=gm.unit("ash")["creature"], side="foes", at="J1")
    newcomer = next(unit for unit in gm.view["units"] if unit["at"] == "J1")
    assert turn["card"]["stale"]["changes"] == [f"{newcomer['name']} has joined the fight."]
    gm("done")
    assert (list(gm.orders), gm.view["round"]) == ([newcomer["id"]], 1)
    assert gm("done")["card"] is None
    assert gm.view["round"] == 2


@pytest.mark.parametrize("fight", [vagabond, andrus])
def test_done_does_not_strike_a_hero_who_was_dragged_out_of_reach(table, fight):
    gm = Fight(table, fight())
    gm("foes_turn")
    gm("steer", pins={"ash": "C2, pike"})
    stale = gm("move", unit="pike", to="J6")["card"]["stale"]
    assert stale["changes"] == ["Pike has moved from B2 to J6."]
    assert any(line.startswith("Ash: the target is 35 ft away") for line in stale["illegal"])
    assert "out of date" in gm.refusal("done")
    assert gm("steer", pins={})["card"]["stale"] == {"changes": [], "illegal": []}
    assert gm("done")["card"] is None


def test_a_hero_pushed_by_the_card_does_not_cost_the_foes_their_orders(table):
    gm = Fight(table, vagabond())
    gm("foes_turn")
    gm("steer", pins={"ash": "C2, pike"})
    gm("move", unit="pike", to="A1")
    assert gm("done", as_read=True)["card"] is None
    assert gm.unit("ash")["at"] == "C2"


@pytest.mark.parametrize("fight", [vagabond, andrus])
def test_marking_the_results_leaves_the_card_current(table, fight):
    gm = Fight(table, fight())
    gm("foes_turn")
    gm("steer", pins={"ash": "pike"})
    gm("hurt", unit="birch", amount=1)
    assert gm("mark", unit="pike", **{"as": "down"})["card"]["stale"] == {"changes": [], "illegal": []}


def test_a_wall_painted_on_an_orders_square_is_noted(table):
    gm = Fight(table, vagabond())
    gm("foes_turn")
    gm("steer", pins={"ash": "C2, pike"})
    illegal = gm("paint", places=["C2"], terrain="wall")["card"]["stale"]["illegal"]
    assert any(line.startswith("Ash: ") for line in illegal)


def test_go_now_skips_nobody(table):
    gm = Fight(table, andrus())
    turn = gm("initiative", up="wren")
    assert (turn["up"], turn["initiative"]) == ("wren", ["wren", "pike", "ash", "birch", "cole"])
    assert gm("next_turn")["up"] == "pike"
    gm("foes_turn")
    assert (set(gm.orders), gm.view["round"]) == ({"ash", "birch", "cole"}, 1)


def test_one_who_is_interrupted_starts_its_turn_once(table):
    gm = Fight(table, andrus(initiative=["pike", "wren", "ash", "birch", "cole"]))
    gm("condition", unit="wren", name="slowed", on=True)
    assert gm("next_turn")["prompt"]["text"].startswith("Wren: Speed Save")
    gm("result", typed="fail")
    gm("initiative", up="cole")
    gm("foes_turn")
    turn = gm("done")
    assert (turn["up"], turn["prompt"]) == ("wren", None)


def test_moving_one_above_the_acting_hero_does_not_cost_it_its_turn(table):
    gm = Fight(table, andrus(initiative=["pike", "wren", "ash", "birch", "cole"]))
    gm("next_turn")
    assert gm("initiative", order=["pike", "ash", "wren", "birch", "cole"])["up"] == "ash"


@pytest.mark.parametrize("given", [True, False])
def test_a_group_that_breaks_in_mid_step_waits_for_the_chase(table, given):
    fight = vagabond(map={"grid": "\n".join(["." * 26] * 6), "exits": ["Z1"]})
    gm = Fight(table, fight)
    gm("foes_turn")
    gm("step")
    gm("hurt", unit="cole", amount=9)
    while prompt := gm.turn["prompt"]:
        gm("result", typed="12" if prompt["purpose"] == "Morale" else "no" if not prompt["hint"] else "roll")
    assert gm.view["panels"]["endings"]["in_flight"] == ["Thugs"]
    assert not gm.unit("birch")["out"]
    gm("chase", group="Thugs", given=given)
    assert bool(gm.unit("birch")["out"]) != given
    assert gm.view["result"] == (None if given else "heroes")


def test_a_headline_names_only_those_whom_the_card_attacks(table):
    gm = Fight(table, andrus(initiative=["pike", "ash", "wren", "birch", "cole"]))
    gm("foes_turn")
    card = gm("steer", pins={"ash": "pike", "birch": "wren", "cole": "wren"})["card"]
    assert list(gm.orders) == ["ash"]
    assert "Pike" in card["headline"]
    assert "Wren" not in card["headline"]


def with_a_flier(group, at):
    fight = andrus(initiative=["pike", "ash", "wren", "birch", "cole"])
    fight["groups"][group]["members"][0] |= {"is": "Crag Lancer", "at": at}
    return fight


@pytest.mark.parametrize(("to", "stays_up"), [("G2+20", True), ("C2+20", False)])
def test_a_drag_is_a_flying_heros_move(table, to, stays_up):
    gm = Fight(table, with_a_flier(0, "B2+20"))
    gm("move", unit="pike", to=to)
    assert (gm("foes_turn")["prompt"] is None) == stays_up
    assert gm.unit("pike")["at"] == to


def test_a_dragged_flying_foe_stays_up(table):
    gm = Fight(table, with_a_flier(1, "J2+20"))
    gm("foes_turn")
    gm("move", unit="ash", to="E6+20")
    assert gm("done")["prompt"] is None
    assert gm.unit("ash")["at"] == "E6+20"


def test_a_foe_that_sinks_is_asked_for_its_landing(table):
    gm = Fight(table, with_a_flier(1, "J2+20"))
    gm("foes_turn")
    gm("steer", pins={"ash": "stay, wait"})
    assert gm("done")["prompt"]["text"].startswith("Ash: Acrobatics Th2")
    assert "Ash loses height" in " ".join(gm("result", typed="fail")["report"])
    assert (gm.unit("ash")["at"], gm.unit("ash")["conditions"]) == ("J2", ["prone"])


@pytest.mark.parametrize("seed", [1, 2])
def test_no_plan_boards_by_standing_in_the_sea(table, seed):
    gm = Fight(table, "sea-chase", seed)
    while voyage := gm.view["panels"].get("voyage"):
        gm("board" if voyage["can_board"] else "sail")
    table.post(
        f"/api/fights/{gm.view['id']}/gm/plan", {"version": gm.view["version"], "command": {"type": "foes_turn"}}
    )
    gm.view = table.view(gm.view["id"])
    for plan in range(len(gm.turn["card"]["plans"])):
        gm("pick", plan=plan)
        assert not any("Overboard" in order["say"] for order in gm.orders.values())


@pytest.mark.parametrize("fight", [vagabond, andrus])
@pytest.mark.parametrize(("to", "ends_at"), [("C2", "C2"), ("C1", "C1"), ("H1", "C2"), ("J6", None)])
def test_a_dragged_foe_makes_the_card_stale_only_if_its_order_is_ruled_out(table, fight, to, ends_at):
    gm = Fight(table, fight())
    gm("foes_turn")
    gm("steer", pins={"ash": "C2, pike", "birch": "stay, wait"})
    illegal = gm("move", unit="ash", to=to)["card"]["stale"]["illegal"]
    if ends_at is None:
        assert [line.startswith("Ash: it was moved from") for line in illegal] == [True]
        assert "out of date" in gm.refusal("done")
    else:
        assert illegal == []
        gm("done")
        assert gm.unit("ash")["at"] == ends_at


def test_a_flying_heros_drags_add_up_within_a_turn(table):
    gm = Fight(table, with_a_flier(0, "B2+20"))
    for column in "CDEFG":
        gm("move", unit="pike", to=f"{column}2+20")
    assert gm("foes_turn")["prompt"] is None
    assert gm.unit("pike")["at"] == "G2+20"


def test_a_flying_foes_drags_add_up_within_a_turn_and_no_further(table):
    gm = Fight(table, with_a_flier(1, "J2+20"))
    for columns, sinks in (("IH", False), ("G", True)):
        while "ash" not in (gm.orders if gm.turn["card"] else ()):
            gm("done" if gm.turn["card"] else "foes_turn")
        gm("steer", pins={"ash": "stay, wait"})
        for column in columns:
            gm("move", unit="ash", to=f"{column}2+20")
        assert (gm("done")["prompt"] is not None) == sinks
