"""From stat blocks to the engine's sheets, and from a Scenario to its rules."""

from dataclasses import replace

from encounters.core.scenario import Member, Scenario
from encounters.files.vagabond.blocks import FoeBlock, Rulings
from encounters.files.vagabond.builder import finish
from encounters.files.vagabond.foes import build_foe
from encounters.files.vagabond.hero_blocks import HeroBlock
from encounters.files.vagabond.heroes import build_hero
from encounters.vagabond.fight import HERO_ORDERS, Settings
from encounters.vagabond.rules import Vagabond
from encounters.vagabond.sheets import Sheet

_MOST_UNITS = 250
"""With those waiting to be summoned. A unit's index must fit in a byte."""


def build_rules(scenario: Scenario, rulings: Rulings) -> Vagabond:
    waiting = [
        Member(
            f"{member.id}'s {summon.name} {count}", summon.name, summon, member.group, member.at, summon.hp, 0, index
        )
        for index, member in enumerate(scenario.members)
        if isinstance(member.creature, Sheet)
        for count, summon in enumerate(member.creature.summons, 1)
    ]
    settings = Settings(
        chase=rulings.chase,
        plot_armor=rulings.plot_armor,
        surprised=rulings.surprised,
        flat_damage=rulings.flat_damage,
        cleave_halves_both=rulings.cleave == "half-each",
        hero_order=HERO_ORDERS.index(rulings.hero_order),
    )
    return Vagabond(replace(scenario, members=(*scenario.members, *waiting)[:_MOST_UNITS]), settings)


def build_creature(name: str, block: FoeBlock | HeroBlock, rulings: Rulings) -> Sheet:
    return finish(build_hero(name, block)) if isinstance(block, HeroBlock) else build_foe(name, block)
