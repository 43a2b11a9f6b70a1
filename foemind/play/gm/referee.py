"""The course of a GM's fight: passing the turn, playing a card, and stepping through it on the table's dice."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel

from encounters.core.creature import Unit
from encounters.core.dice import INITIATIVE, MORALE, Question
from encounters.core.events import Event, Surrendered
from encounters.core.pausing import CHOICE, Answer, Asks, attempt
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import UNDECIDED, State
from foemind.play.choices import Choice, called, choice_of, order_of
from foemind.play.driver import Driver, DriverNotes
from foemind.play.gm import cards
from foemind.play.gm.cards import CardOrder, CardPlan, GmSettings, is_turn_of
from foemind.play.gm.staleness import staleness
from foemind.play.prompts import ROLL_IT, Prompt, prompt_for, read_answer
from foemind.play.rulings import Ruling
from foemind.play.session import Refused
from planner.text.events import narrate
from planner.text.orders import name_of
from planner.text.turn_plan import UnitOrder, order_in_words

Goal = Literal["foes", "done", "step", "next"]
"""On to the foes' card; through it with no attack rolled; through it roll by roll; or one turn on."""
CardPlanner = Callable[[Ruleset, State, GmSettings], list[CardPlan]]


class GmStep(BaseModel):
    """An order, a ruling, or with neither the change of turn."""

    choice: Choice | None = None
    line: UnitOrder | None = None
    """The order in words."""
    ruling: Ruling | None = None


class GmNotes(DriverNotes[GmStep], BaseModel):
    wishes: GmSettings = GmSettings()
    goal: Goal | None = None
    hands: list[CardPlan] = []
    chosen: int = 0
    report: list[str] = []
    """What has happened since the turn was last passed."""
    offer: str | None = None
    """One who has offered to surrender in mid-step."""
    captives: list[str] = []
    chased: list[str] = []
    """Groups in flight."""
    just_broken: list[str] = []
    """Groups that have broken since the GM last went on with the card."""
    is_ended: bool = False
    """By the GM's word."""

    @property
    def hand(self) -> CardPlan | None:
        return self.hands[self.chosen] if self.hands else None


def notes_in(notes: dict[str, Any]) -> GmNotes:
    return GmNotes.model_validate(notes.get("gm", {}))


def _nobody(unit: Unit, purpose: int) -> bool:
    return False


def _players(unit: Unit, purpose: int) -> bool:
    return unit.side == HEROES and purpose != INITIATIVE


def _everyone(unit: Unit, purpose: int) -> bool:
    return purpose != INITIATIVE and (purpose != CHOICE or unit.side == HEROES)


def _morale(unit: Unit, purpose: int) -> bool:
    return purpose == MORALE


def _is_own_action(state: State, move: CardOrder) -> bool:
    """Whether it is an action that is not aimed at the heroes."""
    try:
        order = order_of(state, move.choice)
    except Refused:
        return False
    return order.action is not None and not cards.is_hostile(order)


