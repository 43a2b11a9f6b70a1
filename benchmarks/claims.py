"""Three claims of Vagabond's combat chapter, put to the test: on Armor, on Morale, and on one huge monster.

Usage: python benchmarks/claims.py [FOLDER...] [--fights N] [--pairs N] [--seed N] [--workers N]
The folders hold Foundry's JSON files. With none, the creatures are our own.
"""

import argparse
import json
import random
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from scipy.stats import t as student

from encounters.core.odds import damage_odds
from encounters.core.orders import Order
from encounters.core.ruleset import Ruleset
from encounters.files.document import Document
from encounters.files.importers.foundry.creature import read_actor
from encounters.files.load import parse_encounter
from encounters.files.lookup import built_in
from encounters.files.vagabond.build import build_foe, mean_roll
from encounters.files.vagabond.keys import FoeBlock
from encounters.vagabond.constants import SIZES
from planner.difficulty.batches import FightPool
from planner.difficulty.tally import play_fights
from planner.difficulty.totals import Tally
from policies.veteran.policy import Veteran

Keys = dict[str, Any]

PARTIES = {
    "with casters": ("Fighter", "Rogue", "Wizard", "Revelator"),
    "without casters": ("Fighter", "Rogue", "Barbarian", "Hunter"),
}
FIELD = ["." * 22] * 25
HERO_PLACES = ("F10", "F14", "D10", "D14")
FOE_PLACES = ("N11", "N6", "N16", "N1", "N21")
"""Spread out, so that one Spell does not catch them all before they act."""
HUGE = SIZES.index("huge")
SEVERAL = (3, 4, 5)
SAME_THREAT = 0.05
"""How far two totals of Threat Level may differ, as a share, and still be matched."""
FOUR_D6 = 14


@dataclass(frozen=True)
class Foe:
    block: Keys
    threat: float
    size: int
    blow: float
    """The mean of its heaviest single attack."""


@dataclass(frozen=True)
class Trial:
    foe: Foe
    count: int
    party: str
    level: int
    fights: int
    seed: int
    has_morale: bool = True
    chase: bool = False


def read_foes(folders: list[Path]) -> list[Foe]:
    """Those that can move on land or in the air, deal damage, and have no rule that is not played."""
    stored = [json.loads(path.read_bytes()) for folder in folders for path in sorted(folder.rglob("*.json"))]
    blocks = [read_actor(data) for data in stored if isinstance(data, dict) and data.get("type") == "npc"]
    if not folders:
        files = [Document(raw, f"{name}.yaml").root.value for name, raw in built_in("creatures").items()]
        blocks = [one for file in files if file["ruleset"] == "vagabond" for one in file["creatures"].items()]
    foes = []
    for name, block in blocks:
        sheet = build_foe(name, FoeBlock.model_validate(block))
        blow = max((mean_roll(act) for act in sheet.all_actions if act.harms()), default=0.0)
        if blow and sheet.threat_level and (sheet.speed or sheet.fly) and not sheet.unmodelled:
            foes.append(Foe(block, sheet.threat_level, sheet.bulk, blow))
    return foes


def build(creatures: Keys, heroes: list[Keys], foes: list[Keys], **keys: Any) -> Ruleset:
    groups = [{"side": "heroes", "members": heroes}, {"side": "foes", "members": foes}]
    file = {"ruleset": "vagabond", "creatures": creatures, "map": {"grid": FIELD}, "groups": groups, **keys}
    return parse_encounter(json.dumps(file), "claims.json").build()


def mean_damage(dice: str, armor: str, attack: str, defends: bool) -> float:
    """Exact, for one attack on a Hero whose every Stat is 5."""
    stats = dict.fromkeys(("might", "dexterity", "awareness", "reason", "presence", "luck"), 5)
    creatures = {
        "Hero": {"stats": stats, "level": 1, "armor": armor, "weapons": ["mace"]},
        "Foe": {"hp": 9, "actions": [{"name": "Hit", "attack": attack, "damage": dice}]},
    }
    hero = {"is": "Hero", "at": "A1", "conditions": [] if defends else ["incapacitated"]}
    rules = build(creatures, [hero], [{"is": "Foe", "at": "B1" if attack == "melee" else "E1"}])
    state = rules.new_state()
    state.begin_round()
    foe = state.units[1]
    rules.give_turn(state, foe)
    odds = damage_odds(rules, state, Order(foe.index, foe.at, foe.creature.actions[0], 0)).damage
    return sum(amount * chance for amount, chance in odds.items())


def play(trial: Trial) -> Tally:
    block = trial.foe.block if trial.has_morale else {**trial.foe.block, "morale": None}
    party = [
        {"is": f"{name} {trial.level}", "at": at} for name, at in zip(PARTIES[trial.party], HERO_PLACES, strict=True)
    ]
    foes = [{"is": "Foe", "at": at} for at in FOE_PLACES[: trial.count]]
    rules = build({"Foe": block}, party, foes, rules={"chase": trial.chase})
    return play_fights(rules, Veteran(rules, 1), Veteran(rules, 2), trial.seed, 0, trial.fights)


