"""A JSON Schema of the encounter file, for editors, made from the models that read one."""

import json
from inspect import ismethod
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from encounters.files.andrus.ship_keys import ShipsKeys
from encounters.files.fields import OneOf
from encounters.files.game import GAMES, game_named
from encounters.files.schema import EncounterFile, GroupKeys, MapKeys, MemberKeys, SquareKeys
from encounters.files.sections.doctrines import DoctrineKeys
from encounters.files.sections.objectives import ObjectiveKeys
from encounters.files.sections.triggers import TriggerKeys

_TEXT = {"type": "string"}
_SCALAR = {"type": ["string", "number"]}


class _AsWritten(GenerateJsonSchema):
    """A model says what a value becomes. This widens that to the short forms in which it may be written."""

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        function: Any = schema["function"]["function"]
        inner = self.generate_inner(schema["schema"])
        if isinstance(function, OneOf):
            return {"enum": list(function.choices)}
        if ismethod(function):
            return inner
        if inner.get("type") == "array":
            return {"anyOf": [inner, inner.get("items", _TEXT), _TEXT]}
        if inner.get("type") == "object":
            return {"anyOf": [inner, {"type": ["string", "array"]}]}
        return {"anyOf": [inner, _SCALAR]} if "enum" in inner or "anyOf" in inner else {**inner, **_SCALAR}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        keys = super().model_schema(schema)
        keys["properties"] |= {key.replace("_", "-"): value for key, value in keys["properties"].items()}
        # Every model has one validator before its fields, to match keys. A second one reads a short form.
        inner: Any = schema["schema"]
        has_short_form = inner["type"] == inner.get("schema", {}).get("type") == "function-before"
        return {"anyOf": [keys, {"type": ["string", "number", "array"]}]} if has_short_form else keys

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        """Bounds that follow a validator come out under pydantic's own names."""
        text = json.dumps(value).replace('"ge":', '"minimum":').replace('"le":', '"maximum":')
        return dict(json.loads(text))

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_text() -> str:
    return json.dumps(encounter_schema(), indent=1) + "\n"


def encounter_schema() -> JsonSchemaValue:
    games = [game_named(name) for name in GAMES]
    models: list[type[BaseModel]] = [EncounterFile, MapKeys, SquareKeys, GroupKeys, MemberKeys, DoctrineKeys]
    models += [ObjectiveKeys, TriggerKeys, ShipsKeys, *(one for game in games for one in (game.settings, *game.blocks))]
    found, top = models_json_schema([(model, "validation") for model in models], schema_generator=_AsWritten)
    parts = top["$defs"]

    def ref(model: type[BaseModel]) -> JsonSchemaValue:
        return found[model, "validation"]

    def body(model: type[BaseModel]) -> JsonSchemaValue:
        part: JsonSchemaValue = parts[ref(model)["$ref"].rpartition("/")[2]]
        return part if "properties" in part else part["anyOf"][0]

    def listed(model: type[BaseModel]) -> JsonSchemaValue:
        return {"anyOf": [{"type": "array", "items": ref(model)}, {"type": "object", **ref(model)}]}

    def named(value: JsonSchemaValue) -> JsonSchemaValue:
        return {"type": "object", "additionalProperties": value}

    # The readers check these on their own, so the models leave them open.
    doctrine = {"anyOf": [ref(DoctrineKeys), _TEXT]}
    body(GroupKeys)["properties"].update(members=listed(MemberKeys), doctrine=doctrine, objective=ref(ObjectiveKeys))
    body(MapKeys)["properties"].update(grid={"type": ["string", "array"]}, legend=named(ref(SquareKeys)))
    body(TriggerKeys)["properties"].update(doctrine=named(doctrine))
    objective = body(ObjectiveKeys)
    del objective["required"]
    objective["properties"].update({kind: {} for kind in objective["properties"]["kind"]["enum"]})
    root = body(EncounterFile)
    root["properties"].update(
        {"$schema": _TEXT},
        map=ref(MapKeys),
        groups=listed(GroupKeys),
        triggers=listed(TriggerKeys),
        ships=ref(ShipsKeys),
        doctrines=named(doctrine),
    )
    by_game = [
        {
            "if": {"properties": {"ruleset": {"const": game.name}}, "required": ["ruleset"]},
            "then": {
                "properties": {"rules": ref(game.settings), "creatures": named({"anyOf": list(map(ref, game.blocks))})}
            },
        }
        for game in games
    ]
    del parts[EncounterFile.__name__]
    title = {"$schema": _AsWritten.schema_dialect, "title": "A Foemind encounter"}
    return {**root, **title, "allOf": by_game, "$defs": parts}
