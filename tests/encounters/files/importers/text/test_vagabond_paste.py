import re
import textwrap

import pytest
from manual import section

from encounters.files.errors import InputError
from encounters.files.importers.text.reader import MAX_TEXT, MOST_CREATURES, read_pasted
from encounters.files.vagabond.keys import FoeBlock

HERON = """\
Cinder Heron TL 2.5
Large Beast
HD: 4 (19 HP) Speed: 20', Fly 50'
Zone: Midline Morale: 8 # Appearing: d3
Armor: 2 [as Chain]
Senses: Darksight
Immune: Fire, Frightened
Weak: Cold, Cold Iron
Actions
Combo: 2\u00d7Beak and 1\u00d7Soot Gust
Soot Gust [Attack, Near Cone | Endure or Reflex] (Recharge Cd6): 7 (2d6) Fire, 1/2 dmg on pass
Beak [Melee Attack, 10']: 4 (d8) and Prone if Medium or smaller
Abilities
Magic Ward II: Spells cost 2 more Mana.
Nimble: Attacks targeting it can't gain Favor while it can Move.
"""
NEWT = "Bog Newt TL 0.5\nSmall Beast\nHD: 2 (2 HP) Speed: 10' Armor: 0\nNip [Melee Attack]: 2 (d4)\n"


def only(text):
    (creature,) = read_pasted(text, "paste").creatures
    return creature


def wrapped(text, width):
    return "\n".join(piece for line in text.splitlines() for piece in textwrap.wrap(line, width))


def test_a_clean_block_is_read_whole():
    pasted = read_pasted(HERON, "paste")
    (heron,) = pasted.creatures
    block = FoeBlock.model_validate(heron.keys)
    assert (heron.name, heron.ruleset, heron.warnings, pasted.unread) == ("Cinder Heron", "vagabond", (), [])
    assert (block.hp, block.hd, block.armor, block.speed, block.fly, block.morale) == (19, 4, 2, 20, 50, 8)
    assert (block.size, block.kind, block.zone, block.threat_level) == ("large", ["beast"], "midline", 2.5)
    assert (block.immune, block.status_immune, block.weak) == (["fire"], ["frightened"], ["cold", "cold-iron"])
    assert (block.ward, block.unmodelled) == (2, [])
    combo, gust, beak = block.actions
    assert combo.combo == ["Beak", "Beak", "Soot Gust"]
    assert (gust.damage, gust.area, gust.half, gust.recharge, gust.type) == ("2d6", "cone", True, "Cd6", ["fire"])
    assert (beak.damage, len(beak.riders)) == ("d8", 1)


DAMAGED = {
    **{f"wrapped at {width}": wrapped(HERON, width) for width in (22, 27, 33, 41, 58)},
    "Windows": "\ufeff" + HERON.replace("\n", "\r\n"),
    "double spaced": HERON.replace("\n", "\n\n"),
    "typeset": HERON.replace("fl", "\ufb02").replace("'", "\u2019").replace("1/2", "\u00bd").replace(" [", "\u00a0["),
    "hyphenated": HERON.replace("Reflex", "Re-\nflex").replace("targeting", "tar\u00ad\ngeting"),
    "merged": HERON.replace("Gust\nSoot", "Gust Soot").replace(".\nN", ". N"),
    "lost spaces": HERON.replace(": ", ":").replace("Magic Ward II", "MagicWardII").replace(" [", "["),
    "run together": HERON.replace("Spells cost 2 more Mana", "Spellscost2moreMana"),
    "Markdown": "## " + re.sub(r"(?m)^(\w[\w ]*)(:| \[)", r"- **\1**\2", HERON).replace("Actions", "### Actions"),
    "bold names": HERON.replace("Nimble:", "***Nimble.***"),
    "bullets": HERON.replace("\nBeak", "\n\u2022 Beak").replace("\nNimble", "\n\u2022\tNimble"),
    "capitals": re.sub(r"Cinder Heron|Actions|Abilities|Speed|Armor|Morale|Zone", lambda one: one[0].upper(), HERON),
    "no headings": HERON.replace("Actions\n", "").replace("Abilities\n", ""),
    "no colons": re.sub("(HD|Speed|Zone|Morale|Appearing|Armor|Senses|Immune|Weak):", r"\1", HERON),
    "dashes": re.sub(r" (?=Speed|Morale|# App)", " - ", HERON),
    "bars": re.sub(r" (?=Speed|Morale|# App)", " | ", HERON),
    "one paragraph": HERON.replace("\n", " "),
    "TL below": HERON.replace(" TL 2.5\nLarge Beast", "\nLarge Beast\nTL: 2.5"),
    "labels reversed": "\n".join([*(lines := HERON.splitlines())[:2], *lines[7:1:-1], *lines[8:]]),
    "labels last": HERON.replace("Weak: Cold, Cold Iron\n", "") + "Weak: Cold, Cold Iron",
    "values below": re.sub("(HD|Morale|Armor): ", "\\1:\n", HERON),
    "list wrapped": HERON.replace("Fire, Fr", "Fire,\nFr").replace("Cold Iron", "Cold\nIron"),
}


@pytest.mark.parametrize("way", DAMAGED)
def test_damage_changes_nothing(way):
    pasted = read_pasted(DAMAGED[way], "paste")
    assert [(one.name, one.keys) for one in pasted.creatures] == [("Cinder Heron", only(HERON).keys)]
    assert pasted.unread == []


