"""Traits and Lasting effects in words, from their blocks."""

from encounters.files.vagabond.blocks import LastingBlock, TableBlock, TraitBlock

_ENDINGS = {"hurt": "until hurt", "acts": "until it acts", "used": "once", "source-down": "while the source stands"}


def tell_lasting(block: LastingBlock) -> str:
    """Such as "Burning (Cd6 damage)"."""
    time = block.duration.replace("1 rounds", "1 round").replace("fight", "the whole fight")
    facts = [time + " damage" * block.bites, *(_ENDINGS[ending] for ending in block.ends)]
    if block.save_ends:
        facts.append(f"{_saves(block.save_ends)} each Turn ends it")
    if block.patch is not None:
        facts.append(f"for those within {block.patch} ft of the spot")
    name = " and ".join(status.title() for status in block.status) or block.name
    return f"{name} ({'; '.join([', '.join(facts), *(tell_trait(trait, True) for trait in block.traits)])})"


def tell_trait(block: TraitBlock, with_trigger: bool = False) -> str:
    facts = ["/".join(block.when) + (f" of {block.of}" if block.of != "self" else "")] if with_trigger else []
    facts += [f"if {proviso}" for proviso in block.provisos]
    facts += [fact for fact in (block.limit, block.chance) if fact]
    if block.to in ("ally", "friend", "enemy", "anyone"):
        facts.append(
            f"to each {block.to}".replace("each anyone", "everyone else") + f" within {block.range or 'any'} ft"
        )
    elif block.to != "other":
        facts.append(f"to {block.to}")
    what = " and ".join(map(_tell_effect, block.do))
    if block.save:
        what = f"{_saves(block.save)}{f' {block.save_bonus:+}' if block.save_bonus else ''} or {what}"
    if block.otherwise:
        what += f", and on a pass {' and '.join(map(_tell_effect, block.otherwise))}"
    return f"{', '.join(facts)}: {what}" if facts else what


def _tell_effect(block: str | TraitBlock | TableBlock | LastingBlock) -> str:
    if isinstance(block, TableBlock):
        return f"(one at random: {'; '.join(map(tell_trait, block.one_of))})"
    if isinstance(block, TraitBlock):
        return f"({tell_trait(block)})"
    return block if isinstance(block, str) else tell_lasting(block)


def _saves(saves: list[str]) -> str:
    return " or ".join(save.title() for save in saves)
