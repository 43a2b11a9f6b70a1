"""Casters for Vagabond tests."""

from vagabond_fights import Table, foe, hero


def mage(*spells, at="A5", **keys):
    """It Casts on 10+ with a Stat of 5, and has 4 Mana and no Luck."""
    return hero(at, **{"spells": list(spells), "mana": 4, "luck": 1, "trained": ["arcana", "melee"], **keys})


def casting(*spells, caster=None, **units):
    """A caster called mage, on a side that spends Mana. With no others named, it faces an orc 20 ft away."""
    table = Table(mage=mage(*spells, **caster or {}), **units or {"orc": foe("E5")})
    table.state.spending_sides = 1
    for unit in table.state.units:
        unit.luck = 0
    return table


def cast(table, name, target="orc", rolls=()):
    """`name` may leave out the Mana."""
    names = [action.name for action in table["mage"].creature.actions]
    whole = name if name in names else next(one for one in names if one.startswith(name[:-1] + ","))
    return table.do("mage", target, whole, rolls=rolls)


def next_round(table, foes=(), heroes=()):
    """On to the Heroes' next Turn, with the rolls for the foes' Turn's start, and for all after."""
    table.advance(foes)
    table.advance(heroes)
