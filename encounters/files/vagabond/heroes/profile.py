"""Who a Hero is: its block, with the class's defaults filled in and every feature gathered."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from encounters.files.fields import normalize
from encounters.files.vagabond.gear import Armor, Weapon
from encounters.files.vagabond.heroes.features import HeroOption, features_of, filled, look_up
from encounters.files.vagabond.heroes.keys import SKILLS, HeroKeys, counted

_STARTING_STATS = (6, 5, 4, 4, 4, 3)
_BEST_STAT = 7


class HeroProfile:
    def __init__(self, block: HeroKeys) -> None:
        """Raises ValueError if there are no Stats to be had."""
        self.level = block.level
        self.features: list[dict[str, Any]] = []
        self.unmodelled: list[str] = []
        hero_class = look_up("classes", block.calling) if block.calling else None
        usual: Mapping[str, Any] = (hero_class and hero_class.entry) or {}
        if block.stats is None and not usual:
            raise ValueError('"stats" is missing. Only a Hero of one of the book\'s classes can do without')
        self.stats: dict[str, int] = block.stats.model_dump() if block.stats else _usual_stats(usual, self.level)

        # A block with its own Stats is somebody's character, and gets no perks, armour or items that it does not list.
        kit = {} if block.stats else usual
        self.armor = block.armor or Armor.model_validate(kit.get("armor", "none"))
        weapons = map(Weapon.model_validate, usual.get("weapons", [])) if block.weapons is None else block.weapons
        self.weapons = _with_unique_names(list(weapons)) or [Weapon.model_validate("Unarmed")]
        self.casting: Mapping[str, Any] = usual.get("casting", {})
        self.trained = set(usual.get("trained", []) if block.trained is None else block.trained)
        self.trained |= {self.casting["skill"]} if self.casting else set()
        self.cast_skill: str = block.cast_skill or self.casting.get("skill") or min(SKILLS, key=self.difficulty)
        self.spells = self._spells(block)

        self._add("Class", hero_class)
        self._add("Ancestry", look_up("ancestries", block.ancestry) if block.ancestry else None)
        self._add_perks(kit.get("perks", [])[: (self.level - 1) // 2] if block.perks is None else block.perks)
        self._add_items(kit.get("items", []) if block.items is None else block.items)
        if block.bonuses:
            self.features.append({"name": "Bonuses", "adds": block.bonuses.model_dump()})
        for feature in self.features:
            if "unmodelled" in feature:
                self.unmodelled.append(f"{feature['name']}: {feature['unmodelled']}")

    def stat_of(self, skill: str) -> int:
        return self.stats[SKILLS[skill]]

    def difficulty(self, skill: str) -> int:
        return 20 - self.stat_of(skill) * (2 if skill in self.trained else 1)

    def saves(self) -> dict[str, int]:
        stats = self.stats
        return {
            "endure": 20 - 2 * stats["might"],
            "reflex": 20 - stats["dexterity"] - stats["awareness"],
            "will": 20 - stats["reason"] - stats["presence"],
        }

    def speed(self) -> int:
        return max(25 + 5 * (max(self.stats["dexterity"] - 2, 0) // 2) + self.added("speed"), 0)

    def hp(self) -> int:
        return max(self.stats["might"] * self.level + self.added("hp"), 1)

    def luck(self) -> int:
        return max(self.stats["luck"] + self.added("luck"), 0)

    def mana(self) -> int:
        return max(int(self.casting.get("mana", 0)) * self.level + self.added("mana"), 0)

    def added(self, what: str) -> int:
        """What all its features add to one number."""
        amounts = (feature.get("adds", {}).get(what, 0) for feature in self.features)
        return sum(int(filled(amount, {"level": self.level})) for amount in amounts)

    def gathered(self, key: str) -> list[Any]:
        return [one for feature in self.features for one in feature.get(key, [])]

    def _spells(self, block: HeroKeys) -> list[str]:
        """A full caster knows 4, and one more every 2 Levels; a half caster 2, and one more every 3."""
        is_full = self.casting.get("mana") == 4
        known = 4 + (self.level - 1) // 2 if is_full else 2 + (self.level - 1) // 3
        chosen = self.casting.get("spells", [])[:known] if block.spells is None else block.spells
        return list({normalize(name): name for name in [*chosen, *self.casting.get("always", [])]}.values())

    def _add(self, kind: str, option: HeroOption | None) -> None:
        if option is not None and option.entry is None:
            self.unmodelled.append(f"{kind}: {option.name}")
        elif option is not None:
            features = features_of(option, self.level)
            self.features += [one for one in features if self.armor.kind in one.get("wearing", [self.armor.kind])]

    def _add_perks(self, chosen: list[str]) -> None:
        had = set(self.gathered("replaces"))
        for perk in [look_up("perks", name) for name in [*self.gathered("grants"), *chosen]]:
            if perk.name not in had or (perk.entry or {}).get("stacks"):
                self._add("Perk", perk)
            had.add(perk.name)

    def _add_items(self, written: list[str]) -> None:
        counts: Counter[str] = Counter()
        for count, name in map(counted, written):
            counts[look_up("items", name).name] += count
        for name, count in counts.items():
            item = look_up("items", name)
            self._add("Item", item._replace(choice=str(min(count, 99))))


def _with_unique_names(weapons: list[Weapon]) -> list[Weapon]:
    """Of two that differ and share a name, such as a silver Dagger and a plain one, the second is Dagger 2."""
    named = []
    for weapon in weapons:
        namesakes = [(one.dice(), one.types(), one.properties) for one in weapons if one.name == weapon.name]
        number = namesakes.index((weapon.dice(), weapon.types(), weapon.properties)) + 1
        named.append(weapon if number == 1 else weapon.model_copy(update={"name": f"{weapon.name} {number}"}))
    return named


def _usual_stats(hero_class: Mapping[str, Any], level: int) -> dict[str, int]:
    """The class lists the Stats from best to worst. Each even Level raises the best that can still rise."""
    stats = dict(zip(hero_class["stats"], _STARTING_STATS, strict=True))
    for _ in range(level // 2):
        stats[next(name for name, value in stats.items() if value < _BEST_STAT)] += 1
    return stats
