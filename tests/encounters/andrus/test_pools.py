import icepool
import pytest
from andrus_fights import SWORD, Fight, mean, one

from encounters.andrus.rules.dice_pools import ADVANTAGE, DISADVANTAGE, EVEN, pool


@pytest.mark.parametrize("dice", [1, 2, 5, 12, 100])
@pytest.mark.parametrize(("edge", "least"), [(ADVANTAGE, 4), (EVEN, 5), (DISADVANTAGE, 6)])
def test_pools_agree_with_icepool(dice, edge, least):
    plain = icepool.d6.map(lambda face: int(face >= least))
    wild = icepool.d6.map(lambda face: {1: -1, 6: 2}.get(face, int(face >= least)))
    expected = ((dice - 1) @ plain + wild).map(lambda successes: max(successes, 0))
    roll = pool(dice, edge)
    assert dict(zip(roll.values, roll.chances, strict=True)) == pytest.approx(
        {value: float(expected.probability(value)) for value in expected.outcomes()}
    )


@pytest.mark.parametrize(
    ("dice", "row"),
    [
        (4, [(0.420, 1.07), (0.646, 1.79), (0.217, 0.52), (0.179, 0.59)]),
        (6, [(0.616, 1.78), (0.844, 2.89), (0.303, 0.77), (0.347, 1.24)]),
        (8, [(0.763, 2.51), (0.939, 3.95), (0.403, 1.08), (0.523, 2.03)]),
    ],
)
def test_table_of_hit_chances(dice, row):
    attacker = one("A1", actions=[{**SWORD, "pool": dice}, {"name": "Bow", "attack": "ranged", "pool": f"{dice}D"}])
    cases = [("Sword", one("B1")), ("Sword", one("B1", ["prone"])), ("Bow", one("B1")), ("Sword", one("B1", speed=6))]
    for (action, target), (hits, damage) in zip(cases, row, strict=True):
        odds = Fight(attacker, target).odds(action)
        assert 1 - odds[0] == pytest.approx(hits, abs=0.00051)
        assert mean(odds) == pytest.approx(damage, abs=0.0051)


def test_a_pool_keeps_its_wild_die():
    assert pool(-2, EVEN).label == "1D"


@pytest.mark.parametrize(
    ("edge", "typed", "successes"),
    [
        (EVEN, [3], 3),
        (EVEN, [6, 5, 4], 3),
        (EVEN, [1, 6, 6], 1),
        (EVEN, [1, 2, 2], 0),
        (ADVANTAGE, [4, 4, 3], 2),
        (DISADVANTAGE, [5, 5, 6], 1),
    ],
)
def test_a_person_types_successes_or_faces(edge, typed, successes):
    assert pool(3, edge).read(typed) == successes


@pytest.mark.parametrize("typed", [[], [5], [-1], [1, 2], [7, 1, 1]])
def test_an_impossible_result_is_refused(typed):
    with pytest.raises(ValueError, match="from 0 to 4 successes"):
        pool(3, EVEN).read(typed)
