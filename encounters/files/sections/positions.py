"""Where the members stand: the `at` and `distances` keys, and squares for those that were given none."""

from encounters.core.board.board import Board, split_height
from encounters.core.board.graph import Terrain
from encounters.core.board.places import SQUARE, altitude, column, level, node_of, row
from encounters.core.board.range_bands import BANDS, MAX_SPOTS
from encounters.core.board.terrain import CHASM, WALL
from encounters.files.document import DocumentPart
from encounters.files.encounter import Bands
from encounters.files.fields import normalize, quote
from encounters.files.sections.groups import MemberDraft
from encounters.files.sections.placement import Placer, footprint

_HOME_SPOTS = ("the heroes' ground", "the foes' ground")


def place_on_map(drafts: list[MemberDraft], terrain: Terrain, board: Board, ceiling: int | None) -> None:
    """Checks the places that were given and, if the file is sound so far, finds the rest."""
    filled: dict[tuple[int, int], MemberDraft] = {}
    for one in drafts:
        if not one.at:
            continue
        try:
            place = board.find(one.at)
            if not one.part.document.is_under_way:
                _check_footing(one, board, place)
            _check_height(one, altitude(place), ceiling)
        except ValueError as error:
            one.part["at"][one.number].fault(str(error))
            continue
        one.at = board.name(place)
        spaces = [(square, level(place)) for square in footprint(board, node_of(place), one.width) if one.is_present]
        other = next((filled[space] for space in spaces if space in filled), None)
        if other is not None and not one.part.document.is_under_way:
            sizes = "".join(f". {_size(big)}" for big in (other, one) if big.width > 1)
            one.part["at"][one.number].fault(f"{one.id} cannot stand at {one.at}: it is taken by {other.id}{sizes}")
        filled.update(dict.fromkeys(spaces, one))
    if any(not one.at for one in drafts) and not drafts[0].part.document.problems:
        Placer(terrain, board, drafts).place_the_rest()


def _size(one: MemberDraft) -> str:
    return f"{one.name} fills {one.width} x {one.width} squares, right and down from {one.at}"


def _check_footing(one: MemberDraft, board: Board, place: int) -> None:
    width = one.width
    if board.terrain_at(place) == WALL:
        raise ValueError(f"{one.id} cannot stand at {one.at}: it is in a wall")
    if not board.fits(place, width):
        is_off = column(place) + width > board.columns or row(place) + width > board.rows
        cause = "it would run off the map" if is_off else "a wall or a change of height is in the way"
        raise ValueError(f"{one.id} does not fit at {one.at}: {cause}. {_size(one)}")
    if not altitude(place) and any(board.terrain[at] == CHASM for at in footprint(board, node_of(place), width)):
        raise ValueError(f"{one.id} cannot stand at {one.at}: it is a chasm. A flier can be above it, at {one.at}+10")


def _check_height(one: MemberDraft, squares: int, ceiling: int | None) -> None:
    if squares and one.creature is not None and not one.creature.fly:
        cause = f" in {one.creature.grounded_by}" if one.creature.grounded_by else ""
        raise ValueError(f"{one.id} cannot be in the air at {one.at}: {one.creature.name} does not fly{cause}")
    if ceiling is not None and squares * SQUARE > ceiling:
        raise ValueError(f"{one.at} is above the ceiling, which is {ceiling} ft")


def place_at_spots(
    drafts: list[MemberDraft],
    part: DocumentPart,
    distances: list[tuple[str, str, str]],
    ceiling: int | None,
    named: list[str],
) -> Bands:
    """A member with no `at` joins its group, or else its side."""
    spots = {normalize(name): name for name in named}

    def spot(name: str) -> str:
        return spots.setdefault(normalize(name), name)

    placed: list[tuple[MemberDraft, str]] = []
    for one in drafts:
        if one.at:
            try:
                name, squares = split_height(one.at)
                if not name:
                    raise ValueError(f"{quote(one.at)} needs a spot before the height, like the mast+20")
                _check_height(one, squares, ceiling)
            except ValueError as error:
                one.part["at"][one.number].fault(str(error))
                continue
            one.at = spot(name) + (f"+{squares * SQUARE}" if squares else "")
            placed.append((one, spot(name)))
    for one in drafts:
        if not one.at:
            company = [name for other, name in placed if other.group == one.group]
            company += [name for other, name in placed if other.side == one.side]
            one.at = company[0] if company else spot(_HOME_SPOTS[one.side])
    feet: dict[frozenset[str], int] = {}
    for index, (first, second, band) in enumerate(distances):
        pair = frozenset((spot(first), spot(second)))
        if len(pair) == 1:
            part[index].fault(f"a distance is between two spots, and both of these are {quote(first)}")
        elif any(name.rpartition("+")[2].strip().isdigit() and "+" in name for name in pair):
            part[index].fault("a distance is between two spots, with no height")
        elif feet.setdefault(pair, BANDS[band]) != BANDS[band]:
            part[index].fault(f"{quote(first)} and {quote(second)} already have another distance")
    if len(spots) > MAX_SPOTS:
        part.fault(f"there are {len(spots)} spots, and the limit is {MAX_SPOTS}")
    return Bands(list(spots.values()), feet)
