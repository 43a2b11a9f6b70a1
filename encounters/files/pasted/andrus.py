"""A printed Andrus stat block. Where a printed total differs from its parts, the total stands, with a warning."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, cast

from encounters.andrus.character import ARMORS, Character
from encounters.andrus.traits import LINEAGES
from encounters.files.andrus.block import ATTRIBUTES, MAX_ACTIONS, SIZES, TIER_HEALTH, Settings, StatBlock
from encounters.files.andrus.build import build_creature
from encounters.files.fields import MAX_NAME, fold
from encounters.files.outside import Converted
from encounters.files.pasted.andrus_entries import Item, add_ability, add_attack
from encounters.files.pasted.heads import find_heads
from encounters.files.pasted.lines import (
    LONGEST_REMINDER,
    UNNAMED,
    Flow,
    Line,
    Unread,
    is_title,
    one_line,
    reminders,
)

_LOOK_BACK = 20
_TIERS = "|".join(TIER_HEALTH)
_BODY = re.compile(
    r"(?i)(?<![a-z(])(?:Attributes[ :-]{0,4})?Body(?:: ?[0-9]{1,3} ?D|:$)"
    r"|^(?:Attributes[ :-]{0,4})?Body [0-9]+D,? ?(?:- )?Speed"
)
_TITLE = re.compile(rf"(?i)([^:]{{1,120}}?) ?\(({_TIERS})\)")
_HEADINGS = r"Attributes|Talents|Combat\s?Statistics|Saves|Attacks|Special\s?Abilities|Tactics|Lore|Rewards"
_SECTION = re.compile(
    rf"(?m)(?:^|(?<=[.)D] )|(?<=Defense ))({_HEADINGS}|{_HEADINGS.upper().replace('S?', 's?')})"
    r"(?!:?\s?[0-9]{1,3}\s?D)(?::|$|(?=\s?[-\u2022A-Z]))"
)
_LINEAGES = {fold(name): name for name in LINEAGES}
_PROSE = ("tactics", "lore", "rewards")
_TOP = re.compile(
    rf"(?i)Type:\s?(?P<type>[^:]{{1,120}}?)(?=\s?(?:Power\s?Tier|Size):|\n[A-Z]{{1}}[a-z]+\b(?<!Threat)(?<!Power)(?!\))|\n?\Z)"
    rf"|(?:Threat\s)?Power\s?Tier:\s?(?P<tier>{_TIERS})|Size:\s?(?P<size>{'|'.join(SIZES)})"
)
_DASH_AFTER_A_FIGURE = re.compile(r"(?<=[0-9]\s)-(?=\s[A-Z])")
"""It divides a list, where in Vagabond it would number a row."""
_DICE = re.compile(r"([0-9]{1,3}) ?[Dd]6?\b")
_SUM = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")


def anchors(lines: Sequence[Line]) -> list[int]:
    """The line of each block's Body."""
    return [at for at, line in enumerate(lines) if _BODY.search(line.text)]


def start_of(lines: Sequence[Line], floor: int, anchor: int) -> int:
    """The line of `NAME (Tier)`, or else the nearest title above the labels."""
    above = range(anchor, max(floor, anchor - _LOOK_BACK) - 1, -1)
    first = min([anchor, *[at for at in above if re.match("(?i)Type:|Attributes", lines[at].text)][:2]])
    titled = [at for at in above if _TITLE.match(lines[at].text)]
    plain = [at for at in above if at < first and is_title(lines[at].text) and not _SECTION.match(lines[at].text)]
    return [*titled, *plain, first][0]


def read_block(lines: Sequence[Line]) -> tuple[list[Converted], Unread]:
    flow = Flow(lines)
    title = _TITLE.match(lines[0].text)
    is_named = is_title(lines[0].text) and not _SECTION.match(lines[0].text)
    name = title[1] if title else lines[0].text if is_named else ""
    keys: dict[str, Any] = {"talents": {}, "actions": [], "traits": [], "unmodelled": []}
    keys |= {"tier": title[2].lower()} if title else {}
    items, loose, prose = _scan(flow, title.end() if title else len(name), keys)
    printed: dict[str, int] = {}
    rest = [item for item in items if not _take_figure(item, keys, printed)]
    if missing := [key.capitalize() for key in ATTRIBUTES if key not in keys]:
        raise ValueError(f'{" and ".join(missing)} cannot be read. Write each Attribute like "{missing[0]}: 3D"')
    _built(keys)
    warnings = [] if name else [f'No name was found, so it is called "{UNNAMED}". Put its name on the first line.']
    unread: Unread = []
    for count, item in enumerate(rest):
        is_attack = item.section == "attacks" or (not item.section.startswith("special") and "vs" in item.text)
        is_whole = count < MAX_ACTIONS and (add_attack(item, keys, warnings) if is_attack else add_ability(item, keys))
        unread += [] if is_whole else [(item.line, str(item)[:LONGEST_REMINDER])]
    keys["unmodelled"] = [text for _, text in unread] + reminders(loose) + keys["unmodelled"]
    _trust_totals(keys, printed, warnings)
    warnings += [] if keys["actions"] else ["No attack was read."]
    name = (name.title().replace("'S", "'s") if name.isupper() else name)[:MAX_NAME].strip() or UNNAMED
    return [Converted(name, "andrus", keys, warnings=tuple(warnings), line=lines[0].number)], unread + loose + prose


