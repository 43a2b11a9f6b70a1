"""Traits and Lasting effects in words, from their blocks."""

from collections.abc import Sequence
from string import capwords

from encounters.files.vagabond import wording
from encounters.files.vagabond.blocks import LastingBlock, TableBlock, TraitBlock

_ENDINGS = {"hurt": "until hurt", "acts": "until it acts", "used": "once", "source-down": "while the source stands"}
_TIMES = {
    "1 rounds": "1 Round", "this turn": "this Turn", "next turn": "through the next Turn", "focus": "Focus",
    "held": "Grappled", "fight": "the whole fight", "shift": "the rest of the Shift", "rest": "until a Rest",
}  # fmt: skip
_LIMITS = {
    "1/turn": "once a Turn", "1/round": "once a Round", "1/fight": "once a fight", "1/shift": "once a Shift",
    "1/rest": "once a Rest", "1/day": "once a Day",
}  # fmt: skip


def tell_lasting(block: LastingBlock) -> str:
    """Such as "Burning (Cd6 damage)"."""
    time = _TIMES.get(block.duration, block.duration.replace("rounds", "Rounds"))
    facts = [time + " damage" * block.bites, *(_ENDINGS[ending] for ending in block.ends)]
    if block.save_ends:
        facts.append(f"{_saves(block.save_ends)} each Turn ends it")
    if block.patch is not None:
        facts.append(f"for those within {block.patch} ft of the spot")
    name = " and ".join(status.title() for status in block.status) or block.name
    return f"{name} ({'; '.join([', '.join(facts), *(tell_trait(trait, True) for trait in block.traits)])})"


def tell_trait(block: TraitBlock, with_trigger: bool = False) -> str:
    """Such as "when it is hurt, if the attack is melee: Reflex or d4 acid damage"."""
    triggers = [wording.TRIGGERS.get(when, when).format(wording.BEINGS[block.of]) for when in block.when]
    other = _other(block)
    facts = [
        " or ".join(triggers) * with_trigger,
        "if " * bool(block.provisos) + " and ".join(tell_proviso(text, other) for text in block.provisos),
        _LIMITS.get(block.limit, block.limit.replace("/", " times a ")),
        block.chance,
    ]
    if block.to in wording.CROWDS:
        facts.append(f"for {wording.CROWDS[block.to]} {f'within {block.range} ft' if block.range else 'in sight'}")
    elif block.to != "other":
        facts.append(f"for {'itself' if block.to == 'self' else wording.BEINGS[block.to]}")
    what = _tell_effects(block.do, block.when)
    if block.save:
        what = f"{_saves(block.save)}{f' {block.save_bonus:+}' if block.save_bonus else ''} or {what}"
    if block.otherwise:
        what += f", and on a pass {_tell_effects(block.otherwise, block.when)}"
    return ": ".join(filter(None, [", ".join(filter(None, facts)), what]))


def tell_proviso(text: str, other: str = "the target") -> str:
    """Such as "the target is not larger", from `not other larger`."""
    words = text.split()
    denied = words[0] == "not"
    words = words[denied:]
    party = words.pop(0) if len(words) > 1 and words[0] in ("self", "other", "actor", "target") else "self"
    if words[0] in wording.CIRCUMSTANCES:
        return _fill(wording.CIRCUMSTANCES, words).replace(" is ", " is not ", denied)
    if words[0] not in wording.FACTS:
        return text.replace("-", " ")
    if words[0] == "within" and party == "self":
        party = "other"
    verb, _, rest = _fill(wording.FACTS, words).partition(" ")
    if denied:
        verb = f"{verb} not" if verb == "is" or rest.startswith(("moved", "had", "hit")) else "does not have"
    return f"{other if party == 'other' else wording.BEINGS[party]} {verb} {rest}"


def tell_phrase(text: str, when: Sequence[str] = ()) -> str:
    """Such as "2d6 fire damage", from `damage 2d6 fire`."""
    words = text.lower().split()
    on_self = words[0] == "self"
    words = words[on_self:]
    if words == ["negate"] and len(when) == 1 and when[0] in wording.NEGATIONS:
        return wording.NEGATIONS[when[0]]
    told = _fill(wording.EFFECTS, words)
    if not on_self:
        return told
    return f"it {told}" if wording.EFFECTS.get(words[0], "").partition(" ")[0].endswith("s") else f"{told} for itself"


def _fill(table: dict[str, str], words: list[str]) -> str:
    value = " ".join(words[1:])
    value = " or ".join(capwords(one) if words[0] in wording.PROPER else one for one in value.split("/"))
    return " ".join(table.get(words[0], words[0].replace("-", " ") + " {}").replace("{}", value).split())


def _other(block: TraitBlock) -> str:
    if block.of != "self":
        return "that one"
    if set(block.when) <= {"attacking", "forcing", "damaging", "healing", "attacks", "hit", "aids", "kill"}:
        return "the target"
    if set(block.when) <= {"targeted", "saving", "attacked", "struck", "defended", "undefended", "harm", "hurt"}:
        return "the attacker"
    return wording.BEINGS["other"]


def _tell_effects(blocks: Sequence[str | TraitBlock | TableBlock | LastingBlock], when: list[str]) -> str:
    return " and ".join(_tell_effect(block, when) for block in blocks)


def _tell_effect(block: str | TraitBlock | TableBlock | LastingBlock, when: list[str]) -> str:
    if isinstance(block, TableBlock):
        return f"(one at random: {'; '.join(map(tell_trait, block.one_of))})"
    if isinstance(block, TraitBlock):
        return f"({tell_trait(block)})"
    return tell_phrase(block, when) if isinstance(block, str) else tell_lasting(block)


def _saves(saves: list[str]) -> str:
    return " or ".join(save.title() for save in saves)
