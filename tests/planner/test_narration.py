from vagabond_fights import Table, foe, hero

from encounters.core.events import Acted
from planner.text.events import narrate


def test_a_move_its_attack_and_all_that_follows_are_one_line():
    table = Table(ann=hero(current=3), rat=foe("D5"))
    table.do("rat", "ann", to="B5", rolls=[2, 5])
    assert narrate(table.rules.scenario, table.events) == [
        "Rat moves from D5 to B5. Rat: Hit at Ann. Ann's Block fails. Ann takes 5. Ann is down."
    ]


def test_many_targets_are_a_list():
    table = Table(ann=hero(), rat=foe("D5"), bat=foe("D6"), cat=foe("D7"))
    assert narrate(table.rules.scenario, [Acted(0, "Burn", (1, 2, 3))]) == ["Ann: Burn at Rat, Bat and Cat."]
