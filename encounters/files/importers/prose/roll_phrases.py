"""Phrases that change a roll, each made of a change and the rolls that it applies to, in any of the usual orders."""

from collections.abc import Iterator

from encounters.files.importers.prose.parser import Phrase

_THEIR = "((all|any) )?((it|they|self|target) )?"
_AT_IT = "(made )?(against|targeting|that target|to hit) <it>"
_HAVE = "(have |gain |take |suffer |with |causing |grant )?"
_AVOID = "(against|to resist|to avoid|to end)( being)?"

# The words for some rolls, when they are made, and their requirements. `{}` is the value of a slot in those words.
_OWN: tuple[tuple[str, str, list[str]], ...] = (
    ("attack( check| roll)?", "attacking", ["attack"]),
    ("melee attack( check)?", "attacking", ["melee"]),
    ("ranged attack( check)?", "attacking", ["ranged"]),
    ("cast check", "attacking", ["cast"]),
    ("attack( check)? (and|or) cast check", "attacking", []),
    ("(check|d20 roll)( and save)?|attack( check)? and save", "attacking, saving", []),
    ("save", "saving", []),
    ("<saves> (save|check)", "saving", ["save {}"]),
    (f"(save|check) {_AVOID} <statuses>", "saving", ["against {}"]),
    ("(block|dodge) (and|or) (block|dodge)( check| save)?", "saving", ["defence"]),
)
_INCOMING = (
    (f"attack( check)? {_AT_IT}", ["attack"]),
    (f"melee attack( check)? {_AT_IT}", ["melee"]),
    (f"ranged attack( check)? {_AT_IT}", ["ranged"]),
    (f"(cast( check)?|spell) {_AT_IT}", ["cast"]),
    (f"(attack( check)? (and|or) cast )?check {_AT_IT}", ["other hero"]),
    ("(check|attempt) to (make|cause) <it>( to)? <statuses>", ["against {}"]),
    ("(check|attempt) to (grapple|shove) (or|and) (grapple|shove) <it>", ["with grapple/shove"]),
    ("(check|attempt)( made)? to grapple <it>", ["with grapple"]),
    ("(check|attempt)( made)? to shove <it>", ["with shove"]),
)
_FORCED = (
    ("(save|check) (made )?against (it|self) attack", ["attack"]),
    ("(save|check) (made )?against (it|self) (spell|cast)", ["cast"]),
    ("(check|attempt) to (block or dodge|dodge or block) (it|self) attack", ["attack"]),
)
# What any match holds, the words before the rolls or after them, and the effect for whoever rolls or the other party.
_CHANGES = (
    ("favor", f"{_HAVE}favor (on|to|for)|favor", "favored|(have|gain) favor", "favor", "hinder"),
    ("hinder", f"{_HAVE}hinder(ed)? (on|to|for)|hinder(ing)?", "hindered|have hinder", "hinder", "favor"),
    ("+", f"{_HAVE}<signed>( bonus)? (to|on)", f"{_HAVE}<signed> bonus", "check-bonus {}", "check-bonus {}"),
    ("-", f"{_HAVE}<signed>( penalty)? (to|on)", f"{_HAVE}<signed> penalty", "check-bonus {}", "check-bonus {}"),
    ("bonus", f"{_HAVE}<roll> bonus (to|on)", f"{_HAVE}<roll> bonus", "check-die {}", "check-die {}"),
    ("penalty", f"{_HAVE}<roll> penalty (to|on)", f"{_HAVE}<roll> penalty", "check-die -{}", "check-die -{}"),
)


def _orders(rolls: str, when: str, requirements: list[str], is_own: bool) -> Iterator[Phrase]:
    for word, before, after, own, others in _CHANGES:
        do = own if is_own else others
        in_rolls, in_change = int("{}" in "".join(requirements)), int("{}" in do)
        orders = ((f"({before}) {_THEIR}({rolls})", in_change, 0), (f"{_THEIR}({rolls}) ({after})", 0, in_rolls))
        for pattern, rolls_slot, change_slot in orders:
            needs = [one.replace("{}", f"{{{rolls_slot}}}") for one in requirements]
            effect = do.replace("{}", f"{{{change_slot}}}")
            yield Phrase("EFFECT", pattern, required_word=word, when=when, if_=needs, do=[effect])


ROLLS = (
    *(phrase for rolls, when, requirements in _OWN for phrase in _orders(rolls, when, requirements, True)),
    *(phrase for rolls, requirements in _INCOMING for phrase in _orders(rolls, "targeted", requirements, False)),
    *(phrase for rolls, requirements in _FORCED for phrase in _orders(rolls, "attacking", requirements, False)),
)
