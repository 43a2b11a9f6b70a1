import re
import textwrap

import pytest

from encounters.files.andrus.build import build_creature
from encounters.files.andrus.keys import Settings, StatBlock
from encounters.files.errors import InputError
from encounters.files.importers.text.reader import read_pasted

WARDEN = """\
MIRE WARDEN (Elite)
Type: Humanoid (Daza) Threat Power Tier: Elite Size: Large
Attributes - Body: 4D - Speed: 3D - Wit: 2D
Talents - Strike: 3D - Precision: 2D - Fortitude: 1D - Lore: 1D
Combat Statistics - Health: 29 (20 + Body 4 + Elite Modifier 5) - Defense: 2 (1 + (Speed 3 + Armor 1) \u00f7 3 = 2, \
round down) - Armor: Light (1)
Saves - Body Save: 5D (Body 4D + Fortitude 1D) - Speed Save: 2D (Speed 3D + Acrobatics 0D, \u2212 1D armor) - Wit \
Save: 2D (Wit 2D + Resolve 0D)
Attacks - Gaff: Body 4D + Strike 3D = 7D vs. Defense - Reed Bow: Speed 3D + Precision 2D = 5D vs. Defense
Special Abilities - Drag Under (Primary Action, Once per Encounter): Pulls a Close swimmer below. - Mud Call \
(Reaction, At Will): Frogs answer.
Tactics Opens with the bow.
Lore Older than the dyke.
Rewards A gaff.
"""


def only(text):
    (creature,) = read_pasted(text, "paste").creatures
    return creature


def built(text):
    return build_creature("Warden", StatBlock.model_validate(only(text).keys), Settings())


def test_a_clean_block():
    warden, sheet = only(WARDEN), built(WARDEN)
    assert (warden.name, warden.ruleset, warden.warnings) == ("Mire Warden", "andrus", ())
    assert [warden.keys[key] for key in ("tier", "size", "lineage", "armor")] == ["elite", "large", "daza", "light"]
    assert (sheet.hp, sheet.defense, sheet.body_save, sheet.speed_save, sheet.wit_save) == (29, 2, 5, 2, 2)
    assert warden.keys["actions"] == [
        {"name": "Gaff", "attack": "melee", "pool": "body+strike"},
        {"name": "Reed Bow", "attack": "ranged", "pool": "speed+precision"},
    ]
    assert sheet.unmodelled == [
        "Drag Under (Primary Action, Once per Encounter): Pulls a Close swimmer below.",
        "Mud Call (Reaction, At Will): Frogs answer.",
        "Tactics: Opens with the bow.",
    ]


DAMAGED = {
    **{
        f"wrapped at {width}": "\n".join(one for line in WARDEN.splitlines() for one in textwrap.wrap(line, width))
        for width in range(24, 80, 5)
    },
    "a bullet a line": WARDEN.replace(" - ", "\n- "),
    "no sums": re.sub(r"(?<=[0-9D]) \((?:[^()]|\([^()]*\))*\)", "", WARDEN),
    "no colons": re.sub(r"(Body|Speed|Wit|Strike|Health|Defense): ", r"\1 ", WARDEN),
    "commas": re.sub(r"(?<=D) - (?=\w+: [0-9])", ", ", WARDEN),
    "dots": WARDEN.replace(" - ", " \u2022 "),
    "Markdown": "# " + re.sub(r"- ([A-Z][\w ]+:)", r"- **\1**", WARDEN.replace(" - ", "\n- ")),
    "a label a line": WARDEN.replace(" Power", "\nPower").replace(" Size", "\nSize"),
    "one paragraph": WARDEN.replace("\n", " "),
    "lost spaces": re.sub(r": (?=[0-9])", ":", WARDEN),
    "a heading and a page": "Threats of the Fen\n\n" + WARDEN.replace("\nSaves", "\n31\nSaves"),
    "reordered": "\n".join((lines := WARDEN.splitlines())[:2] + lines[6:1:-1] + lines[7:]),
}


@pytest.mark.parametrize("way", DAMAGED)
def test_damage_changes_nothing(way):
    warden = only(DAMAGED[way])
    assert (warden.name, warden.keys) == ("Mire Warden", only(WARDEN).keys)


def test_printed_totals_stand_with_a_warning():
    text = WARDEN.replace("Defense: 2", "Defense: 4").replace("= 7D", "= 9D").replace("= 5D", "= 3D")
    text = text.replace("Body Save: 5D", "Body Save: 8D")
    sheet = built(text)
    assert (sheet.defense, sheet.body_save, [attack.dice for attack in sheet.attacks]) == (4, 8, [9, 3])
    assert len(only(text).warnings) == 4


def test_a_power_rolls_its_printed_pool_in_armor():
    text = WARDEN.replace("Lore: 1D", "Fire: 3D").replace("Speed 3D + Precision 2D", "Wit 2D + Fire 3D")
    assert only(text).keys["actions"][1]["attack"] == "cast"
    assert built(text).attacks[1].dice == 5


def test_a_rider_is_played_only_if_all_of_it_is_understood():
    rider = "7D vs. Defense, Body Save Threshold 2 or Prone"
    gaff = only(WARDEN.replace("7D vs. Defense", rider)).keys["actions"][0]
    assert (gaff["inflicts"], gaff["save"], gaff["save_threshold"]) == ("prone", "body", "2")
    keys = only(WARDEN.replace("7D vs. Defense", f"{rider} if it is wading")).keys
    assert "inflicts" not in keys["actions"][0]
    assert keys["unmodelled"][0].endswith("if it is wading")


def test_both_games_in_one_text():
    text = WARDEN + "Bog Newt TL 0.5\nHD: 2 (2 HP)\nNip [Melee Attack]: 2 (d4)\n" + WARDEN
    assert [one.ruleset for one in read_pasted(text, "paste").creatures] == ["andrus", "vagabond", "andrus"]


def test_a_missing_attribute_is_named():
    with pytest.raises(InputError, match="line 3: Wit cannot be read"):
        read_pasted(WARDEN.replace(" - Wit: 2D", ""), "paste")
