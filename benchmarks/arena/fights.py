"""Generated fights, each balanced so that `book` foes win 20-60% of the time against `veteran` heroes."""

import json
from random import Random

from arena import forces, maps
from encounters.core.dice import mix
from encounters.files.encounter import Encounter
from encounters.files.load import parse_encounter
from planner.difficulty.tally import play_fights
from policies.book import Book
from policies.veteran.policy import Veteran

GAMES = ("vagabond", "andrus")
BAND = (0.2, 0.6)

_TRIAL_FIGHTS = 150
_STEPS = 7
_BALANCING_DICE = 0xBA1A


def fight_text(game: str, number: int, toughness: float) -> str:
    """The same number always gives the same map and creatures. `toughness` scales the foes."""
    dice = Random(f"{game} {number}")
    if game == "vagabond":
        level = dice.randint(1, 4)
        ground = (maps.meadow, maps.ruins, maps.doorways, maps.river)[number // 2 % 4](dice)
        party, roles = forces.vagabond_party(dice, level), forces.vagabond_foes(level, toughness)
        count = len(party) + dice.randint(1, 3)
    else:
        ground = (maps.meadow, maps.ruins, maps.doorways, maps.ships)[number // 2 % 4](dice)
        party, roles = forces.andrus_party(dice), forces.andrus_foes(toughness)
        count = len(party) + dice.randint(1, 2)
    kinds = dice.sample(sorted(roles), dice.randint(2, 3))
    band = [kinds[index % len(kinds)] for index in range(count)]
    creatures = {kind: roles[kind] for kind in kinds}
    creatures |= {f"hero{index}": block for index, (block, _) in enumerate(party)}
    sides = [
        [(f"hero{index}", back) for index, (_, back) in enumerate(party)],
        [(kind, kind in ("archer", "hexer")) for kind in band],
    ]
    groups = []
    for side, members in enumerate(sides):
        places = ground.places(dice, side, [back for _, back in members])
        listed = [{"is": name, "id": f"{name}-{at}", "at": at} for (name, _), at in zip(members, places, strict=True)]
        groups.append({"name": ("Heroes", "Foes")[side], "side": ("heroes", "foes")[side], "members": listed})
    file = {"name": f"{game} {number}", "ruleset": game, **ground.keys(), "creatures": creatures, "groups": groups}
    return json.dumps(file | ({"turn": "Foes"} if game == "vagabond" and dice.random() < 0.5 else {}))


def encounter(game: str, number: int, toughness: float) -> Encounter:
    return parse_encounter(fight_text(game, number, toughness), f"{game}-{number}.json")


def balance(game: str, number: int) -> float | None:
    """The toughness at which `book` foes win a share drawn from the band, or None if there is none."""
    target = Random(f"target {game} {number}").uniform(BAND[0] + 0.04, BAND[1] - 0.04)
    low, high = 0.3, 8.0
    best: tuple[float, float, float] | None = None
    for _ in range(_STEPS):
        toughness = round((low * high) ** 0.5, 2)
        rules = encounter(game, number, toughness).build()
        seed = mix(_BALANCING_DICE, number)
        share = play_fights(rules, Veteran(rules, 0), Book(rules, 1), seed, 0, _TRIAL_FIGHTS).foes_win / _TRIAL_FIGHTS
        best = min(best or (1.0, 0.0, 0.0), (abs(share - target), toughness, share))
        low, high = (toughness, high) if share < target else (low, toughness)
    return best[1] if best is not None and BAND[0] + 0.02 <= best[2] <= BAND[1] - 0.02 else None
