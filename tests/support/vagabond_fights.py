"""Small Vagabond fights for tests, built through the encounter file so that they read like one."""

import json

from encounters.core.dice import Dice, SeededDice
from encounters.core.odds import damage_odds
from encounters.core.orders import Order
from encounters.core.scenario import FOES
from encounters.files.load import parse_encounter

FIELD = ["." * 20] * 9
STATS = ("might", "dexterity", "awareness", "reason", "presence", "luck")
PLACEMENT = ("at", "conditions", "group")


def hero(at="A5", **keys):
    """Every Stat is 5, so every trained Check and every Save passes on 10+. `current` is its HP now."""
    stats = {stat: keys.pop(stat, 5) for stat in STATS}
    sheet = {"stats": stats, "level": 1, "hp": 40, "trained": ["melee", "ranged", "brawl"], "weapons": ["mace"]}
    return {"at": at, **sheet, **keys}


def foe(at="B5", action=None, **keys):
    """It has one d6 melee attack, Hit, which `action` changes."""
    hit = {"name": "Hit", "attack": "melee", "damage": "d6", **(action or {})}
    return {"at": at, "hp": 40, "actions": [hit], **keys}


class Scripted(Dice):
    """Answers rolls in turn. A list is the faces of a Check; a number is a total, or a lone d20."""

    def __init__(self, answers):
        self.answers = list(answers)
        self.asked = []

    def roll(self, roll, unit, purpose):
        if len(roll.values) == 1 and "d20" not in roll.label:
            return roll.values[0]
        self.asked.append(roll.label)
        assert self.answers, f"no answer for {unit.id}'s {roll.label}, after {self.asked}"
        answer = self.answers.pop(0)
        return roll.read(answer if isinstance(answer, list) else [answer])


class Table:
    """`units` maps ids to `hero(...)` and `foe(...)`. Each is in Heroes or Foes, unless it names a group."""

    def __init__(self, grid=FIELD, legend=None, top=None, groups=None, **units):
        listed = {}
        creatures = {}
        for name, keys in units.items():
            block = {key: value for key, value in keys.items() if key not in (*PLACEMENT, "current", "side")}
            side = keys.get("side", "heroes" if "stats" in keys or "class" in keys else "foes")
            member = {"is": name, "id": name, "at": keys["at"], "conditions": keys.get("conditions", [])}
            group = keys.get("group", side.title())
            usual = {"doctrine": "ruthless"} if side == "foes" else {}
            entry = listed.setdefault(
                group, {"name": group, "side": side, "members": [], **usual, **(groups or {}).get(group, {})}
            )
            entry["members"].append({**member, "hp": keys.get("current")})
            creatures[name] = block
        file = {"ruleset": "vagabond", "creatures": creatures, "groups": list(listed.values()), **(top or {})}
        if grid:
            file["map"] = {"grid": grid, "legend": legend or {}, **file.get("map", {})}
        self.rules = parse_encounter(json.dumps(file), "test.json").build()
        self.state = self.rules.new_state()
        self.state.dice = SeededDice(1)
        self.state.begin_round()
        self.events = self.state.sink = []

    def __getitem__(self, name):
        return next(unit for unit in self.state.units if unit.id == name)

    def place(self, name):
        return self.state.board.find(name)

    def where(self, name):
        return self.state.board.name(self[name].at)

    def statuses(self, name):
        return {status for bit, status in enumerate(self.rules.conditions) if self[name].conditions >> bit & 1}

    def action(self, name, action=None):
        actions = list(self[name].creature.actions)
        return actions[0] if action is None else next(one for one in actions if one.name.lower() == action.lower())

    def order(self, name, target=None, action=None, to=None, end=None, dash=False):
        """Gives the unit a turn if it has none. With a target and no action, it takes its first."""
        unit = self[name]
        if not unit.ready:
            self.rules.give_turn(self.state, unit)
        order = Order(unit.index, self.place(to) if to else unit.at)
        if target:
            order.action, order.target = self.action(name, action), self[target].index
        order.end = self.place(end) if end else order.to
        order.dash = dash
        return order

    def refusal(self, *what, **how):
        return self.rules.refusal(self.state, self.order(*what, **how))

    def odds(self, *what, **how):
        order = self.order(*what, **how)
        assert self.rules.refusal(self.state, order) == ""
        return damage_odds(self.rules, self.state, order).damage

    def mean(self, *what, **how):
        return sum(amount * chance for amount, chance in self.odds(*what, **how).items())

    def brief(self, *what, **how):
        order = self.order(*what, **how)
        return self.rules.text.brief(self.state, order, self.state.units[order.target])

    def rolling(self, rolls, step):
        """Run a step on these rolls, all of which it must use. Returns what it asked for."""
        dice = self.state.dice = Scripted(rolls)
        step()
        assert not dice.answers, f"only {dice.asked} were rolled"
        self.state.dice = SeededDice(1)
        return dice.asked

    def do(self, *what, rolls=(), **how):
        order = self.order(*what, **how)
        assert self.rules.refusal(self.state, order) == ""
        return self.rolling(rolls, lambda: self.rules.apply(self.state, order))

    def begin(self, rolls=()):
        self.state.round = 0
        return self.rolling(rolls, lambda: self.rules.begin(self.state))

    def advance(self, rolls=()):
        """End this Group's Turn and start the next."""
        return self.rolling(rolls, lambda: self.rules.advance(self.state))

    def plan(self, policy, side=FOES, **options):
        """The orders of a policy class for a side's first Turn, by unit id."""
        self.state.round = 0
        self.rules.skip_to(self.state, side)
        plan = policy(self.rules, 1, **options).plan(self.state.copy())
        return {self.state.units[order.unit].id: order for order in plan.orders}


def passes(difficulty, edge=0):
    """The chance that d20, plus or minus d6, reaches a Difficulty or shows 20."""
    wins = sum(d20 == 20 or d20 + edge * d6 >= difficulty for d20 in range(1, 21) for d6 in range(1, 7))
    return wins / 120
