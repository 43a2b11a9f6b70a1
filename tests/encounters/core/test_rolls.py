from collections import Counter
from itertools import product

import icepool
import pytest

from encounters.core.rolls import ON_ONE, ON_SECOND, ON_TOP, ON_TWO, Roll, total


def chances(roll):
    return dict(zip(roll.values, roll.chances, strict=True))


def assert_agrees(roll, die):
    ours = chances(roll)
    for value in {*ours, *die.outcomes()}:
        assert ours.get(value, 0.0) == pytest.approx(float(die.probability(value)), abs=1e-7)


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (1, 20), (2, 6), (3, 4), (4, 3), (5, 2)])
@pytest.mark.parametrize("drop", [0, 1, 2, 6])
def test_dropping_the_highest_agrees_with_listing_every_fall(count, sides, drop):
    falls = product(range(1, sides + 1), repeat=count)
    sums = Counter(sum(sorted(fall)[: max(count - drop, 0)]) for fall in falls)
    expected = {value: ways / sides**count for value, ways in sums.items()}
    assert chances(total(count, sides, drop)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("flags", "faces"), [(ON_TOP, [6]), (ON_TOP | ON_SECOND, [5, 6]), (ON_ONE, [1]), (ON_TOP | ON_TWO, [2, 6])]
)
@pytest.mark.parametrize("count", [1, 2])
def test_exploding_dice_agree_with_icepool(flags, faces, count):
    assert_agrees(total(count, 6, 0, flags), count @ icepool.d6.explode(faces, depth=20))


def test_an_exploded_die_is_dropped_whole():
    assert_agrees(total(3, 4, 1, ON_TOP), icepool.d4.explode(depth=16).lowest(3, 2))


def test_a_die_whose_every_face_would_explode_still_ends():
    assert sum(total(1, 2, 0, ON_TOP | ON_ONE).chances) == pytest.approx(1)


def test_means_and_tails():
    assert total(2, 6).mean == pytest.approx(7)
    assert total(1, 6, 0, ON_TOP).mean == pytest.approx(4.2)
    assert total(100, 6).mean == pytest.approx(350)
    assert total(1, 20).chance_of_at_least(12) == pytest.approx(9 / 20)


def test_draws_are_shared_out_in_order_by_chance():
    roll = Roll("odd die", {7: 0.75, 2: 0.25, 5: 0.0})
    assert [roll.pick(draw) for draw in (0, 2**30 - 1, 2**30, 2**32 - 1)] == [2, 2, 7, 7]


@pytest.mark.parametrize("typed", [[], [1], [13], [3, 4]])
def test_an_impossible_result_is_refused(typed):
    with pytest.raises(ValueError, match="2d6 gives one number from 2 to 12"):
        total(2, 6).read(typed)
