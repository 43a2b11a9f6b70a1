"""Small fights for a GM to run, and a GM who runs them with no server."""

from pydantic import TypeAdapter

from foemind.play.session import Session
from foemind.play.view import view_of
from foemind.web.routes.fights import AnyCommand

YARD = {"grid": "\n".join(["." * 10] * 6)}
CLUB = {"name": "Club", "damage": "d6"}
_COMMAND = TypeAdapter(AnyCommand)


def vagabond(thug=None, **more):
    heroes = [{"is": "Warden", "id": "pike", "at": "B2"}, {"is": "Warden", "id": "wren", "at": "B5"}]
    foes = [{"is": "Thug", "id": id, "at": at} for id, at in [("ash", "F2"), ("birch", "F3"), ("cole", "F5")]]
    return {
        "name": "The yard",
        "ruleset": "vagabond",
        "map": YARD,
        "creatures": {
            "Warden": {"class": "fighter", "level": 3},
            "Thug": {"hp": 9, "morale": 7, "actions": [CLUB], **(thug or {})},
        },
        "groups": [
            {"name": "Party", "side": "heroes", "members": heroes},
            {"name": "Thugs", "side": "foes", "members": foes},
        ],
        **more,
    }


def andrus(**more):
    heroes = [{"is": "Tide Guard", "id": "pike", "at": "B2"}, {"is": "Tide Guard", "id": "wren", "at": "B5"}]
    foes = [{"is": "Corsair", "id": id, "at": at} for id, at in [("ash", "E2"), ("birch", "E3"), ("cole", "E5")]]
    return {
        "name": "The quay",
        "ruleset": "andrus",
        "map": YARD,
        "initiative": ["pike", "ash", "birch", "wren", "cole"],
        "groups": [
            {"name": "Party", "side": "heroes", "members": heroes},
            {"name": "Corsairs", "side": "foes", "members": foes},
        ],
        **more,
    }


class Gm:
    def __init__(self, home, fight, seed=1, mode="gm"):
        self.session = Session.create(home, fight, mode, seed)

    def __call__(self, type, **fields):
        with self.session.change(self.session.version, type) as change:
            _COMMAND.validate_python({"type": type, **fields}).apply(change)
        return self.view.panels.get("turn")

    @property
    def view(self):
        return view_of(self.session)

    def unit(self, id):
        return next(unit for unit in self.view.units if unit.id == id)

    def orders(self):
        card = self.view.panels["turn"].card
        return {line.order.unit: line.order for section in card.sections for line in section.lines}

    def undo(self):
        self.session.undo(self.session.version)

    def reopen(self):
        self.session.close()
        self.session = Session.open(self.session.home, self.session.id)
