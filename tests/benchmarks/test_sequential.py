from math import log
from random import Random

import pytest
from arena.sequential import SequentialTest


def test_the_ratio_is_that_of_two_normal_likelihoods():
    gaps = [1.0] * 130 + [-1.0] * 100 + [0.0] * 770
    test = SequentialTest(0.0, 0.03)
    test.add(gaps)
    variance = 0.23 - 0.03**2
    expected = sum(gap**2 - (gap - 0.03) ** 2 for gap in gaps) / (2 * variance)
    assert test.log_ratio() == pytest.approx(expected, rel=0.01)
    assert (test.bound(), test.verdict()) == (pytest.approx(log(19)), None)


@pytest.mark.parametrize(("mean", "right"), [(0.0, False), (0.1, True)])
def test_it_is_wrong_about_one_time_in_twenty(mean, right):
    dice, wrong = Random(1), 0
    for _ in range(400):
        test = SequentialTest(0.0, 0.1)
        while test.verdict() is None:
            test.add(dice.choices((1, -1, 0), (0.12 + mean / 2, 0.12 - mean / 2, 0.76), k=8))
        wrong += test.verdict() != right
    assert 4 <= wrong <= 32


def test_a_few_pairs_that_agree_settle_nothing_but_many_do():
    test = SequentialTest(0.0, 0.03)
    test.add([0.0] * 24)
    assert test.verdict() is None
    test.add([0.0] * 100)
    assert test.verdict() is False
