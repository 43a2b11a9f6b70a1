import pytest
from running import answer

import foemind
from encounters.files.errors import InputError

FIGHT = """
ruleset: vagabond
map: {grid: [............, ............, ............, ............, ............]}
creatures:
  Hexer:
    hp: 14
    actions:
    - {name: Blast, attack: cast, range: 30, area: sphere, extent: 10, save: reflex, damage: 4d6}
    - {name: Rod, damage: d4}
groups:
- {side: heroes, members: [{is: Fighter 3, id: ann, at: J1}, {is: Rogue 3, id: bo, at: J5}]}
- {side: foes, members: [{is: Hexer, id: hexer, at: A3}]}
"""


@pytest.fixture
def fight(tmp_path):
    path = tmp_path / "hexer.yaml"
    path.write_text(FIGHT)
    return str(path)


@pytest.mark.parametrize("policy", ["veteran", "mastermind"])
@pytest.mark.parametrize(("pin", "caught"), [("aim J3", {"ann", "bo"}), ("Blast, aim at h1", {"ann"})])
def test_a_pin_aims_an_area_from_a_place_in_range(fight, policy, pin, caught):
    (order,) = foemind.plan(fight, policy=policy, rollouts=8, seed=1, pins=[f"hexer: {pin}"]).orders
    assert (order.action, set(order.targets)) == ("Blast", caught)


def test_the_command_takes_an_aim(fight):
    plan = answer("plan", fight, "--policy", "veteran", "--pin", "hexer: aim H5")
    assert plan["orders"][0]["targets"] == ["bo"]


@pytest.mark.parametrize(
    ("pin", "cause"),
    [
        ("Rod, aim J3", "Rod is not aimed at a point"),
        ("stay, aim J3", "J3 is out of its range or its sight"),
        ("aim C3", "aimed at C3, it catches no target"),
        ("aim J3, aim J2", "it can aim at one point"),
        ("wait, aim J3", "it cannot both wait and act"),
        ("aim Z99", "Z99"),
    ],
)
def test_an_aim_that_cannot_be_taken_is_refused(fight, pin, cause):
    with pytest.raises(InputError, match=cause):
        foemind.plan(fight, policy="veteran", pins=[f"hexer: {pin}"])
