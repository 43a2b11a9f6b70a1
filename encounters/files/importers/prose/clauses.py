"""A sentence's tree, as clauses that each know whom, when and on what terms they affect."""

import re
from dataclasses import dataclass, field
from typing import Any

from lark import Token

from encounters.files.importers.prose.notes import read_saves
from encounters.files.importers.prose.parser import Meaning, UnreadableError, kind_of, parse

CROWDS = ("enemy", "ally", "anyone")
_NAMED = re.compile("(?:if |while |when |unless )?(?:that )?(target|self) ")
"""A condition that names whom it is about."""


@dataclass
class Clause:
    outcome: Meaning
    who: str
    gate: Meaning | None = None
    """The Save that avoids it. Clauses that share one are avoided by one roll."""
    requirements: list[str] = field(default_factory=list)
    terms: Meaning = field(default_factory=dict)
    """Its trigger, limit and chance."""
    lasts: Meaning = field(default_factory=dict)
    dice: str = ""
    inside: list["Clause"] = field(default_factory=list)
    """What stands in brackets after it."""


@dataclass(frozen=True)
class Source:
    """What a text belongs to. `action` is the keys of the action, or None for an ability."""

    name: str
    action: Meaning | None = None
    creature: str = ""


def read_clauses(tokens: list[Token], subject: str) -> list[Clause]:
    """`subject` is whom "it" means until the sentence names another: `self` in an ability, and `other` in a rider."""
    tokens = list(tokens)
    for at in range(1, len(tokens) - 1):
        before, joint, after = (token.type for token in tokens[at - 1 : at + 2])
        if before == "FACT" and joint in ("_OR", "_AND") and after in ("FACT", "IF"):
            tokens[at] = Token("JOINT", str(tokens[at]))
    return _read_nodes(parse(tokens, "sentence").children, subject)


def _read_nodes(nodes: list[Any], subject: str, host: Clause | None = None) -> list[Clause]:
    """What precedes an outcome holds for the rest of the sentence, and what follows it, for the run that it ends."""
    clauses: list[Clause] = []
    run: list[Clause] = []
    lead = Clause({}, subject)
    for at, node in enumerate(nodes):
        kind = kind_of(node)
        meaning = _condition(node) if kind == "condition" else node.value if isinstance(node, Token) else {}
        if kind == "outcome":
            run = (
                run[:] if run and not (run[-1].requirements != lead.requirements or run[-1].terms != lead.terms) else []
            )
            run.append(_clause(node, lead))
            clauses.append(run[-1])
        elif kind == "gate":
            first = node.children[0]
            lead.gate, run = (
                {"save": first.value["save"].split("/")} if kind_of(first) == "GATE" else read_saves(first),
                [],
            )
            for trigger in node.children[1:]:
                _qualify(lead, trigger.value)
        elif kind == "WHEN" and host and host.dice and not run:
            continue
        elif meaning.get("when") == "turn-start" and subject == "other" and not host and _follows_status(clauses, run):
            _qualify(run[-1], meaning)
            clauses[-2].inside = [*clauses[-2].inside, run.pop()]
            clauses.pop()
        elif kind == "DICE" and host:
            host.dice = meaning["dice"]
        elif kind == "LASTING":
            if not (host or run):
                raise UnreadableError("a duration of nothing")
            for clause in run if not host else run[-1:] if run and "ends" in meaning else [host]:
                clause.lasts = meaning | clause.lasts
        elif kind == "WHO":
            if host and meaning["who"] not in ("it", "other"):
                raise UnreadableError("brackets are about the same Being")
            if not host:
                lead.requirements = run[-1].requirements if run and meaning["who"] == "it" else lead.requirements
                run = []
                _name(lead, meaning, subject)
        elif run and not _leads(nodes, at):
            for clause in run[-1:] if host else run:
                _qualify(clause, meaning)
        else:
            _qualify(host if host and not _leads(nodes, at) else lead, meaning)
    if lead.gate is not None and not any(clause.gate is lead.gate for clause in clauses):
        raise UnreadableError("a Save against nothing")
    if not clauses and not host:
        raise UnreadableError("nothing happens")
    return clauses


def _follows_status(clauses: list[Clause], run: list[Clause]) -> bool:
    """Whether "each Round" is about harm that lasts as long as a Status: "Restrained, taking d4 damage each Round"."""
    if len(run) < 2 or run[-1] is not clauses[-1] or run[-1].requirements:
        return False
    return "status" in run[-2].outcome and "do" in run[-1].outcome and "when" not in run[-1].outcome


def _leads(nodes: list[Any], at: int) -> bool:
    """Whether a condition belongs to a subject that follows it: "and Small Targets are knocked Prone"."""
    is_bare = kind_of(nodes[at]) == "condition" and nodes[at].children[0].type == "FACT"
    return is_bare and at + 1 < len(nodes) and kind_of(nodes[at + 1]) == "WHO"


def _name(lead: Clause, meaning: Meaning, subject: str) -> None:
    who = meaning["who"]
    if who == "it":
        who = lead.who if lead.who == "self" or subject == "other" else subject
    if not (who == "other" and lead.who in CROWDS):
        lead.who = who
    lead.requirements = lead.requirements + meaning.get("if", [])


def _qualify(clause: Clause, meaning: Meaning) -> None:
    if "when" in meaning and clause.terms.get("when", meaning["when"]) != meaning["when"]:
        raise UnreadableError("two triggers")
    clause.requirements = clause.requirements + meaning.get("if", [])
    clause.terms = clause.terms | {key: value for key, value in meaning.items() if key not in ("if", "who")}
    clause.who = meaning.get("who", clause.who)


def _clause(node: Any, lead: Clause) -> Clause:
    outcome = node.children[0].value
    clause = Clause(outcome, outcome.get("who", lead.who), lead.gate, lead.requirements, lead.terms)
    for child in node.children[1:]:
        if kind_of(child) == "DICE":
            clause.dice = child.value["dice"]
        else:
            clause.inside = _read_nodes(child.children, clause.who, clause)
    return clause


def _condition(node: Any) -> Meaning:
    """Only "if A and B" and "unless A or B" can be read, since every requirement in a list must hold."""
    negated = node.children[0].type == "UNLESS"
    meaning: Meaning = {"if": []}
    for token in node.children:
        if token.type == "JOINT" and (token.strip() == "or") != negated:
            raise UnreadableError("a choice of conditions")
        if token.type == "FACT":
            named = _NAMED.match(token)
            party = "$ " if named is None else "other " if named[1] == "target" else ""
            requirements = [one.replace("$ ", party) for one in token.value["if"]]
            if negated and len(requirements) != 1:
                raise UnreadableError("a choice of conditions")
            meaning |= token.value | {"if": meaning["if"] + [denied(one) if negated else one for one in requirements]}
    return meaning


def denied(requirement: str) -> str:
    return requirement.removeprefix("not ") if requirement.startswith("not ") else f"not {requirement}"


def requirements_of(clause: Clause, who: str = "") -> list[str]:
    subject = "" if (who or clause.who) == "self" else "other "
    return list(dict.fromkeys(one.replace("$ ", subject) for one in clause.requirements))
