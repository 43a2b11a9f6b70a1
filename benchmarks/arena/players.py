"""Contenders by name: a policy, then for `mastermind` its effort and any weights, as in `mastermind:200:solver=0`."""

from dataclasses import replace
from typing import Any

from encounters.core.ruleset import Ruleset
from planner.arguments import make_policy
from planner.search.effort import Effort
from planner.search.mastermind import Mastermind
from policies.policy import Policy
from policies.veteran.policy import Veteran
from policies.weights import SearchSettings, Style

CAUTIOUS = Style(caution=1.2, kill=0.8, thrift=0.8)


def contender(name: str, rules: Ruleset, seed: int) -> Policy:
    """An effort such as `0.1s` is in seconds. `mcts:200` is OpenSpiel's bot."""
    kind, *options = name.split(":")
    if kind == "cautious":
        veteran = Veteran(rules, seed)
        veteran.scorer.style = CAUTIOUS
        return veteran
    if not options:
        return make_policy(kind, rules, seed, Effort())
    amount, *weights = options
    effort = Effort(seconds=float(amount[:-1])) if amount.endswith("s") else Effort(rollouts=int(amount))
    if kind == "mcts":
        from arena.mcts import Mcts

        return Mcts(rules, seed, effort)
    pairs = (weight.split("=") for weight in weights)
    changes: dict[str, Any] = {key: type(getattr(SearchSettings(), key))(float(value)) for key, value in pairs}
    return Mastermind(rules, seed, effort, replace(SearchSettings(), **changes))