def test_a_line_break_and_a_ligature_inside_brackets_leave_one_cone_with_a_choice_of_saves():
    text = "Flue Wisp TL 1\nHD: 2 (9 HP)\nSmoke Puff [Attack, Near Cone | Endure or\nRe\ufb02ex]: 7 (2d6)\n\nzzz?\n\nQq"
    (action,) = FoeBlock.model_validate(only(text).keys).actions
    assert (action.name, action.damage, action.area, action.save) == ("Smoke Puff", "2d6", "cone", ["endure", "reflex"])
    assert (8, "Qq") in read_pasted(text, "paste").unread


def test_headings_page_numbers_and_chapter_text_are_shown_and_kept_out_of_the_creature():
    text = "BIRDS OF THE FEN\n" + HERON.replace("Abilities", "114\nAbilities") + "The Far Shore\nFew go there."
    pasted = read_pasted(text, "paste")
    assert pasted.creatures[0].keys == only(HERON).keys
    assert pasted.unread == [(1, "BIRDS OF THE FEN"), (14, "114"), (18, "The Far Shore"), (19, "Few go there.")]


def test_what_may_bear_on_a_fight_stays_on_the_creature():
    text = NEWT.replace("Beast\n", "Beast\nA shy thing.\n") + "Slime: Swords warp on it.\n\nAt dusk it deals d6 more."
    pasted = read_pasted(text, "paste")
    assert pasted.creatures[0].keys["unmodelled"] == ["Slime: Swords warp on it.", "At dusk it deals d6 more."]
    assert [number for number, _ in pasted.unread] == [3, 6, 8]


def test_a_figure_that_cannot_be_read_is_not_guessed_in_silence():
    newt = only(NEWT.replace("Armor: 0", "Armor: varies"))
    assert newt.keys["unmodelled"] == ["Armor: varies"]
    assert newt.warnings == ("No Armor was read, so it is 0.",)


def test_several_blocks_keep_their_own_lines():
    creatures = read_pasted(HERON + NEWT.replace(" TL 0.5", "") + NEWT, "paste").creatures
    assert [(one.name, one.line) for one in creatures] == [("Cinder Heron", 1), ("Bog Newt", 16), ("Bog Newt", 20)]
    assert [creatures[0].keys, creatures[2].keys] == [only(HERON).keys, only(NEWT).keys]


def test_one_bad_block_is_reported_and_the_rest_are_read():
    pasted = read_pasted(NEWT.replace("(2 HP)", "(0 HP)") + HERON, "paste")
    assert [one.name for one in pasted.creatures] == ["Cinder Heron"]
    assert any(number == 3 and "left out" in text for number, text in pasted.unread)


ROWS = [["Variant", "TL", "HD", "Armor", "Spear"], ["Scout", "0.8", "1 (4 HP)", "0", "2 (d4)"]]
ROWS += [["War Chief", "2.1", "4 (18 HP)", "2", "7 (2d6)"]]


@pytest.mark.parametrize(
    "table",
    [
        "\n".join(map(" ".join, ROWS)),
        "\n".join(map("\t".join, ROWS)),
        "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 5, *ROWS[1:]]),
        "\n".join(map("\t".join, zip(*ROWS, strict=True))),
    ],
)
def test_a_table_of_variants_gives_a_creature_for_each(table):
    text = f"Reedling\nMedium Fae\nSpeed: 25' Morale: 6\nActions\nSpear [Melee Attack]: 3 (d6) and Prone\n{table}\n"
    pasted = read_pasted(NEWT + text + HERON, "paste")
    assert [one.name for one in pasted.creatures][1:] == ["Reedling, Scout", "Reedling, War Chief", "Cinder Heron"]
    blocks = [FoeBlock.model_validate(one.keys) for one in pasted.creatures[1:3]]
    assert [(one.hp, one.armor, one.speed, one.actions[0].damage) for one in blocks] == [
        (4, 0, 25, "d4"),
        (18, 2, 25, "2d6"),
    ]
    assert all(one.actions[0].riders for one in blocks)
    assert pasted.unread == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no stat block"),
        ("Bandit\nArmor Class 12\nHit Points 11 (2d8 + 2)\nSpeed 30 ft.", "no stat block"),
        ("&#" + "1" * 5000 + ";", "no stat block"),
        ("HD: 1\n" * (MOST_CREATURES + 1), "paste fewer"),
        ("a" * (MAX_TEXT + 1), "2 MB"),
    ],
    ids=["empty", "another game", "entity", "many", "long"],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=f"notes.txt: .*{cause}"):
        read_pasted(text, "notes.txt")


def test_the_blocks_in_the_manual_are_read_as_it_says():
    page = section("importing.md", "Pasted stat blocks")
    pasted = read_pasted("\n".join(re.findall(r"(?s)```\n(.*?)```", page)), "paste")
    assert [(one.name, one.warnings) for one in pasted.creatures] == [
        (name, ()) for name in ("Cinder Heron", "Reedling, Scout", "Reedling, War Chief", "Mire Warden")
    ]
    assert [text[:7] for _, text in pasted.unread] == ["Drag Un", "Tactics"]