def level_for(threat: float, share: float) -> int:
    """At which the Threat Level is nearest that share of the party's total Level."""
    return min(max(round(threat / share / len(HERO_PLACES)), 1), 10)


def estimate(values: list[float]) -> str:
    """The mean, and its 95% interval with each creature as one observation."""
    mean = fmean(values)
    if len(values) < 2:
        return f"{mean:+.2f}"
    spread = student.ppf(0.975, len(values) - 1) * stdev(values) / len(values) ** 0.5
    return f"{mean:+.2f} ({mean - spread:+.2f} to {mean + spread:+.2f})"


def report_armor() -> None:
    print("Armor 3: the share of an unarmored Hero's damage that is still taken (exact)")
    print("  dice   undefended  melee, defended  ranged, defended")
    for dice in ("d4", "d6", "d8", "d10", "2d4", "2d6"):
        cases = (("melee", False), ("melee", True), ("ranged", True))
        shares = [mean_damage(dice, "heavy", *case) / mean_damage(dice, "none", *case) for case in cases]
        print(f"  {dice:<5}{shares[0]:>12.1%}{shares[1]:>17.1%}{shares[2]:>18.1%}")


def report_morale(foes: list[Foe], workers: FightPool, fights: int, seed: int) -> None:
    shaky = [foe for foe in foes if foe.block.get("morale") and foe.block["morale"] < 12]
    print(f"Morale: four of each of {len(shaky)} creatures that can fail it, with their score and with none")
    for party, chase in product(PARTIES, (False, True)) if shaky else ():
        trials = [
            Trial(foe, 4, party, level_for(4 * foe.threat, 0.5), fights, seed + number, has_morale, chase)
            for number, foe in enumerate(shaky)
            for has_morale in (True, False)
        ]
        tallies = list(workers.map(play, trials))
        rounds = [tally.rounds / fights for tally in tallies]
        deaths = [tally.hero_deaths / fights for tally in tallies]
        changes = [mine - other for mine, other in zip(rounds[::2], rounds[1::2], strict=True)]
        print(
            f"  {party}, {'chased' if chase else 'let go'}: "
            f"{fmean(rounds[::2]):.2f} rounds against {fmean(rounds[1::2]):.2f}, "
            f"{estimate(changes)}; shorter for {sum(change < 0 for change in changes)}, "
            f"longer for {sum(change > 0 for change in changes)}; "
            f"deaths {fmean(deaths[::2]):.2f} against {fmean(deaths[1::2]):.2f}"
        )


def matched(foes: list[Foe], most: int, seed: int) -> list[tuple[Foe, list[tuple[Foe, int]]]]:
    """Each Huge or larger creature, with up to `most` groups of smaller ones of its Threat Level, drawn at random."""
    draw, pairs = random.Random(seed), []
    for huge in (foe for foe in foes if foe.size >= HUGE):
        groups = [
            (foe, count)
            for foe in foes
            for count in SEVERAL
            if foe.size < HUGE and abs(count * foe.threat - huge.threat) <= SAME_THREAT * huge.threat
        ]
        if groups:
            pairs.append((huge, draw.sample(groups, min(most, len(groups)))))
    return pairs


def report_size(foes: list[Foe], workers: FightPool, fights: int, most: int, seed: int) -> None:
    pairs = matched(foes, most, seed)
    print(f"Hero deaths: {len(pairs)} huge monsters against {sum(len(groups) for _, groups in pairs)} matched groups")
    for party, (share, has_morale) in product(PARTIES, ((0.25, True), (0.5, True), (1.0, True), (0.5, False))):
        trials = [
            Trial(foe, count, party, level_for(huge.threat, share), fights, seed + number, has_morale)
            for number, (huge, groups) in enumerate(pairs)
            for foe, count in [(huge, 1), *groups]
        ]
        deaths = (tally.hero_deaths / fights for tally in workers.map(play, trials))
        rows = [(huge, next(deaths), fmean([next(deaths) for _ in groups])) for huge, groups in pairs]
        print(f"  {party}, Threat Level {share:.0%} of Hero Levels{'' if has_morale else ', no Morale'}")
        for label, chosen in (("all", rows), ("4d6 or more", [row for row in rows if row[0].blow >= FOUR_D6])):
            if chosen:
                leads = [one - several for _, one, several in chosen]
                print(
                    f"    {label:<12} one {fmean(row[1] for row in chosen):.2f}, "
                    f"several {fmean(row[2] for row in chosen):.2f}, {estimate(leads)}; "
                    f"the one kills more for {sum(lead > 0 for lead in leads)} of {len(leads)}"
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--fights", type=int, default=30, help="of each set-up")
    parser.add_argument("--pairs", type=int, default=3, help="groups for each huge monster")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    foes = read_foes(options.folders)
    if not foes or min(options.fights, options.pairs) < 1:
        parser.error("it needs creatures, and at least one fight and one pair")
    print(f"{len(foes)} creatures, {options.fights} fights of each set-up")
    report_armor()
    with FightPool(options.workers) as workers:
        report_morale(foes, workers, options.fights, options.seed)
        report_size(foes, workers, options.fights, options.pairs, options.seed)


if __name__ == "__main__":
    main()