def _scan(flow: Flow, start: int, keys: dict[str, Any]) -> tuple[list[Item], Unread, Unread]:
    """The entries, the stray text, and the prose of Tactics, Lore and Rewards."""
    text = flow.text
    sections = [("", start, start), *((fold(one[1]), *one.span()) for one in _SECTION.finditer(text, start))]
    items: list[Item] = []
    loose: Unread = []
    prose: Unread = []
    for (section, heading, at), (_, end, _) in pairwise([*sections, ("", len(text), 0)]):
        if section in _PROSE:
            prose += flow.pieces(heading, end)
            if section == "tactics" and (tactics := one_line(text[at : flow.end_of_entry(at, end)]).lstrip("- ")):
                keys["unmodelled"].append(f"Tactics: {tactics}"[:LONGEST_REMINDER])
            continue
        for found in _TOP.finditer(text, at, end) if not section else ():
            loose += flow.pieces(at, found.start())
            keys |= {key: found[key].lower() for key in ("tier", "size") if found[key]}
            words = map(fold, re.split(r"[(),/]", (found["type"] or "").removesuffix("Threat")))
            keys |= next(({"lineage": _LINEAGES[word]} for word in words if word in _LINEAGES), {})
            at = found.end()
        part = _DASH_AFTER_A_FIGURE.sub("\u2022", text[at:end])
        if section in ("attributes", "talents", "saves", "combatstatistics"):
            part = _with_colons(part)
        heads = list(
            find_heads(part, [one - at for one in flow.bullets[bisect(flow.bullets, at) : bisect(flow.bullets, end)]])
        )
        limits = [at + head.start for head in heads] + [end]
        loose += flow.pieces(at, limits[0])
        for head, limit in zip(heads, limits[1:], strict=True):
            stop = flow.end_of_entry(at + head.end, limit)
            said = one_line(part[head.end : stop - at]).rstrip(" -\u2022,;|")
            items.append(Item(flow.line_at(at + head.start).number, section, head.name, head.brackets, said))
            loose += flow.pieces(stop, limit)
    return items, loose, prose


def _with_colons(part: str) -> str:
    """`Strike 2D` as `Strike:2D`, outside brackets. The length stays the same."""
    return re.sub(r"(\((?:[^()]|\([^()]{0,200}\)){0,200}\))|(?<=[a-z]) (?=[0-9])", lambda one: one[1] or ":", part)


def _take_figure(item: Item, keys: dict[str, Any], printed: dict[str, int]) -> bool:
    label = fold(item.name)
    value = _SUM.sub("", item.text[:400]).strip(" .")
    dice = _DICE.fullmatch(value)
    number = re.fullmatch(r"([0-9]{1,5}) ?(?:ft|feet|')?", value)
    if label in ATTRIBUTES and dice and label not in keys:
        keys[label] = int(dice[1])
    elif label in ("health", "move") and number and label not in keys:
        keys[label] = int(number[1])
    elif label == "defense" and number:
        printed[label] = int(number[1])
    elif label == "armor" and fold(value) in ARMORS:
        keys[label] = fold(value)
    elif label.removesuffix("save") in ATTRIBUTES and label not in ATTRIBUTES and dice:
        printed[label.removesuffix("save")] = int(dice[1])
    elif dice and item.section in ("talents", "attributes", "") and label not in ATTRIBUTES:
        if len(keys["talents"]) >= MAX_ACTIONS or label in map(fold, keys["talents"]):
            return False
        keys["talents"][item.name] = int(dice[1])
    else:
        return False
    return True


def _built(keys: dict[str, Any]) -> Character:
    try:
        return cast(Character, build_creature(UNNAMED, StatBlock.model_validate(keys), Settings.model_validate({})))
    except ValueError:
        raise ValueError("its figures are past what a creature can have") from None


def _trust_totals(keys: dict[str, Any], printed: dict[str, int], warnings: list[str]) -> None:
    built = _built(keys)
    derived = {"defense": built.defense, "body": built.body_save, "speed": built.speed_save, "wit": built.wit_save}
    for key, total in printed.items():
        if total != derived[key]:
            keys |= {key: total} if key == "defense" else {"saves": keys.get("saves", {}) | {key: total}}
            label, unit = ("Defense", "") if key == "defense" else (f"{key.capitalize()} Save", "D")
            warnings.append(f"{label} is {total}{unit} as printed, though its parts give {derived[key]}{unit}.")
    if "health" not in keys:
        warnings.append(f"No Health was read, so it is {built.hp}, from its Body and tier.")
    _built(keys)
