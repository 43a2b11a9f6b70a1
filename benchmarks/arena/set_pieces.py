"""Fights in which working together should pay: through the order of acting, or through a formation."""

from random import Random

from arena import forces, maps
from arena.fights import File, compose, in_turn
from arena.forces import Block, andrus_block, dice_near, hit, scaled

Bands = dict[str, tuple[str, ...]]

INTERPLAY: dict[str, Bands] = {
    "vagabond": {
        "buffers": ("chanter", "clawer", "clawer", "thug", "chanter", "brute"),
        "follow-ups": ("tripper", "mauler", "mauler", "tripper", "mauler", "thug"),
        "breaths": ("drake", "thug", "guard", "thug", "drake", "raider"),
        "pushes": ("ram", "drake", "ram", "thug", "tripper", "mauler"),
        "healers": ("mender", "brute", "brute", "thug", "mender", "guard"),
    },
    "andrus": {
        "follow-ups": ("binder", "champion", "cutthroat", "cutthroat", "binder", "cutthroat"),
        "breaths": ("adept", "cutthroat", "shieldman", "cutthroat", "adept", "skirmisher"),
    },
}
FORMATIONS: dict[str, Bands] = {
    "vagabond": {
        "chokes": ("brute", "sniper", "brute", "sniper"),
        "leaders": ("captain", "guard", "thug", "guard", "thug", "thug"),
        "blasts": ("brute", "sniper", "brute", "clawer", "sniper", "brute"),
        "shooters": ("sniper", "guard", "guard", "guard", "sniper", "thug"),
        "fliers": ("bat", "bat", "bat", "thug", "bat", "bat"),
    },
    "andrus": {
        "chokes": ("champion", "archer", "champion", "archer"),
        "blasts": ("cutthroat", "archer", "skirmisher", "cutthroat", "archer", "cutthroat"),
        "shooters": ("archer", "shieldman", "shieldman", "archer", "shieldman", "cutthroat"),
        "shields": ("boarder", "boarder", "boarder", "boarder", "archer", "boarder"),
        "rails": ("archer", "skirmisher", "archer", "cutthroat", "archer", "skirmisher"),
        "fliers": ("harrier", "harrier", "harrier", "harrier", "cutthroat", "harrier"),
    },
}
"""By game and kind of fight, the foes' roles. A fight takes them in turn."""

_GROUNDS = {"chokes": maps.gate, "pushes": maps.chasms, "rails": maps.ships_apart}
_AGAINST_BLADES = ("chokes", "leaders", "shooters")
_AGAINST_BOWS = ("shields", "rails")


def interplay(game: str, number: int, toughness: float) -> File:
    return _fight(INTERPLAY[game], game, number, toughness)


def formations(game: str, number: int, toughness: float) -> File:
    return _fight(FORMATIONS[game], game, number, toughness)


