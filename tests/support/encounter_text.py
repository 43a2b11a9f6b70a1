"""A small encounter file to vary, for tests of the reader."""

import pytest

from encounters.files.errors import InputError
from encounters.files.load import parse_encounter

YARD = """\
name: The yard
ruleset: andrus
map:
  legend: {_: chasm, t: {terrain: deck, height: 10}}
  grid: |
    ......t.
    ..#..._.
    ........
    .:~.....
creatures:
  Warden: {body: 3, speed: 2, wit: 2, health: 20, actions: [{name: Mace, attack: melee, pool: body+strike}]}
  Rat, Dire: {body: 1, speed: 3, wit: 1, health: 5, actions: [{name: Bite, attack: melee, pool: speed+strike}]}
  Ox: {body: 5, speed: 1, wit: 1, health: 30, size: large}
  Kite: {body: 1, speed: 4, wit: 2, health: 6, traits: [flight]}
groups:
  - name: Watch
    side: heroes
    members:
      - {is: Warden, id: brann, at: A1}
  - name: Vermin
    side: foes
    leader: rat-2
    members:
      - {is: "Rat, Dire", id: rat, count: 2, at: [E1, E2]}
      - {is: Ox, id: ox, at: E3}
      - {is: Kite, id: kite, at: G2+20}
turn: Vermin
"""
CREATURES = YARD[YARD.index("creatures:") : YARD.index("groups:")]


def yard(*changes):
    """YARD with each old text, new text pair replaced."""
    text = YARD
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def fight(heroes, foes, more=""):
    groups = f"groups:\n- {{side: heroes, members: [{heroes}]}}\n- {{side: foes, members: [{foes}]}}\n"
    return f"ruleset: andrus\n{CREATURES}{groups}{more}"


def problems(text, origin="yard.yaml"):
    with pytest.raises(InputError) as refusal:
        parse_encounter(text, origin)
    return refusal.value.problems


def places(text):
    return {member.id: member.at for member in parse_encounter(text).members}
