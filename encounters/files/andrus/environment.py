"""What the scene's environment and light make of a creature."""

from dataclasses import replace
from typing import cast

from librt.vecs import vec

from encounters.andrus.rules import modifiers
from encounters.andrus.stat_blocks import RANGED, Character
from encounters.andrus.terrain.blasted_reach import terrain_by_node
from encounters.andrus.terrain.hazards import PULL_OUT
from encounters.andrus.terrain.scenery import (
    ACTIVE_FISSURE,
    CONSUMING_FISSURE,
    DEEP_REACH,
    DORMANT_FISSURE,
    INTERIOR,
    JUNGLE,
    URBAN,
    scenery_of,
)
from encounters.andrus.traits import AGILE_FLIGHT, ECHO_TOUCHED, LEAPER, MINION, MURIN_TOUCH
from encounters.core.board.places import NEAR, SQUARE, altitude, node_of
from encounters.core.board.range_bands import BANDS
from encounters.core.creature import Action
from encounters.core.scenario import NOBODY, Scenario
from encounters.files.andrus.keys import LandSettings
from encounters.files.game import SetupError

_NO_ROOM_FOR_WINGS = {JUNGLE: "dense jungle", INTERIOR: "an interior"}


def in_its_environment(scenario: Scenario, settings: LandSettings) -> Scenario:
    """Fits each creature to the scene. Raises SetupError for what the scene does not allow."""
    _check_places(scenario)
    scene, environment = scenario.scene, scenery_of(scenario).environment
    kinds = set(terrain_by_node(scenario))
    for sheet in dict.fromkeys(cast(Character, member.creature) for member in scenario.members):
        _fit(sheet, scenario, settings)
        if ACTIVE_FISSURE in kinds and sheet.athletics > sheet.speed_save:
            sheet.traits |= LEAPER
        if CONSUMING_FISSURE in kinds and PULL_OUT not in list(sheet.options):
            sheet.options = vec[Action]([*sheet.options, PULL_OUT])
    if environment not in _NO_ROOM_FOR_WINGS:
        return scenario
    where = _NO_ROOM_FOR_WINGS[environment]
    for index, member in enumerate(scenario.members):
        start = f"{member.name} cannot start at {scenario.board.name(member.at)}"
        if altitude(member.at) and not member.creature.fly:
            raise SetupError(index, f"{start}: only Calri fly in {where}")
        if altitude(member.at) * SQUARE > NEAR:
            raise SetupError(index, f"{start}: in {where}, Calri keep to Low Altitude, {NEAR} ft")
    return replace(scenario, scene=replace(scene, ceiling=NEAR if scene.ceiling is None else min(scene.ceiling, NEAR)))


def _fit(sheet: Character, scenario: Scenario, settings: LandSettings) -> None:
    environment = scenery_of(scenario).environment
    if sheet.has(ECHO_TOUCHED):
        if scenario.scene.light == "sun" and not sheet.has(MINION):
            sheet.on_every_roll = modifiers.IN_SUNLIGHT
        if environment == DEEP_REACH:
            sheet.traits |= MURIN_TOUCH
    if environment in _NO_ROOM_FOR_WINGS and sheet.fly and not sheet.has(AGILE_FLIGHT):
        sheet.fly, sheet.grounded_by = 0, _NO_ROOM_FOR_WINGS[environment]
    if environment == URBAN:
        for attack in sheet.attacks:
            if attack.kind == RANGED:
                attack.reach = min(attack.reach, BANDS[settings.urban_range])


def _check_places(scenario: Scenario) -> None:
    scene, board = scenery_of(scenario), scenario.board
    if scene.hazards and not board.shares_places:
        raise SetupError(NOBODY, '"hazards" is for a fight with no map. Draw them on the grid', "hazards")
    for key, names in (("hazards", scene.hazards), ("wake", scene.wake)):
        for name in names:
            try:
                node = node_of(board.find(name))
            except ValueError as error:
                raise SetupError(NOBODY, str(error), key) from None
            if key == "wake" and terrain_by_node(scenario)[node] != DORMANT_FISSURE:
                raise SetupError(NOBODY, f"there is no dormant fissure at {name} to wake", key)
