"""The attacks and special abilities of a printed Andrus stat block."""

import re
from dataclasses import dataclass
from typing import Any

from encounters.andrus.character import ARMORS
from encounters.andrus.conditions import CONDITIONS
from encounters.andrus.gifts import DAMAGE_TYPES
from encounters.andrus.traits import GIFT_TRAITS, TRAITS
from encounters.files.andrus.block import TALENTS, StatBlock, pool_dice, ratings_of
from encounters.files.andrus.power_keys import TRADITION_NAMES
from encounters.files.fields import fold

_TRAITS = {fold(name): name for name in (*TRAITS, *GIFT_TRAITS)}
_TERM = r"(?:[^\W\d][\w' -]{0,40}?)? ?\(?[0-9]{1,3} ?D\)?"
_ATTACK = re.compile(
    rf"(?i)(?P<pool>{_TERM}(?: ?\+ ?{_TERM}){{0,4}})(?: ?= ?(?P<total>[0-9]{{1,3}}) ?D)?"
    r"(?: ?vs\.? ?(?:Defen[sc]e(?P<either> ?/ ?Threshold ?[0-9]{1,2})?|Threshold ?(?P<threshold>[0-9]{1,2})))?"
)
_RIDERS = re.compile(
    r"(?i)\b(?P<attack>melee|ranged)\b|\b(?:range:? )?(?P<range>close|near|far|distant)\b(?: range)?"
    r"|\+(?P<bonus>[0-9]{1,2}) damage"
    rf"|\b(?P<type>{'|'.join(DAMAGE_TYPES)})(?: damage)?\b"
    r"|(?:on a hit,? )?(?:the )?(?:target )?(?:must )?(?:(?:makes?|pass(?:es)?) an? )?(?P<save>body|speed|wit) save,? "
    r"(?:vs\.? |at )?\(?(?:threshold|th) ?(?P<save_threshold>[0-9]{1,2})\)?,? or (?:be |is |becomes? |falls? )?"
    rf"(?:knocked )?(?P<inflicts>{'|'.join(CONDITIONS[:11])})"
)
_SHOOTS = re.compile(r"(?i)bow\b|sling|pistol|rifle|musket|javelin|dart|throw|shot|spit")


@dataclass(frozen=True)
class Item:
    """`Name (brackets): text`, under a heading."""

    line: int
    section: str
    name: str
    brackets: tuple[str, ...]
    text: str

    def __str__(self) -> str:
        return f"{self.name}{''.join(f' ({one})' for one in self.brackets)}: {self.text}"


def add_attack(item: Item, keys: dict[str, Any], warnings: list[str]) -> bool:
    """Returns whether all of it is played. An attack against a Threshold alone has no target that we could know."""
    found = _ATTACK.match(item.text[:300])
    if found is None or found["threshold"]:
        return False
    ratings = ratings_of(keys)
    parts = [(fold(name), int(dice)) for name, dice in re.findall(r"([^+(0-9]*)\(?([0-9]+) ?[Dd]\)?", found["pool"])]
    terms = [name if ratings.get(name) == dice else f"{dice}d" for name, dice in parts]
    names = [name for name, _ in parts]
    rest = " ".join([*item.brackets, item.text[found.end() :]])
    said = {key: one.lower() for rider in _RIDERS.finditer(rest[:400]) for key, one in rider.groupdict().items() if one}
    is_odd = any(name in TRADITION_NAMES or ("wit" in names and name not in (*TALENTS, "wit", "")) for name in names)
    is_shot = "precision" in names or _SHOOTS.search(item.name) or said.get("range", "close") != "close"
    kind = "cast" if is_odd or found["either"] else said.get("attack") or ("ranged" if is_shot else "melee")
    is_whole = len(rest) <= 400 and not re.search(r"\w", re.sub(r"\band\b", "", _RIDERS.sub("", rest)))
    action: dict[str, Any] = {"name": item.name, **(said if is_whole else {}), "attack": kind}
    action |= {"range": said["range"]} if "range" in said and kind != "melee" else {}
    summed = sum(dice for _, dice in parts)
    total = int(found["total"] or summed)
    penalty = ARMORS.index(keys.get("armor", "none")) * (kind == "cast" and any(term in ratings for term in terms))
    short = total - (summed - penalty)
    action["pool"] = "+".join(terms + [f"{short}d"] * (short > 0)) if short >= 0 else f"{total}d"
    try:
        pool_dice(action["pool"], ratings)
        StatBlock.model_validate(keys | {"actions": [*keys["actions"], action]})
    except ValueError:
        return False
    keys["actions"].append(action)
    if short:
        warnings.append(f"{item.name} rolls {total}D as printed, though its parts give {total - short}D.")
    return is_whole and not found["either"]


def add_ability(item: Item, keys: dict[str, Any]) -> bool:
    """One that is named for a trait gives that trait. Its text may say more, so it is still listed."""
    trait = _TRAITS.get(fold(item.name))
    if trait is not None and trait not in keys["traits"]:
        keys["traits"].append(trait)
    return trait is not None and not item.text
