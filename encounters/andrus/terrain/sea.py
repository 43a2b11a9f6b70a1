"""Ships' decks, and the five sea states."""

from collections import deque
from typing import Final

from mypy_extensions import i64

from encounters.andrus.stat_blocks import Character
from encounters.andrus.traits import SEA_LEGS
from encounters.core.board.board import Board
from encounters.core.board.places import CLOSE, NEAR, OUT_OF_REACH, column, row
from encounters.core.board.terrain import ALOFT, CHASM, DECK, HATCH, HOLD, LEAP, RAIL, RIGGING, WALL, WATER

CALM: Final = 0
MODERATE: Final = 1
HEAVY_SEA: Final = 2
STORM: Final = 3
EXTREME: Final = 4
SEAS: Final = ("calm", "moderate", "heavy", "storm", "extreme")

ASHORE: Final = -1


def felt_sea(sea: i64, character: Character) -> i64:
    """The row of the table that applies to a creature on deck."""
    if not character.has(SEA_LEGS) or sea == EXTREME:
        return sea
    return HEAVY_SEA if sea == STORM else CALM


def steady_feet(sea: i64) -> i64:
    """How far one can go in a Turn with no roll to stay upright."""
    if sea == EXTREME:
        return CLOSE
    return i64(NEAR) if sea == STORM else OUT_OF_REACH


def footing_threshold(sea: i64) -> i64:
    return 3 if sea == EXTREME else 2


def ship_terrains(board: Board) -> list[int]:
    """Where a map marks no deck, all its solid ground is deck."""
    kinds = set(board.terrain)
    return [DECK, RAIL, RIGGING, HATCH, HOLD, ALOFT] if DECK in kinds else sorted(kinds - {WALL, WATER, CHASM})


def find_decks(board: Board) -> list[int]:
    """For each node, a number for its ship, or ASHORE. Rails part ships, and each belongs to the deck nearest it."""
    aboard = ship_terrains(board)
    kinds = list(board.terrain)
    if RAIL not in kinds:
        return [0 if kind in aboard else ASHORE for kind in kinds]
    decks = [ASHORE] * len(kinds)
    inboard = [kind for kind in aboard if kind != RAIL]
    for node, kind in enumerate(kinds):
        if kind in inboard and decks[node] == ASHORE:
            decks[node] = node
            _spread(board, decks, [node], inboard)
    _spread(board, decks, [node for node, deck in enumerate(decks) if deck != ASHORE], [RAIL])
    for node, kind in enumerate(kinds):
        if kind == RAIL and decks[node] == ASHORE:
            decks[node] = node
            _spread(board, decks, [node], [RAIL])
    return decks


def _spread(board: Board, decks: list[int], seeds: list[int], onto: list[int]) -> None:
    queue = deque(seeds)
    while queue:
        node = queue.popleft()
        for edge in range(board.edges.first[node], board.edges.first[node + 1]):
            if board.edges.mode[edge] >= LEAP:
                continue
            other = board.edges.to[edge]
            here, there = board.places[node], board.places[other]
            is_diagonal = column(here) != column(there) and row(here) != row(there)
            if decks[other] == ASHORE and board.terrain[other] in onto and not is_diagonal:
                decks[other] = decks[node]
                queue.append(other)
