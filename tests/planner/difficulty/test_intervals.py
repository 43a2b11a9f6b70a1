import pytest

from planner.difficulty.intervals import lead_interval, mean_interval, share_interval
from planner.text.english import rounded_outward


@pytest.mark.parametrize(
    ("count", "trials", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))]
)
def test_a_share_has_wilsons_interval(count, trials, interval):
    assert share_interval(count, trials) == pytest.approx(interval, abs=1e-4)


def test_a_mean_is_within_1_96_standard_errors():
    # 2, 4, 4, 6: the sample variance is 8/3, so the standard error is the root of 2/3.
    assert mean_interval(16, 72, 4, 50) == pytest.approx((2.3997, 5.6003), abs=1e-4)


def test_one_fight_says_nothing_of_the_mean():
    assert mean_interval(3, 9, 1, 50) == (0, 50)


def test_a_paired_lead_adds_half_a_pair_to_each_cell():
    """30 and 10 of 98 pairs: a lead of 20/100, with a variance of (41/100 - 0.04)/100."""
    spread = 1.959964 * (0.37 / 100) ** 0.5
    assert lead_interval(30, 10, 98) == pytest.approx((0.2 - spread, 0.2 + spread), abs=1e-6)


@pytest.mark.parametrize(
    ("interval", "digits", "ends"),
    [((0, 0.004), 0, ("0", "1")), ((0.502, 0.504), 0, ("50", "51")), ((0.9996, 1), 1, ("99.9", "100.0"))],
)
def test_a_printed_interval_is_rounded_outward(interval, digits, ends):
    assert rounded_outward(interval, digits) == ends
