"""A third game, as small as a game can be: all take turns as listed, and a punch deals a die of damage."""

from librt.vecs import vec
from mypy_extensions import i64

from encounters.core.board.terrain import Mover
from encounters.core.creature import DOWN, GONE, Action, Creature, Unit
from encounters.core.dice import DAMAGE
from encounters.core.forecast import forecast_of
from encounters.core.rolls import total
from encounters.core.ruleset import Ruleset
from encounters.core.state import UNDECIDED, State
from encounters.core.text import ActionText, MoveText, Text
from encounters.files.fields import Strict
from encounters.files.game import Game

PUNCH = Action("Punch")
CONDITIONS = ("drunk",)


def punch(dice, unit):
    return dice.roll(total(1, 6), unit, DAMAGE)


class Legs(Mover):
    def effort(self, mode, terrain):
        return 1.0


class BrawlText(Text):
    def brief(self, state, order, target):
        return ActionText("d6")

    def describe_move(self, state, order):
        return MoveText()


class Brawl(Ruleset):
    def __init__(self, scenario):
        units = [
            Unit(index, one.id, one.creature, scenario.groups[one.group].side, one.group)
            for index, one in enumerate(scenario.members)
        ]
        super().__init__("brawl", State(scenario, units), conditions=CONDITIONS, round_limit=20)
        self.text = BrawlText(scenario)
        self.legs = self.movement_graphs.of(Legs("legs", 1, 30))
        self.odds = forecast_of(lambda dice: (punch(dice, units[0]), False))

    def begin(self, state):
        self.skip_to(state, state.units[0].side)

    def skip_to(self, state, side):
        state.begin_round()
        state.order = vec[i64](range(len(state.units)))
        state.turn = state.side(side)[0].index
        self.give_turn(state, self._acting(state))

    def advance(self, state):
        self._acting(state).ready = False
        state.turn = (state.turn + 1) % len(state.units)
        if state.turn == 0:
            self.next_round(state)
        if state.result == UNDECIDED:
            self.give_turn(state, self._acting(state))

    def _acting(self, state):
        return state.units[state.order[state.turn]]

    def give_turn(self, state, unit):
        unit.ready = not unit.out

    def acting_group(self, state):
        return self._acting(state).group

    def to_act(self, state):
        return [unit for unit in state.units if unit.ready]

    def routes(self, state, unit, dash):
        routes = self.router.open(state, unit, unit.at)
        routes.walk(self.legs, unit.creature.speed, False)
        return routes

    def routes_after(self, state, unit, order, feet):
        return self.onward_router.open(state, unit, order.to)

    def can_dash(self, state, unit):
        return False

    def can_use(self, state, unit, action):
        return True

    def can_aim(self, state, unit, action, place, target):
        return target is not unit and self.in_reach(state, unit, action, place, target)

    def forecast(self, state, unit, action, place, feet, target):
        return self.odds

    def apply(self, state, order):
        self.rehearse(state, order)
        if order.action is not None:
            self.strike(state, state.units[order.unit], order.action, 0, state.units[order.target])

    def rehearse(self, state, order):
        unit = state.units[order.unit]
        unit.ready = False
        state.put(unit, order.to)
        if order.leaves or order.surrenders:
            state.remove(unit, GONE)

    def strike(self, state, unit, action, feet, target):
        state.hurt(target, punch(state.dice, unit), unit)
        if target.hp == 0:
            state.remove(target, DOWN)


class StatBlock(Strict):
    hp: int


GAME = Game(
    name="brawl",
    conditions=CONDITIONS,
    settings=Strict,
    block_model=lambda keys: StatBlock,
    build_creature=lambda name, block, settings: Creature(name, block.hp, 30, [PUNCH]),
    build_rules=lambda scenario, settings: Brawl(scenario),
    describe=lambda creature: [f"HP {creature.hp}"],
)
