import pytest
from vagabond_fights import Table, foe, hero

from encounters.core.board.places import altitude
from policies.veteran.policy import Veteran

HOLD = {"do": {"status": "restrained", "for": "held"}}


@pytest.mark.parametrize(("damage", "flies_off"), [({}, False), ({"damage": "d6"}, True)])
def test_a_flier_stays_down_after_an_action_that_only_takes_hold(damage, flies_off):
    cling = {"name": "Cling", "attack": "melee", "riders": [HOLD], **damage}
    order = Table(ann=hero(), bo=hero("A6"), moth=foe(hp=4, fly=40, actions=[cling])).plan(Veteran)["moth"]
    assert order.action.name == "Cling"
    assert (altitude(order.end) > altitude(order.to)) == flies_off
