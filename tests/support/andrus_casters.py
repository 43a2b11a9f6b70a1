"""Casters for Andrus tests. Each has Wit 3D and 3D of its Odd Talent."""

from andrus_fights import one


def power(name, **keys):
    return {"name": name, "attack": "cast", "pool": "wit+art", **keys}


BOLT = power("Bolt")
BURST = power("Burst", area=5)
HEX = power("Hex", power="bane", inflicts="staggered")
WORKING = power("Working", area=10, formation=True)


def caster(at, *actions, tradition="fire", **keys):
    return one(at, **{"wit": 3, "talents": {"art": 3}, "tradition": tradition, "actions": list(actions), **keys})


def arcanist(at, *actions, **keys):
    return caster(at, *actions, tradition="Consortium Arcanism", **keys)
