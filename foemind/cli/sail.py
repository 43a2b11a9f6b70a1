"""A ship engagement in the terminal. Questions go to standard error, so that standard output is only the result."""

import re
import sys
from pathlib import Path

from encounters.core.dice import Question
from encounters.files.errors import InputError, Problem, printable
from encounters.files.fields import normalize
from foemind.cli.terminal import plain, show
from planner.arguments import find_policy
from planner.ships.sailing import Logbook, Sailing, find_order

PLAYER = "player"


def sail(
    fight: str, captains: tuple[str, str], orders: str, typed: bool, out: str | None, seed: int | None, quiet: bool
) -> Logbook:
    """The engagement is left unfinished if standard input ends while a player is being asked."""
    policies = [PLAYER if normalize(name) == PLAYER else find_policy(name) for name in captains]
    given = [word.strip() for word in re.split("[,;]", orders) if word.strip()]
    for word in given:
        find_order(word)
    if given and PLAYER not in policies:
        raise InputError([Problem("", None, "orders are for a player's ship, and the planner commands both")])
    if out is not None and (Path(out).exists() or not Path(out).parent.is_dir()):
        cause = "it exists already. Name a new file" if Path(out).exists() else "there is no such folder"
        raise InputError([Problem(out, None, cause)])
    sailing = Sailing(fight, seed)

    def tell(*lines: str) -> None:
        if not quiet:
            show(*(plain(line, "bold" if line.startswith("Round ") else "") for line in lines))

    tell(*sailing.log)
    try:
        while not sailing.is_over:
            order = None
            if sailing.acting is not None:
                policy = policies[sailing.acting]
                order = _players_order(sailing, given) if policy == PLAYER else sailing.advice(policy)
            tell(*(_with_typed_dice(sailing, order) if typed else sailing.step(order)))
    except EOFError:
        tell("The engagement is left unfinished.")
    if out is not None and sailing.can_board:
        sailing.write_boarding(out)
        tell(f"The deck fight is in {out}.")
    elif out is not None:
        tell(f"There is no boarding, so {out} is not written.")
    elif sailing.can_board:
        tell('For the deck fight, set "range: alongside" under "ships", or sail with --out FILE.')
    tell(f"Seed {sailing.seed}")
    return sailing.logbook()


def _players_order(sailing: Sailing, given: list[str]) -> str:
    """An order from the command line that the dice have made illegal is passed over."""
    side = sailing.now.waiting[0]
    name = sailing.now.ships[side].name
    while True:
        if not given:
            for choice in sailing.choices():
                _say(f"  {choice.order:<6}{name} {choice.say} Outlook: {choice.outlook}.")
        order = given.pop(0) if given else _ask(f"Order for {name}")
        try:
            refusal = sailing.now.refusal(side, find_order(order))
        except InputError as error:
            _say(str(error))
            continue
        if not refusal:
            return order
        _say(f"{name} cannot {order}: {refusal}.")


def _with_typed_dice(sailing: Sailing, order: str | None) -> list[str]:
    rolled: list[list[int]] = []
    while True:
        try:
            return sailing.step(order, rolled)
        except Question as question:
            rolled.append([int(number) for number in re.findall(r"-?[0-9]{1,9}", _ask(str(question)))])
        except ValueError as error:
            _say(f"{error}.")
            rolled.pop()


def _say(words: str, end: str = "\n") -> None:
    print(printable(words), end=end, file=sys.stderr, flush=True)


def _ask(question: str) -> str:
    _say(f"{question}? ", end="")
    return input().strip()
