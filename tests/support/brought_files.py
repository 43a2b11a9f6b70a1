"""Small files of the outside formats, for the tests of the table."""

import base64
import io
import json
import zipfile

from PIL import Image

PASTED = """\
Bog Lurker
Medium Beast
HD: 3 (13 HP)
Speed: 30'
Armor: 1
Morale: 7
Zone: Frontline
Bite [Melee Attack]: 3 (d6)
"""


def actor(name, id="a1", hd=2):
    bite = {"name": "Bite", "attackType": "melee", "rollDamage": "d6"}
    system = {"hd": hd, "size": "medium", "beingType": "Beasts", "speed": 30, "armor": 0, "actions": [bite]}
    return json.dumps({"name": name, "type": "npc", "_id": id, "system": system}).encode()


def hero(hp=3, mana=1, luck=1):
    """A Level 2 Wizard with Might 4, and so 8 HP, and Luck 3."""
    scores = {"might": 4, "dexterity": 4, "awareness": 4, "reason": 6, "presence": 4, "luck": 3}
    system = {
        "attributes": {"level": {"value": 2}},
        "stats": {name: {"value": score} for name, score in scores.items()},
        "health": {"value": hp},
        "mana": {"current": mana},
        "currentLuck": luck,
    }
    items = [{"name": "Wizard", "type": "class", "system": {}}]
    return json.dumps({"name": "Odile", "type": "character", "system": system, "items": items}).encode()


def archive(files):
    raw = io.BytesIO()
    with zipfile.ZipFile(raw, "w") as out:
        for name, content in files.items():
            out.writestr(name, content)
    return raw.getvalue()


def png():
    raw = io.BytesIO()
    Image.new("RGB", (60, 30), "teal").save(raw, "png")
    return raw.getvalue()


def gatehouse():
    """6 x 3 squares. A wall parts columns C and D, but for an open portal in row 2. A light burns in A1."""

    def points(*pairs):
        return [{"x": x, "y": y} for x, y in pairs]

    keys = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 6, "y": 3}, "pixels_per_grid": 10},
        "line_of_sight": [points((3, 0), (3, 1)), points((3, 2), (3, 3))],
        "portals": [{"position": {"x": 3, "y": 1.5}, "bounds": points((3, 1), (3, 2)), "closed": False}],
        "lights": [{"position": {"x": 0.5, "y": 0.5}, "range": 1.2}],
        "image": base64.b64encode(png()).decode(),
    }
    return json.dumps(keys).encode()