def _fight(bands: Bands, game: str, number: int, toughness: float) -> File:
    kind = list(bands)[number // 2 % len(bands)]
    dice = Random(f"{kind} {game} {number}")
    ground = _GROUNDS.get(kind, dice.choice((maps.meadow, maps.ruins)))(dice)
    if bands in INTERPLAY.values():
        ground.gap = dice.choice((2, 4))
    if game == "vagabond":
        level = dice.randint(2, 4)
        party, roles = _vagabond_party(dice, kind, level), _vagabond_foes(level, toughness)
    else:
        party, roles = _andrus_party(dice, kind), _andrus_foes(toughness)
    count = dice.randint(6, 8) if game == "vagabond" else dice.randint(4, 6)
    # A choke point is for the side that is outnumbered hand to hand.
    band = in_turn(bands[kind], 4 if kind == "chokes" else count)
    if game == "vagabond":
        # A script that plays them as they are listed must not hit on the right order by luck.
        dice.shuffle(band)
    file = compose(game, dice, ground, party, roles, band)
    if "captain" in band:
        foes = file["groups"][1]
        foes["leader"] = foes["members"][band.index("captain")]["id"]
    return file


def _vagabond_party(dice: Random, kind: str, level: int) -> list[tuple[Block, bool]]:
    if kind not in (*_AGAINST_BLADES, "blasts"):
        return forces.vagabond_party(dice, level)
    front = [({"class": calling, "level": level}, False) for calling in dice.sample(forces.FRONT, 4)]
    caster = {"class": dice.choice(("Wizard", "Sorcerer")), "level": level}
    return [*front[:2], (caster, True)] if kind == "blasts" else front


def _vagabond_foes(level: int, toughness: float) -> dict[str, Block]:
    blow = (2.5 + level) * toughness**0.5
    weak, light, heavy = (dice_near(share * blow) for share in (0.5, 1.0, 1.6))
    roused = {"name": "Roused", "for": "this turn", "traits": [{"when": "damaging", "do": f"extra {light}"}]}
    chant = {"name": "Chant", "attack": "cast", "at": "allies", "riders": [{"do": roused}]}
    savage = {"name": "Savage", "when": "damaging", "if": "other is prone", "do": f"extra {heavy}"}
    breath = hit("Breath", heavy, attack="cast", area="cone", extent=20, save="reflex", half=True, recharge="Cd4")
    mend = {"name": "Mend", "attack": "cast", "heal": heavy, "range": "near"}
    javelin = hit("Javelin", light, attack="ranged")
    drill = {"name": "Drill", "when": "damaging", "of": "ally", "do": f"extra {weak}"}
    roles: dict[str, Block] = {
        "chanter": {"hp": 7, "zone": "backline", "actions": [chant, hit("Rod", weak)]},
        "tripper": {"hp": 8, "morale": 9, "actions": [hit("Hook", weak, riders=[{"do": "prone"}])]},
        "mauler": {"hp": 10, "morale": 9, "actions": [hit("Maul", light)], "traits": [savage]},
        "drake": {"hp": 12, "armor": 1, "zone": "midline", "actions": [breath, hit("Bite", light)]},
        "ram": {"hp": 11, "morale": 9, "actions": [hit("Horns", light), hit("Butt", weak, riders=[{"do": "push 10"}])]},
        "mender": {"hp": 7, "zone": "backline", "actions": [mend, hit("Rod", weak)]},
        "captain": {"hp": 8, "morale": 6, "zone": "backline", "actions": [javelin], "traits": [drill]},
        "sniper": {"hp": 5, "morale": 8, "zone": "backline", "actions": [hit("Arbalest", heavy, attack="ranged")]},
    }
    return forces.vagabond_foes(level, toughness) | scaled(roles, "hp", (0.7 + 0.3 * level) * toughness**0.5)


def _caster(health: int, **power: object) -> Block:
    action = {"attack": "cast", "pool": "wit+fire", **power}
    ember = {"name": "Ember", "attack": "cast", "pool": "wit+fire"}
    return {"body": 2, "speed": 2, "wit": 4, "health": health, "talents": {"fire": 4}, "actions": [action, ember]}


def _andrus_party(dice: Random, kind: str) -> list[tuple[Block, bool]]:
    party = forces.andrus_party(dice)
    if kind in _AGAINST_BLADES:
        return party[:2] * 2
    if kind in _AGAINST_BOWS:
        return [party[0], *[party[2]] * 3]
    return party[:2] + [(_caster(20, name="Flare", area=10), True)] * 2 if kind == "blasts" else party


def _andrus_foes(toughness: float) -> dict[str, Block]:
    roles = {
        "binder": _caster(10, name="Snare", power="bane", inflicts="restrained"),
        "adept": _caster(11, name="Flare", area=10),
        "boarder": andrus_block(3, 2, 3, "m", health=12, armor="light", traits=["boarding-shield"]),
    }
    return forces.andrus_foes(toughness) | scaled(roles, "health", toughness)
