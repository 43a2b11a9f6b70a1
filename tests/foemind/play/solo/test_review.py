import pytest
from solo_fights import Solo, andrus, vagabond

from foemind.play.session import Refused
from foemind.play.solo import commands as solo
from foemind.play.solo.review import record_of, review_of


def knife_edge(home, seed):
    """Whoever lands a blow first wins."""
    source = vagabond({"Ash": "D2"}, hp=1)
    source["creatures"]["Cur"]["actions"][0]["damage"] = "50"
    return Solo(home, source, seed, "book")


def test_there_is_no_review_before_the_end(tmp_path):
    with pytest.raises(Refused, match="when the fight is over"):
        record_of(knife_edge(tmp_path, 1).session)


def test_a_wasted_turn_is_found_and_a_sound_one_is_not(tmp_path):
    table = next(
        one for seed in range(30) if (one := knife_edge(tmp_path, seed)).do(solo.EndTurn(unit="ash")) or one.panel.up
    )
    table.finish()
    review = review_of(record_of(table.session), 150)
    (better,) = review.better
    assert (better.round, "Waits" in better.played, "Cur" in better.better) == (1, True, True)
    assert better.interval[0] > 0.1
    assert review.points[0].heroes_win < review.points[1].heroes_win
    assert review.points[1].heroes_win > 0.65  # It hits on 8 or more, and may get a second try.
    assert review.swings[0].round == 1


@pytest.mark.parametrize("game", [vagabond, andrus])
def test_an_order_that_was_undone_is_not_reviewed(tmp_path, game):
    table = Solo(tmp_path, game())
    table.give(to="A4")
    table.session.undo(table.session.version)
    table.finish()
    table.reload()
    review = review_of(record_of(table.session), 3)
    assert len(review.points) == review.decisions > 0
    assert all("at Cur" in point.order for point in review.points)
