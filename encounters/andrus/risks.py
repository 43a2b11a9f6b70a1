"""The opportunity attacks and checks along an order's way. Play, peril and the table's words all read this list."""

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from encounters.andrus.character import DISENGAGE
from encounters.andrus.checks import acrobatics_pool, athletics_pool, nimblest_pool
from encounters.andrus.crossings import NO_ROLL, crossing_pool, crossing_threshold, lands_hard, way_across
from encounters.andrus.fighter import Fighter
from encounters.andrus.flight import is_dive_strike, landing_place
from encounters.andrus.gaps import LANDING, LEAPING
from encounters.andrus.ground import swim_threshold
from encounters.andrus.hazards import DASH_ON_A_BRINK, PAST_A_VENT, first_step_on, hazard_marks
from encounters.andrus.movement import open_first_leg, open_second_leg
from encounters.andrus.opportunity import can_react, could_meet, lands_beside, parting_step, threatens
from encounters.andrus.pools import Pool
from encounters.andrus.sea import CALM, STORM, footing_threshold, steady_feet
from encounters.andrus.stage import Stage
from encounters.core.orders import Order
from encounters.core.places import CLOSE, NEAR, OUT_OF_REACH, altitude
from encounters.core.routes import Routes
from encounters.core.state import State
from encounters.core.terrain import ALOFT, RIGGING, WATER

OPPORTUNITY: Final = 0
SWIMMING: Final = 1
IN_RIGGING: Final = 2
FOOTING: Final = 3


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Risk:
    """`who` rolls: a foe that attacks, or the mover against `threshold`."""

    def __init__(self, kind: i64, who: Fighter, step: i64, place: i64, threshold: i64 = 0) -> None:
        self.kind = kind
        self.who: Final = who
        self.step = step
        self.place = place
        self.threshold = threshold
        self.far: i64 = 0
        """For a crossing: the other bank."""
        self.after_action = False


