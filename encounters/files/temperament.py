"""Which doctrine would fit a group, going by its creatures' stat blocks."""

from collections import Counter

from encounters.core.scenario import Scenario
from encounters.files.encounter import Encounter

_PACK = 3
"""This many beasts of one kind hunt together."""
_SOLITARY_HP = 20


def fitting_doctrine(encounter: Encounter, scenario: Scenario, group: int) -> str:
    """The leader's, if the group names one; else the one that suits most of its HP."""
    members = [
        (index, encounter.blocks[one.block][1], scenario.members[index].creature)
        for index, one in enumerate(encounter.members)
        if one.group == group
    ]
    numbers = Counter(creature for _, _, creature in members)
    votes: Counter[str] = Counter()
    for index, block, creature in members:
        name = encounter.game.temperament(creature, block)
        if name == "beast" and numbers[creature] >= _PACK and creature.hp < _SOLITARY_HP:
            name = "pack"
        if index == scenario.groups[group].leader and name != "beast":
            return name
        votes[name] += creature.hp
    return votes.most_common(1)[0][0]
