"""A board with no map: named spots that hold any number of creatures, and the range bands between them."""

from difflib import get_close_matches
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from encounters.core.board import Board, Edges, height_suffix, split_height
from encounters.core.places import at_altitude, node_of


@final
class Spots(Board):
    """`feet` holds the distance between every two nodes, a row for each. Within one spot it is Close."""

    def __init__(self, names: list[str], feet: list[int], places: list[int], edges: Edges, exits: list[int]) -> None:
        super().__init__(places, [0] * len(names), edges, exits)
        self.shares_places = True
        self.names: Final = names
        self.spot_feet = vec[i64](feet)

    def sees(self, place: i64, width: i64, other: i64, other_width: i64) -> bool:
        return True

    def around(self, place: i64, width: i64, own_width: i64, feet: i64) -> vec[i64]:
        return self.places

    def outermost(self, origin: i64, nodes: vec[i64]) -> vec[i64]:
        found = vec[i64]()
        for node in nodes:
            if node != node_of(origin):
                found = append(found, self.places[node])
        return found

    def name(self, place: i64) -> str:
        return self.names[node_of(place)] + height_suffix(place)

    def find(self, name: str) -> i64:
        spot, height = split_height(name)
        for node, known in enumerate(self.names):
            if known.casefold() == spot.casefold():
                return at_altitude(self.places[node], height)
        likely = get_close_matches(spot, self.names, 1)
        raise ValueError(f'no spot is called "{spot}"' + (f'. Did you mean "{likely[0]}"?' if likely else ""))
