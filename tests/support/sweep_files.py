"""Small sweep files."""

import json

BITE = {"name": "Bite", "attack": "melee", "damage": "d8"}
STATS = dict.fromkeys(("might", "dexterity", "awareness", "reason", "presence", "luck"), 4)
PIKE = {"stats": STATS, "level": 2, "trained": ["melee"], "weapons": ["spear"]}


def write_bestiary(folder, hp=6):
    creatures = {"Stoat": {"hp": hp, "actions": [BITE]}, "Boar": {"hp": 14, "actions": [BITE]}}
    path = folder / "beasts.json"
    path.write_text(json.dumps({"ruleset": "vagabond", "creatures": creatures}))
    return path


def write_spec(folder, **changes):
    """Two imported beasts, singly and in pairs, against one hero."""
    if not (folder / "beasts.json").exists():
        write_bestiary(folder)
    keys = {"ruleset": "vagabond", "import": "beasts.json", "creatures": {"Pike": PIKE}, "parties": ["Pike"]}
    path = folder / "sweep.yaml"
    keys |= {"counts": [1, 2], "fights": 12} | changes
    path.write_text("".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items()))
    return path
