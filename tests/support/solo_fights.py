"""Small fights for solo play, and a way to play them without a server."""

from foemind.play.choices import Choice
from foemind.play.session import Session
from foemind.play.solo import commands as solo
from foemind.play.solo.opponents import search_for_foes
from foemind.play.solo.panel import options_for, solo_panel
from planner.search.effort import Effort

STATS = {"might": 6, "dexterity": 4, "awareness": 4, "reason": 3, "presence": 3, "luck": 3}
YARD = {"grid": "\n".join(["." * 14] * 4)}


def fight(ruleset, creatures, heroes, foes, **keys):
    def members(places):
        return [{"is": name.rstrip("12"), "id": name.lower(), "at": at} for name, at in places.items()]

    groups = [
        {"name": "Party", "side": "heroes", "members": members(heroes)},
        {"name": "Strays", "side": "foes", "members": members(foes)},
    ]
    return {"name": "The yard", "ruleset": ruleset, "map": YARD, "creatures": creatures, "groups": groups, **keys}


def vagabond(heroes=None, foes=None, hp=9, luck=0, **keys):
    creatures = {
        "Ash": {
            "level": 4,
            "stats": STATS,
            "trained": ["melee"],
            "armor": "none",
            "weapons": ["longsword"],
            "luck": luck,
        },
        "Twin": {"level": 4, "stats": STATS, "trained": ["melee"], "weapons": ["dagger", "shortsword"], "luck": 0},
        "Wick": {"class": "Wizard", "level": 4, "spells": ["Burn", "Hold"], "luck": 0},
        "Cur": {"hp": hp, "armor": 0, "speed": 30, "actions": [{"name": "Bite", "attack": "melee", "damage": "d4"}]},
    }
    return fight("vagabond", creatures, heroes or {"Ash": "A2"}, foes or {"Cur": "E2"}, **keys)


def andrus(heroes=None, foes=None, health=10, **keys):
    blade = [{"name": "Blade", "attack": "melee", "pool": "body+strike"}]
    creatures = {
        "Ash": {
            "body": 4,
            "speed": 3,
            "wit": 2,
            "talents": {"strike": 4},
            "health": 40,
            "armor": "light",
            "actions": blade,
        },
        "Cur": {
            "body": 2,
            "speed": 2,
            "wit": 1,
            "talents": {"strike": 1},
            "health": health,
            "armor": "none",
            "actions": blade,
        },
    }
    return fight("andrus", creatures, heroes or {"Ash": "A2"}, foes or {"Cur": "E2"}, **{"turn": "ash", **keys})


class Solo:
    def __init__(self, home, source, seed=1, foes="veteran"):
        self.home, self.session = home, Session.create(home, source, "solo", seed)
        self.do(solo.SoloSettings(foes=foes))

    @property
    def panel(self):
        return solo_panel(self.session)

    def unit(self, id):
        return next(unit for unit in self.session.state.units if unit.id == id)

    def at(self, id):
        return self.session.state.board.name(self.unit(id).at)

    def do(self, command):
        with self.session.change(self.session.version, command.step_name()) as change:
            command.apply(change)

    def give(self, unit="ash", **parts):
        self.do(solo.GiveOrder(choice=Choice(unit=unit, **parts)))

    def options(self, unit="ash", **parts):
        return options_for(self.session, Choice(unit=unit, **parts))

    def think(self):
        version, position, previous = solo.position_to_search(self.session)
        saved = search_for_foes(position, previous, Effort(rollouts=40))
        solo.play_foes_turn(self.session, version, saved)
        return saved

    def reload(self):
        self.session.close()
        self.session = Session.open(self.home, self.session.id)

    def step(self):
        """Attack with the first action that has a target, and take the advice on every question."""
        panel = self.panel
        if panel.waiting == "answer":
            self.do(solo.AnswerChoice(yes=panel.question.advised))
        elif panel.waiting == "go":
            self.do(solo.PlayOn())
        elif panel.waiting == "think":
            self.think()
        elif self.unit(panel.up[0]).ready and (shots := self.options(panel.up[0]).shots):
            self.do(solo.GiveOrder(choice=shots[0].choice))
        else:
            self.do(solo.EndTurn(unit=panel.up[0]))

    def finish(self):
        while self.panel.waiting != "over":
            self.step()
