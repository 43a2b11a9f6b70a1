"""A position as an encounter file, for download."""

import io
from copy import deepcopy

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import LiteralScalarString

from encounters.files.errors import InputError
from encounters.files.schema import LAST_ROUND
from encounters.files.writing import Keys
from planner.table.rebuilding import anchor, forget
from planner.table.saved import Position, read_setup


def encounter_text(position: Position) -> str:
    """The fight as it stands, as far as a file can say. One that is over is given as it was set up."""
    keys = _as_it_stands(position)
    try:
        read_setup(keys, is_under_way=False)
    except InputError:
        keys = deepcopy(position["setup"])
    if "map" in keys:
        keys["map"]["grid"] = LiteralScalarString("".join(f"{row}\n" for row in keys["map"]["grid"]))
    yaml, text = YAML(), io.StringIO()
    yaml.default_flow_style, yaml.width = None, 120
    yaml.dump(keys, text)
    return text.getvalue()


def _as_it_stands(position: Position) -> Keys:
    setup, state = deepcopy(position["setup"]), position["state"]
    _, rules = read_setup(setup)
    most = {member.id: member.creature.hp for member in rules.scenario.members}
    gone = {id for id, unit in state["units"].items() if unit["out"] == "gone"}
    for cue, trigger in enumerate(setup.get("triggers", [])):
        trigger["fired"] = cue in state["fired"]
    for group in setup["groups"]:
        now = state["groups"][group["name"]]
        group["members"] = [one for one in group["members"] if one["id"] not in gone]
        group.update({"broken": True} if now["broken"] else {})
        if "doctrine" in group or now["doctrine"]["name"]:
            group["doctrine"] = deepcopy(now["doctrine"])
        for one in group["members"]:
            unit = state["units"][one["id"]]
            one["at"] = anchor(unit["at"], setup["spots"]) if "spots" in setup else unit["at"]
            one.update(hp=0 if unit["out"] == "down" else unit["hp"], conditions=list(unit["conditions"]))
            for key, usual in (("hp", most[one["id"]]), ("conditions", [])):
                if one[key] == usual:
                    del one[key]
    if state["round"] > 1:
        setup["round"] = min(state["round"], LAST_ROUND)
    forget(setup, gone)
    if state["units"].get(setup.get("turn"), {}).get("out"):
        del setup["turn"]
    return setup
