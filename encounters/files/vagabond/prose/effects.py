"""What a clause does once it is set off: its effects, and how long they last."""

from typing import Any

from encounters.files.vagabond.prose.clauses import Clause, Source, provisos_of
from encounters.files.vagabond.prose.parser import Meaning, UnreadableError


def effects_of(clause: Clause, source: Source) -> list[Any]:
    """What a clause does at the moment that it is set off."""
    outcome = clause.outcome
    if "status" not in outcome and "when" not in outcome:
        if clause.inside or clause.dice:
            raise UnreadableError("brackets after an event")
        return list(outcome["do"])
    lasting: Meaning = {"status": [], "traits": []}
    at_once: list[Any] = []
    for part in (clause, *clause.inside):
        if part is not clause and (part.provisos or part.lasts):
            first = [f"other is {outcome['status']}"] if outcome.get("status") else []
            within = Clause(part.outcome, part.who, lasts=clause.lasts | part.lasts, dice=part.dice, inside=part.inside)
            at_once.append({"if": first + provisos_of(part), "do": effects_of(within, source)})
        else:
            _include(part, clause, source, lasting, at_once)
    if not (lasting["status"] or lasting["traits"]):
        if (
            not at_once
            and outcome.get("name") != "Deafened"
            and not any(part.outcome.get("harmless") for part in clause.inside)
        ):
            raise UnreadableError("a curse that says nothing")
        return at_once
    return [_timed(lasting, clause, source), *at_once]


def _include(part: Clause, host: Clause, source: Source, lasting: Meaning, at_once: list[Any]) -> None:
    outcome, traits = part.outcome, lasting["traits"]
    if part is not host and part.inside:
        raise UnreadableError("brackets in brackets")
    if "instead" in outcome:
        raise UnreadableError("other damage in brackets")
    lasting |= {key: outcome[key] for key in ("name", "for") if key in outcome}
    if outcome.get("status"):
        lasting["status"].append(outcome["status"])
    elif "when" in outcome and "do" in outcome:
        traits.append({"when": outcome["when"], "if": outcome.get("if", []), "do": outcome["do"]})
    elif "do" in outcome and ("when" in part.terms or "fatigue 1" in outcome["do"]):
        traits.append({"when": part.terms.get("when", "turn-start"), "to": "self", "do": outcome["do"]})
    elif "do" in outcome:
        at_once += outcome["do"]
    elif "status" not in outcome and not outcome.get("harmless"):
        raise UnreadableError("an idiom in brackets")
    if part.dice:
        damage = f"damage {part.dice} {_element(outcome.get('status', ''), source)}".strip()
        traits.append({"when": "turn-start", "to": "self", "do": [damage]})


def _element(status: str, source: Source) -> str:
    """Burning is of its action's element, or else fire."""
    own = [one for one in (source.action or {}).get("type", []) if one in ("acid", "cold", "shock")]
    return next(iter(own), "fire") if status == "burning" else "poison" if status == "sickened" else ""


def _timed(lasting: Meaning, clause: Clause, source: Source) -> Meaning:
    lasts, action = clause.lasts, source.action or {}
    first = next(iter(lasting["status"]), "")
    if first == "restrained" and action.get("attack", "melee") == "melee":
        usual = "held"
    elif action.get("focus"):
        usual = "focus"
    else:
        usual = "fight" if first in ("restrained", "burning", "sickened", "berserk", "") or lasts else "1 rounds"
    lasting["for"] = lasts.get("for", lasting.get("for", usual))
    if not first:
        lasting.setdefault("name", source.name)
    if lasts.get("bites") or (first == "burning" and lasting["for"].startswith("Cd") and not clause.dice):
        lasting |= {"bites": True, "type": lasts.get("type", _element(first, source)).replace("/", " ").split()}
    elif first == "burning" and not clause.dice:
        raise UnreadableError("Burning needs a die")
    if "each_minute" in lasts:
        late = {"when": "turn-start", "if": ["not round-at-most 6"], "chance": "1 in 6", "to": "self"}
        lasting["traits"].append(late | {"do": [f"damage {lasts['each_minute']} {_element(first, source)}".strip()]})
    ends = [lasts["ends"]] if "ends" in lasts else []
    if lasts.get("save_ends"):
        lasting["save_ends"] = (clause.gate or action).get("save") or "unknown"
    return {key: value for key, value in (lasting | {"ends": ends}).items() if value}