@final
class Journey:
    """Scratch space for one order's movement. It has Routes of its own, so that a policy's stay open."""

    def __init__(self, stage: Stage, state: State) -> None:
        self.stage: Final = stage
        self.first_leg: Final = Routes(state)
        self.second_leg: Final = Routes(state)
        self.risks = vec[Risk]()
        """In the order that they are met."""
        self.end: i64 = 0
        self.kept_aloft = False
        self.is_dive = False
        self._walked: i64 = 0
        self._dash = False
        self._after_action = False

    def trace(self, state: State, unit: Fighter, order: Order) -> "Journey":
        stage = self.stage
        if len(self.risks):
            self.risks = vec[Risk]()
        self._walked = 0
        self._dash = order.dash
        self._after_action = False
        self.is_dive = is_dive_strike(stage, unit, order.action, order.to)
        self.end = landing_place(stage, state, unit, order.to) if self.is_dive else order.end
        provokes = order.action is not DISENGAGE
        feet: i64 = 0
        if order.to != unit.at:
            feet = open_first_leg(stage, self.first_leg, state, unit, order.dash).cost(order.to)
            self._leg(self.first_leg, unit, order.to, self.end if self.is_dive else order.to, feet, provokes)
        self._after_action = True
        if order.end != order.to:
            more = open_second_leg(stage, self.second_leg, state, unit, order, feet).cost(order.end)
            self._leg(self.second_leg, unit, order.end, order.end, more, provokes)
            feet += more
        self.kept_aloft = feet > CLOSE or unit.kept_aloft
        if order.leaves and provokes:
            for foe in state.enemies(unit):
                if can_react(foe, unit) and threatens(stage.board, foe, unit, self.end):
                    self._add(Risk(OPPORTUNITY, cast(Fighter, foe), OUT_OF_REACH, self.end))
        return self

    def pool(self, state: State, risk: Risk) -> Pool:
        """The pool for a risk that is a check."""
        unit = risk.who
        if risk.kind >= LEAPING:
            return crossing_pool(self.stage, state, unit, risk.kind, risk.place)
        if risk.kind == SWIMMING:
            return athletics_pool(state, unit, CALM)
        sea = self.stage.sea_at(unit, risk.place)
        if risk.kind == IN_RIGGING:
            return nimblest_pool(state, unit, sea)
        return acrobatics_pool(state, unit, sea)

    def _leg(self, routes: Routes, unit: Fighter, to: i64, rests: i64, feet: i64, provokes: bool) -> None:
        if feet == OUT_OF_REACH:
            return
        stage, board, start = self.stage, routes.board, routes.origin
        lands = altitude(start) != 0 and altitude(rests) == 0 and stage.rulings.landing_provokes
        path = vec[i64]()
        if provokes:
            for foe in routes.state.enemies(unit):
                if not can_react(foe, unit):
                    continue
                if could_meet(board, foe, unit, start, to, feet + NEAR if stage.has_gaps else feet):
                    if len(path) == 0:
                        path = routes.path(to)
                    step = parting_step(board, foe, unit, path)
                    if step >= 0:
                        self._add(Risk(OPPORTUNITY, cast(Fighter, foe), step, path[step]))
                if lands and lands_beside(board, foe, unit, rests):
                    self._add(Risk(OPPORTUNITY, cast(Fighter, foe), OUT_OF_REACH, rests))
        if stage.reach.present:
            self._check_hazards(routes.state, unit, path if len(path) else routes.path(to))
        if altitude(start) != 0 or altitude(to) != 0:
            return
        if stage.has_checks:
            self._check_ground(unit, path if len(path) else routes.path(to))
        if stage.has_gaps or stage.has_sides:
            self._check_gaps(routes.state, unit, path if len(path) else routes.path(to))
        self._walked += feet
        sea = stage.sea_at(unit, to)
        if sea >= STORM and self._walked > steady_feet(sea):
            self._add(Risk(FOOTING, unit, OUT_OF_REACH, to, footing_threshold(sea)))

    def _check_hazards(self, state: State, unit: Fighter, path: vec[i64]) -> None:
        """A fissure is met on the way; what comes of a Dash, at its end."""
        stage = self.stage
        is_on_foot = altitude(path[0]) == 0 and altitude(path[-1]) == 0
        for kind in range(PAST_A_VENT, DASH_ON_A_BRINK + 1):
            marks = hazard_marks(kind, unit, self._dash and is_on_foot) & stage.reach.present
            step = first_step_on(stage, state, unit, path, marks) if marks else i64(-1)
            if step >= 0:
                self._add(Risk(kind, unit, step if kind == PAST_A_VENT else i64(OUT_OF_REACH), path[step]))

    def _check_ground(self, unit: Fighter, path: vec[i64]) -> None:
        """Going on from a square of water or rigging takes a roll."""
        for step in range(len(path) - 1):
            terrain = self.stage.board.terrain_at(path[step])
            if terrain == WATER:
                threshold = swim_threshold(self.stage.sea, unit.character)
                if threshold:
                    self._add(Risk(SWIMMING, unit, step, path[step], threshold))
            elif terrain == RIGGING or terrain == ALOFT:
                self._add(Risk(IN_RIGGING, unit, step, path[step], self.stage.rulings.heights.rigging_threshold))

    def _check_gaps(self, state: State, unit: Fighter, path: vec[i64]) -> None:
        stage = self.stage
        for step in range(len(path) - 1):
            bank, far = path[step], path[step + 1]
            way = way_across(stage, state, unit, bank, far)
            if way != NO_ROLL:
                risk = Risk(way, unit, step, bank, crossing_threshold(stage, way, bank, far))
                risk.far = far
                self._add(risk)
                if lands_hard(stage, way, bank, far):
                    self._add(Risk(LANDING, unit, step + 1, far, crossing_threshold(stage, LANDING, bank, far)))

    def _add(self, risk: Risk) -> None:
        """Each foe attacks once, and each check but a crossing's is rolled once a Turn."""
        for known in self.risks:
            if known.kind == risk.kind and known.who is risk.who and risk.kind < LEAPING:
                return
        risk.after_action = self._after_action
        risks = append(self.risks, risk)
        slot = len(risks) - 1
        while slot and risks[slot - 1].after_action == risk.after_action and risks[slot - 1].step > risk.step:
            risks[slot] = risks[slot - 1]
            slot -= 1
        risks[slot] = risk
        self.risks = risks
