from bare_board import field, grid, position

from encounters.core.board.range_bands import pack_spots
from encounters.core.creature import AURA, CONE, LINE, SPHERE, Action
from encounters.core.targets import caught


def hit(state, shape, extent, aim, spares_allies=False):
    action = Action("Blast")
    action.shape, action.extent, action.spares_allies = shape, extent, spares_allies
    user = state.units[0]
    return {unit.id for unit in caught(state, user, action, user.at, state.board.find(aim))}


def test_a_sphere_catches_friends_and_its_user_too():
    state = position(field(8, 3), ["A1", "B2"], ["E3", "F1", "C1+10", "C2+15"])
    assert hit(state, SPHERE, 10, "C1") == {"A1", "B2", "E3", "C1+10"}
    assert hit(state, SPHERE, 10, "C1", spares_allies=True) == {"E3", "C1+10"}


def test_an_aura_spares_its_user_and_stops_at_walls():
    assert hit(position(grid("....#.."), ["D1"], ["A1", "B1", "F1"]), AURA, 10, "B1") == {"B1"}


def test_a_cone_is_as_wide_as_it_is_long():
    state = position(field(8, 7), ["B4"], ["A4", "C4", "C3", "D3", "D2", "F2", "F1", "G4"])
    assert hit(state, CONE, 20, "F4") == {"C4", "D3", "F2"}


def test_a_line_runs_on_through_its_target_and_catches_any_part_of_a_big_creature():
    state = position(field(8, 4), ["A3"], ["B3", "C2", ("E2", 2), "G3", "H3", "C3+10"])
    assert hit(state, LINE, 30, "B3") == {"B3", "E2", "G3"}


def test_with_no_map_a_cone_sweeps_the_spot_that_it_is_aimed_at():
    state = position(pack_spots(["door", "well", "stair"], {}), ["door"], ["well", "stair"])
    assert hit(state, CONE, 30, "well") == {"well"}
    assert hit(state, SPHERE, 5, "stair") == {"stair"}
    assert hit(state, AURA, 30, "door") == {"well", "stair"}
