"""A creature as Foundry's Vagabond system stores it, read into a stat block of our own format."""

import html
import re
from collections.abc import Mapping
from typing import Any

from encounters.files.fields import fold, quote, read_feet
from encounters.files.vagabond.blocks import FoeBlock
from encounters.files.vagabond.prose.splitting import play_split
from encounters.files.vagabond.prose.statblock import Entry, read_entries
from encounters.vagabond.terms import DAMAGE_TYPES, KINDS, SAVES, STATUSES

_SENSES = ("darksight", "blindsight", "allsight", "echolocation", "seismicsense", "telepathy")
_ALSO_SPELLED = {
    "blindsense": "blindsight", "darkvision": "darksight", "tremorsense": "seismicsense", "slash": "slashing",
    "pierce": "piercing", "physicalfromnonrelics": "physical", "fatigue": "fatigued",
}  # fmt: skip
_IN_A_MAZE = r"(?i)only in (a |its )?(labyrinth|maze)"
_ATTACKS = {"ranged": "ranged", "castranged": "cast", "castclose": "cast"}
_WAYS = {"fly": "fly", "swim": "swim", "climb": "climb", "cling": "climb"}
_PASSING = {"phase": ["slippery"], "burrow": ["slippery", "sure-footed"]}
_MARKUP = re.compile(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}|</?[a-zA-Z][^<>]*>")
_PLAIN_KEYS = {"size": "size", "armor": "armor", "speed": "speed", "morale": "morale", "zone": "zone",
               "threatLevel": "threat_level"}  # fmt: skip


def read_actor(data: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A creature's name and stat block. Text and fields that are not understood go under `unmodelled`."""
    system = data.get("system")
    if not isinstance(system, Mapping) or not re.fullmatch(r"[0-9]{1,3}(\.[0-9]*)?", _text(system.get("hd"))):
        raise ValueError("this is not a Vagabond creature: system.hd: a number of Hit Dice is needed")
    block: dict[str, Any] = {"unmodelled": []}
    for field, key in _PLAIN_KEYS.items():
        if _text(system.get(field)) and not (key == "morale" and system[field] == 0):
            _put(block, key, system[field])
    read = read_entries(
        [_action(stored) for stored in _records(system.get("actions"))],
        [Entry(_text(one.get("name")), _text(one.get("description"))) for one in _records(system.get("abilities"))],
        read_feet(block.get("speed", 30)),
    )
    left = block["unmodelled"] + read["unmodelled"]
    block |= read | {"unmodelled": left}
    hd = float(system["hd"])
    block["hd"] = max(int(hd), 1)
    block["hp"] = max(int(hd if fold(block.get("size")) == "small" else hd * 4.5), 1)
    block["kind"] = [kind for kind in KINDS if fold(system.get("beingType")).removesuffix("s") == kind]
    block["immune"] = _known(_words(system.get("immunities")), DAMAGE_TYPES, "Immune", left)
    block["weak"] = _known(_words(system.get("weaknesses")), DAMAGE_TYPES, "Weak", left)
    block["status_immune"] = _known(_words(system.get("statusImmunities")), STATUSES, "Immune", left)
    senses = [one for one in _words(system.get("senses")) if not re.search(_IN_A_MAZE, one)]
    block["knacks"] += _known(list(map(_sense, senses)), _SENSES, "Sense", left)
    _add_movement(system, block)
    play_split(block)
    return _text(data.get("name")), block


def _text(value: Any) -> str:
    """Without Foundry's links and HTML."""
    return "" if value is None else html.unescape(_MARKUP.sub(lambda found: found[1] or " ", str(value))).strip()


def _listed(value: Any) -> list[Any]:
    """Foundry sometimes stores a list as an object with numbered keys."""
    return list(value.values()) if isinstance(value, Mapping) else value if isinstance(value, list) else [value]


def _records(value: Any) -> list[Mapping[str, Any]]:
    return [one if isinstance(one, Mapping) else {"name": one} for one in _listed(value) if one]


def _words(value: Any) -> list[str]:
    return [word.strip() for one in _listed(value) for word in re.split("[,;]", _text(one)) if word.strip(" -")]


def _action(stored: Mapping[str, Any]) -> Entry:
    """The flat damage is the printed average of the dice, so it counts only where there are none."""
    return Entry(
        name=_text(stored.get("name")),
        text=_text(stored.get("extraInfo")) or _caused(stored),
        note=_text(stored.get("note")),
        damage=_text(stored.get("rollDamage")) or _text(stored.get("flatDamage")),
        type=_text(stored.get("damageType")),
        recharge=_text(stored.get("recharge")),
        attack=_ATTACKS.get(fold(stored.get("attackType")), "melee"),
    )


def _caused(stored: Mapping[str, Any]) -> str:
    """The Statuses in an action's fields, as a rider. A Save of `any` is the action's own, and d4 there means Cd4."""
    said = []
    for one in _records(stored.get("causedStatuses")):
        save, lasts = fold(one.get("saveType")), re.sub(r"^(?=d[0-9]+$)", "C", _text(one.get("duration")))
        gate = f"Pass [{save}] or " if save in SAVES and save not in _text(stored.get("note")).lower() else ""
        if status := _text(one.get("statusId")):
            said.append(f"{gate}{status.capitalize()}{f' ({lasts})' if lasts else ''}.")
    return " ".join(said)


def _put(block: dict[str, Any], key: str, value: Any) -> None:
    try:
        FoeBlock.model_validate({"hp": 1, key: value})
        block[key] = value
    except ValueError:
        block["unmodelled"].append(f"{key.replace('_', ' ').capitalize()}: {quote(value)}")


def _sense(text: str) -> str:
    """Without its range."""
    return re.sub(r"(?i)\(?(near|far|[0-9]{1,4} ?('|\u2019|ft\.?|feet))\)?$", "", text).strip()


def _known(words: list[str], names: tuple[str, ...], label: str, left: list[str]) -> list[str]:
    spellings = {fold(name): name for name in names} | {way: one for way, one in _ALSO_SPELLED.items() if one in names}
    left += [f"{label}: {word[:200]}" for word in words if fold(word) not in spellings]
    return [spellings[fold(word)] for word in words if fold(word) in spellings]


def _add_movement(system: Mapping[str, Any], block: dict[str, Any]) -> None:
    """A way of moving that gives no number has the creature's Speed."""
    values = system.get("speedValues")
    for entry in _words(system.get("speedTypes")):
        way, _, feet = entry.lower().partition(" ")
        if way in _WAYS:
            stored = values.get(way) if isinstance(values, Mapping) else None
            _put(block, _WAYS[way], feet.strip("() ") or stored or block.get("speed", 30))
        elif way in _PASSING:
            block["knacks"] += _PASSING[way]
        else:
            block["unmodelled"].append(f"Movement: {entry[:200]}")