class GmDriver(Driver[GmStep]):
    """It changes `state`, which has the fight's dice, and `notes` in place. `said` is for the log."""

    def __init__(self, rules: Ruleset, state: State, notes: GmNotes, card_planner: CardPlanner) -> None:
        super().__init__(notes)
        self.rules, self.state, self.notes, self._card_planner = rules, state, notes, card_planner
        self.said: list[str] = []
        self._rolls_all = False

    @property
    def is_over(self) -> bool:
        return self.notes.is_ended or self.state.result != UNDECIDED

    def must_go_on(self) -> None:
        if self.is_over:
            raise Refused("The fight is over.")

    def must_be_between_rolls(self) -> None:
        """An order for which nothing has been rolled yet may be set aside."""
        pending = self.notes.pending
        if pending is not None and (pending.answers or pending.step.choice is None):
            raise Refused("First answer what is being asked.")

    def card(self) -> CardPlan:
        self.must_go_on()
        if self.notes.hand is None:
            raise Refused("It is not the foes' turn.")
        return self.notes.hand

    def shown_card(self) -> CardPlan | None:
        """None once it is played out, though a roll at the change of turn may still be asked."""
        hand = self.notes.hand
        if hand is None or self.notes.goal is None or self.notes.pending is None:
            return hand
        standing = {unit.id for unit in self.state.units if not unit.out}
        return hand if any(move.choice.unit in standing for move in hand.moves) else None

    def offers(self) -> list[Unit]:
        """Those that wait to hear whether their surrender is accepted."""
        hand = self.notes.hand
        ids = [self.notes.offer]
        if hand is not None and self.notes.goal is None:
            ids += [move.choice.unit for move in hand.moves if move.choice.surrenders]
        return [unit for unit in self.state.units if unit.id in ids and not unit.out]

    def must_be_legal(self) -> None:
        """Only the GM knows whether an order was played before the edit that rules it out."""
        illegal = staleness(self.rules, self.state, self.card(), self.notes.wishes).illegal
        if illegal:
            raise Refused(f"The card is out of date. {' '.join(illegal)} Plan again, or choose Done as read.")

    def waits_on_a_chase(self) -> bool:
        """A group that nobody chases is gone when its turn ends, so the card stops for the question."""
        groups = self.state.scenario.groups
        standing = {groups[unit.group].name for unit in self.state.side(FOES) if not unit.out}
        is_open = self.notes.goal in ("done", "step") and not self.rules.gives_chase and not self.is_over
        return is_open and is_turn_of(self.rules, self.state, FOES) and not standing.isdisjoint(self.notes.just_broken)

    def head_for(self, goal: Goal) -> None:
        self.must_go_on()
        notes = self.notes
        if goal in ("done", "step"):
            self.card()
            if self.offers():
                raise Refused(f"First say whether {name_of(self.state, self.offers()[0])}'s surrender is accepted.")
        elif self.shown_card() is not None:
            raise Refused("The foes' turn is under way.")
        if notes.pending is not None and notes.pending.step.choice is not None and not notes.pending.answers:
            notes.pending = None
        if notes.pending is not None:
            self.roll_the_rest()
        if goal != "step":
            notes.report = []
        if notes.hand is None and goal in ("done", "step"):
            return
        while notes.hand is None and (due := self.morale_due()) is not None:
            self.play_unasked(due[0])
        notes.goal, notes.just_broken = goal, []
        self.run()

    def roll_the_rest(self) -> None:
        """Leave what is being asked, and all else in that step, to the fight's dice."""
        self._rolls_all = True
        self.resume()
        self._rolls_all = False
        if self.notes.hand is not None and is_turn_of(self.rules, self.state, HEROES):
            self._close()

    def next_step(self) -> GmStep | None:
        rules, state, notes = self.rules, self.state, self.notes
        while notes.goal is not None and not self.offers() and not self.waits_on_a_chase():
            if self.is_over or (notes.goal in ("done", "step") and is_turn_of(rules, state, HEROES)):
                self._close()
            elif notes.goal == "foes" and is_turn_of(rules, state, FOES):
                self.plan_card()
            elif notes.goal in ("foes", "next") or state.next_ready() is None:
                return GmStep()
            elif step := self._next_as_read() if notes.goal == "done" else self._next_to_roll():
                return step
        return None

    def attempt(self, step: GmStep, answers: list[Answer]) -> Question | None:
        rules, notes, start = self.rules, self.notes, len(self.said)
        play, asks = self._how_to_play(step)
        if (question := self._attempt(play, answers, asks)) is not None:
            return question
        if step.ruling is not None:
            self.strike_off(step.ruling.unit)
        elif step.choice is not None and notes.goal == "done":
            self._finish(step.choice.unit)
            if step.line is not None and step.line not in self.card().lines:
                self.said.insert(start, step.line.say)
        elif step.choice is not None:
            self._tick_off(step.choice.unit)
        elif notes.goal == "next" and (self.is_over or any(is_turn_of(rules, self.state, s) for s in (HEROES, FOES))):
            notes.goal = "foes" if is_turn_of(rules, self.state, FOES) else None
        return None

    def is_still_possible(self, step: GmStep) -> bool:
        if step.ruling is not None:
            step.ruling.check_with(self.rules, self.state)
        if step.choice is None:
            return True
        order = order_of(self.state, step.choice)
        if self.notes.goal == "done":
            return self.state.units[order.unit].ready
        return not self.rules.refusal(self.state, order)

    def automatic_answer(self, question: Question) -> Answer | None:
        return Answer(to=str(question), value=None) if self._rolls_all else None

    def prompt(self, question: Question) -> Prompt:
        return prompt_for(self.state, question)

    def plan_card(self) -> None:
        """Plan for the foes who have yet to act, from the position as it now is."""
        notes = self.notes
        notes.goal = notes.pending = notes.offer = None
        notes.hands, notes.chosen = [], 0
        if not self.is_over and not is_turn_of(self.rules, self.state, HEROES):
            notes.hands = self._card_planner(self.rules, self.state, notes.wishes)

    def morale_due(self) -> tuple[Callable[[State], None], Question] | None:
        """The check that the GM's own damage entry has brought on."""
        if not self.is_over:
            for group in range(len(self.state.scenario.groups)):

                def check(trial: State, group: int = group) -> None:
                    self.rules.gm_edits.check_morale(trial, group)

                trial = self.state.copy()
                trial.dice = self.state.dice
                question = attempt(trial, check, [], _morale)
                if question is not None:
                    return check, question
        return None

    def answer_typed(self, typed: str) -> None:
        """If an edit has changed what the step asks, the new question is put and `typed` is passed over."""
        self.must_go_on()
        pending = self.notes.pending
        try:
            if pending is None:
                self._answer_morale(typed)
                return
            question = self.resume()
            if question is not None and str(question) == pending.key:
                takes_advice = question.roll is None and typed == ROLL_IT
                self.answer(int(question.advised) if takes_advice else read_answer(self.state, question, typed))
        except ValueError as error:
            raise Refused(f"{error}.") from None
        self.run()

    def rule(self, ruling: Ruling) -> None:
        self.must_go_on()
        self.must_be_between_rolls()
        ruling.check_with(self.rules, self.state)
        self.play(GmStep(ruling=ruling))
        self.run()

    def strike_off(self, unit: str) -> None:
        """Take a unit's orders off the card."""
        for hand in self.notes.hands:
            hand.moves = [move for move in hand.moves if move.choice.unit != unit]
            hand.lines = [line for line in hand.lines if line.unit != unit]

    def say(self, *lines: str) -> None:
        self.said += lines
        self.notes.report += lines

    def play_unasked(self, step: Callable[[State], None]) -> None:
        """Play it on the fight's dice, and report what happens."""
        self._attempt(step, [], _nobody)

    def _answer_morale(self, typed: str) -> None:
        due = self.morale_due()
        if due is None:
            raise Refused("Nothing is being asked.")
        check, question = due
        broken = list(self.state.broken)
        self._attempt(check, [Answer(to=str(question), value=read_answer(self.state, question, typed))], _morale)
        if self.notes.hand is not None and broken != list(self.state.broken):
            self.notes.wishes.pins = {}
            self.plan_card()

    def _close(self) -> None:
        notes = self.notes
        notes.goal, notes.hands, notes.chosen, notes.wishes.pins = None, [], 0, {}

    def _next_as_read(self) -> GmStep | None:
        """For Done. With None the card has changed instead: an order is struck off, or a new one is on it."""
        state, hand = self.state, self.card()
        ready = {unit.id: unit for unit in state.units if unit.ready}
        move = next((move for move in hand.moves if move.choice.unit in ready), None)
        if move is None:
            self._give_new_order(next(iter(ready.values())), "has yet to act")
            return None
        unit, order = ready[move.choice.unit], cards.as_read(self.rules, state, move)
        if order is None:
            self._finish(unit.id)
        elif _is_own_action(state, move) and (order.action is None or self.rules.refusal(state, order)):
            self._give_new_order(unit, f"cannot use {move.choice.action} now")
        else:
            line = next((line for line in hand.lines if line.unit == unit.id), None)
            return GmStep(choice=choice_of(state, order), line=line)
        return None

    def _give_new_order(self, unit: Unit, why: str) -> None:
        """Stop for the GM to read it. Attacks that are still on the card may have been rolled, so they stay."""
        rules, state, notes, hand = self.rules, self.state, self.notes, self.card()
        self.say(f"{name_of(state, unit)} {why}, and has a new order.")
        self.strike_off(unit.id)
        notes.wishes.pins.pop(unit.id, None)
        standing = {one.id for one in state.units if not one.out}
        if all(_is_own_action(state, move) for move in hand.moves if move.choice.unit in standing):
            self.plan_card()
            return
        alone = state.copy()
        for other in alone.units:
            other.ready = other.index == unit.index
        order = cards.re_aimed(rules, alone, [], notes.wishes)
        hand.moves.insert(0, CardOrder(start=state.board.name(unit.at), choice=choice_of(state, order)))
        hand.lines.insert(0, order_in_words(rules, state, order, ""))
        hand.headline, hand.places = f"{name_of(state, unit)} has a new order. The rest are as they were.", {}
        notes.goal, notes.hands, notes.chosen = None, [hand], 0

    def _finish(self, id: str) -> None:
        """After Done has played an order. A unit with no more on the card has had its turn."""
        self._tick_off(id)
        if not any(move.choice.unit == id for move in self.card().moves):
            called(self.state, id).ready = False

    def _next_to_roll(self) -> GmStep | None:
        """The next order, re-aimed after the rolls so far. None if its unit offers to surrender instead."""
        state, hand, planned = self.state, self.card(), []
        for move in hand.moves:
            try:
                planned.append(order_of(state, move.choice))
            except Refused:  # An edit has taken its unit or its target away.
                continue
        order = cards.re_aimed(self.rules, state, planned, self.notes.wishes)
        unit = state.units[order.unit]
        if order.surrenders:
            self.notes.offer = unit.id
            return None
        is_planned = any(order.key() == other.key() for other in planned)
        why = next((line.why for line in hand.lines if line.unit == unit.id), "") if is_planned else "Re-aimed."
        return GmStep(choice=choice_of(state, order), line=order_in_words(self.rules, state, order, why))

    def _how_to_play(self, step: GmStep) -> tuple[Callable[[State], None], Asks]:
        """What to play on the State, and which of its rolls the table is asked for."""
        rules, wishes, goal, ruling = self.rules, self.notes.wishes, self.notes.goal, step.ruling
        if ruling is not None:
            return lambda trial: ruling.play(rules, trial), _everyone
        if step.choice is None:
            asks = _everyone if goal == "step" else cards.asked_between_turns if goal == "done" else _players
            return lambda trial: cards.advance(rules, trial, wishes), asks
        order = order_of(self.state, step.choice)
        if goal == "done":
            return lambda trial: cards.play_unrolled(rules, trial, order), cards.asked_in_an_order

        def carry_out(trial: State) -> None:
            cards.forbid(trial, trial.units[order.unit].group, wishes)
            rules.apply(trial, order)
            trial.forbid(0, [])

        return carry_out, _everyone

    def _tick_off(self, unit: str) -> None:
        notes, hand = self.notes, self.notes.hand
        if hand is not None:
            notes.hands, notes.chosen, hand.upkeep, hand.places = [hand], 0, [], {}
            notes.wishes.pins.pop(unit, None)
            own = [move for move in hand.moves if move.choice.unit == unit]
            if len(own) > 1 and any(other.id == unit and other.ready for other in self.state.units):
                hand.moves.remove(own[0])
            else:
                self.strike_off(unit)

    def _attempt(self, step: Callable[[State], None], answers: list[Answer], asks: Asks) -> Question | None:
        state, sink, was_broken = self.state, self.state.sink, list(self.state.broken)
        events: list[Event] = []
        state.sink = events
        try:
            question = attempt(state, step, answers, asks)
        finally:
            state.sink = sink
        self.notes.captives += [state.units[event.unit].id for event in events if isinstance(event, Surrendered)]
        self.notes.just_broken += [
            group.name for at, group in enumerate(state.scenario.groups) if state.broken[at] and not was_broken[at]
        ]
        self.say(*narrate(state.scenario, events))
        return question
