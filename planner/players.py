"""The policies, by name."""

from encounters.core.ruleset import Ruleset
from planner.search.effort import Effort
from policies.book import Book
from policies.policy import Policy
from policies.random import Random
from policies.veteran import Veteran

POLICIES = ("random", "book", "veteran", "mastermind")


def make_policy(name: str, rules: Ruleset, seed: int, effort: Effort) -> Policy:
    """`seed` is 32 bits, as `fold_seed` gives."""
    if name == "mastermind":
        from planner.search.mastermind import Mastermind  # OR-Tools takes a third of a second to import.

        return Mastermind(rules, seed, effort)
    quick: dict[str, type[Policy]] = {"random": Random, "book": Book, "veteran": Veteran}
    return quick[name](rules, seed)
