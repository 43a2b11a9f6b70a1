"""The GM's commands for the foes' turn, and what the page shows of it."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends
from fastapi.concurrency import run_in_threadpool
from librt.vecs import vec
from mypy_extensions import i64
from pydantic import BaseModel, Field

from encounters.core.dice import SeededDice, fold_seed
from encounters.core.ruleset import Ruleset
from encounters.core.scenario import FOES, HEROES
from encounters.core.state import State
from encounters.files.errors import InputError
from encounters.vagabond.fight import Being, Fight
from encounters.vagabond.terms import ALERT, FIGHT_START, WATCHFUL, WATCHING
from planner.planning import UnitOrder
from planner.saved import positions
from planner.table import voyage
from planner.table.choices import Words, called, name_of
from planner.table.commands import Command, session_of, think
from planner.table.gm import cards
from planner.table.gm.cards import Hand, Wishes, is_turn_of
from planner.table.gm.referee import Dealer, Notes, Referee, notes_in
from planner.table.rulings import Ruling
from planner.table.session import Change, Refused, Session, Stale
from planner.table.steps import Prompt
from planner.table.view import reminders_of
from planner.wording import distinct

_TRIES = 3
router = APIRouter(prefix="/api/fights/{id}/gm")


def _at_once(rules: Ruleset, state: State, wishes: Wishes) -> list[Hand]:
    return cards.deal(rules, state, wishes, searches=False)


class Call(Command):
    """A GM's command. Sent to `commands`, it plans with no search; sent to `gm/plan`, at the fight's level."""

    def act(self, referee: Referee) -> None:
        raise NotImplementedError

    def apply(self, change: Change) -> None:
        self.apply_with(change, _at_once)

    def apply_with(self, change: Change, dealer: Dealer) -> None:
        if voyage.is_at_sea(change.setup, change.notes):
            raise Refused("The ships are not alongside.")
        if change.session.mode != "gm":
            raise Refused("This is a solo fight.")
        referee = Referee(change.rules, change.state, notes_in(change.notes), dealer)
        self.act(referee)
        change.notes["gm"] = referee.notes.model_dump(mode="json")
        for line in referee.said:
            change.say(line)


class Go(Call):
    """`foes_turn` deals the card, `done` plays it with no rolls, `step` rolls through it, `next_turn` passes one."""

    type: Literal["foes_turn", "done", "step", "next_turn"]

    def act(self, referee: Referee) -> None:
        if self.type == "foes_turn":
            referee.head_for("foes")
        else:
            referee.head_for("next" if self.type == "next_turn" else self.type)


class Result(Call):
    """The answer to the prompt: faces, a total, one of its shortcuts, or "roll"."""

    type: Literal["result"]
    typed: Words

    def act(self, referee: Referee) -> None:
        referee.answer(self.typed)


class Pick(Call):
    type: Literal["pick"]
    plan: int

    def act(self, referee: Referee) -> None:
        referee.card()
        if not 0 <= self.plan < len(referee.notes.hands) or referee.notes.pending is not None:
            raise Refused("That plan is not on offer.")
        referee.notes.chosen = self.plan


class Steer(Call):
    """Plan again. Each field that is given replaces the last."""

    type: Literal["steer"]
    level: Literal["book", "veteran", "mastermind"] | None = None
    pins: Annotated[dict[Words, Words], Field(max_length=200)] | None = None
    bans: Annotated[list[Words], Field(max_length=200)] | None = None

    def act(self, referee: Referee) -> None:
        state, notes = referee.state, referee.notes
        wishes = notes.wishes
        wishes.level = self.level or wishes.level
        if self.pins is not None:
            referee.card()
            wishes.pins = {called(state, unit).id: pin for unit, pin in self.pins.items()}
        if self.bans is not None:
            wishes.bans = [called(state, unit).id for unit in self.bans]
        if notes.hand is not None:
            referee.must_be_between_rolls()
            referee.deal()


class SomethingElse(Call):
    type: Literal["something_else"]
    ruling: Ruling

    def act(self, referee: Referee) -> None:
        referee.rule(self.ruling)


class Initiative(Call):
    """Andrus: a new order of play. Whoever is `up` takes the turn."""

    type: Literal["initiative"]
    order: Annotated[list[Words], Field(max_length=1000)] | None = None
    up: Words | None = None

    def act(self, referee: Referee) -> None:
        rules, state = referee.rules, referee.state
        referee.must_go_on()
        referee.must_be_between_rolls()
        if rules.name != "andrus":
            raise Refused("In Vagabond, groups take turns.")
        acting = up = state.units[state.order[state.turn]]
        order = list(state.order)
        if self.order is not None:
            named = [called(state, unit).index for unit in self.order]
            if len(set(named)) != len(named):
                raise Refused("Name each creature once.")
            slots = iter(named)
            order = [next(slots) if index in named else index for index in order]
        standing = [state.units[index] for index in order if not state.units[index].out]
        if self.up is not None:
            up = called(state, self.up)
            if up.out:
                raise Refused(f"{name_of(state, up)} is out of the fight.")
        elif state.round == 1 and acting.ready and all(state.units[i].out for i in list(state.order)[: state.turn]):
            up = standing[0]  # Nobody has acted yet.
        state.order, state.turn = vec[i64](order), order.index(up.index)
        if up is not acting or self.up is not None:
            acting.ready = False
            rules.give_turn(state, up)
        if referee.notes.hand is not None:
            referee.notes.wishes.pins = {}
            referee.deal()


class Quarter(Call):
    """Whether a surrender is accepted. One who is refused fights on."""

    type: Literal["quarter"]
    unit: Words
    accepted: bool

    def act(self, referee: Referee) -> None:
        unit, notes = called(referee.state, self.unit), referee.notes
        if unit not in referee.offers():
            raise Refused(f"{name_of(referee.state, unit)} has not offered to surrender.")
        notes.offer = None
        if self.accepted:
            referee.rules.send_off(referee.state, unit)
            notes.captives.append(unit.id)
            referee.strike_off(unit.id)
            referee.say(f"{name_of(referee.state, unit)} surrenders.")
        else:
            notes.wishes.no_quarter.append(unit.id)
            referee.say(f"{name_of(referee.state, unit)}'s surrender is refused.")
            if notes.goal is None:
                referee.deal()
        referee.proceed()


COMMANDS = [Go, Result, Pick, Steer, SomethingElse, Initiative, Quarter]


class Line(BaseModel):
    number: int
    order: UnitOrder
    pin: str | None
    actions: list[str]


class Section(BaseModel):
    hero: str | None
    """Whom these orders attack."""
    lines: list[Line]


class Other(BaseModel):
    headline: str
    outlook: str


class Card(BaseModel):
    headline: str
    outlook: str
    sections: list[Section]
    notes: list[str]
    reminders: list[str]
    plans: list[Other]
    chosen: int


class Panel(BaseModel):
    wishes: Wishes
    card: Card | None
    is_stepping: bool
    foes_are_up: bool
    prompt: Prompt | None
    doing: UnitOrder | None
    """The order that the prompt belongs to."""
    offers: list[str]
    report: list[str]
    reminders: list[str]
    """Of the heroes who are up."""
    initiative: list[str]
    up: str | None


def panel(session: Session) -> Panel | None:
    if session.mode != "gm" or voyage.is_at_sea(session.setup, session.notes):
        return None
    rules, state, notes = session.rules, session.state.copy(), notes_in(session.notes)
    state.dice = SeededDice(fold_seed(session.seed))
    referee, pending = Referee(rules, state, notes, _at_once), notes.pending
    if referee.is_over:
        return None
    hand, due = referee.shown_card(), None if pending else referee.morale_due()
    order = [state.units[index] for index in state.order] if rules.name == "andrus" else []
    return Panel(
        wishes=notes.wishes,
        card=None if hand is None else _card(rules, state, notes, hand),
        is_stepping=notes.goal == "step",
        foes_are_up=is_turn_of(rules, state, FOES),
        prompt=pending.prompt if pending else due[1].prompt if due else None,
        doing=pending.line if pending else None,
        offers=[unit.id for unit in referee.offers()],
        report=notes.report,
        reminders=_reminders(rules, state, {unit.id for unit in state.side(HEROES) if unit.ready}),
        initiative=[unit.id for unit in order if not unit.out],
        up=order[state.turn].id if order else None,
    )


def _card(rules: Ruleset, state: State, notes: Notes, hand: Hand) -> Card:
    units = {unit.id: unit for unit in state.units}
    heroes = {unit.id for unit in state.side(HEROES)}
    sections: dict[str | None, list[Line]] = {}
    involved: set[str] = set()
    for number, order in enumerate(hand.lines, 1):
        unit = units.get(order.unit)
        if unit is None or unit.out:
            continue
        actions = distinct(action.name for action in unit.creature.options if rules.can_use(state, unit, action))
        line = Line(number=number, order=order, pin=notes.wishes.pins.get(unit.id), actions=list(actions))
        involved.update((unit.id, *order.targets))
        attacked: list[str | None] = [target for target in order.targets if target in heroes]
        for hero in attacked or [None]:
            sections.setdefault(hero, []).append(line)
    return Card(
        headline=hand.headline,
        outlook=hand.outlook,
        sections=[Section(hero=hero, lines=sections[hero]) for hero in sorted(sections, key=lambda one: one is None)],
        notes=[*hand.upkeep, *hand.notes],
        reminders=_reminders(rules, state, involved),
        plans=[Other(headline=other.headline, outlook=other.outlook) for other in notes.hands],
        chosen=notes.chosen,
    )


def _reminders(rules: Ruleset, state: State, ids: set[str]) -> list[str]:
    """Each rule once, with all whom it concerns. After the opening turn, upkeep traits are played and left out."""
    whose: dict[str, list[str]] = {}
    is_opening = state.round == state.scenario.script.first_round and state.turn == 0
    for unit in state.units:
        if unit.id in ids and not unit.out:
            traits = list(unit.sheet.traits) if isinstance(unit, Being) and not is_opening else []
            played = {f"{trait.cause}: {trait.text}" for trait in traits}
            for rule in reminders_of(rules, state, unit):
                if rule not in played:
                    whose.setdefault(rule, []).append(name_of(state, unit))
    owed = _owed_at_the_opening(rules, state) if is_opening and state.round == 1 else []
    return owed + [f"{', '.join(names)}: {rule}" for rule, names in whose.items()]


def _owed_at_the_opening(rules: Ruleset, state: State) -> list[str]:
    """A GM's fight opens with nothing rolled. Heroes who act later are asked for Detect as the turn passes."""
    if not isinstance(state, Fight):
        return []
    whose: dict[str, list[str]] = {}
    unready = []
    for being in state.beings:
        if being.out:
            continue
        name, sheet = name_of(state, being), being.sheet
        for trait in sheet.traits:
            if trait.when & (FIGHT_START | FIGHT_START << WATCHING):
                whose.setdefault(f"{trait.cause}: {trait.text}", []).append(name)
        is_up = being.side == HEROES and being.group == rules.acting_group(state)
        if state.settings.surprised and is_up and sheet.rolls_dice and not being.knacks & ALERT:
            unready.append(f"{name} {sheet.detect}+{' (Favored)' if being.knacks & WATCHFUL else ''}")
    surprise = [f"Surprise: a Hero who fails Detect loses this Turn. {', '.join(unready)}."] if unready else []
    return surprise + [f"Yours to apply now. {', '.join(names)}: {rule}" for rule, names in whose.items()]


class Planning(BaseModel):
    version: int
    command: Annotated[Go | Result | Steer | Initiative | Quarter | SomethingElse, Field(discriminator="type")]


class _NeedsSearchError(Exception):
    pass


def search(position: dict[str, Any], notes: dict[str, Any], seed: int, call: Call) -> list[Hand] | str:
    """For the worker process: the card that a command leads to, or why there is none."""
    rules, state = positions.restore(position)
    state.dice = SeededDice(fold_seed(seed))
    referee = Referee(rules, state, notes_in(notes), partial(cards.deal, searches=True))
    try:
        call.act(referee)
    except (InputError, Refused) as error:
        return str(error)
    return referee.notes.hands


def _commit(session: Session, version: int, call: Call, hands: list[Hand] | None) -> None:
    def dealer(rules: Ruleset, state: State, wishes: Wishes) -> list[Hand]:
        if hands is None and wishes.level == "mastermind":
            raise _NeedsSearchError
        return _at_once(rules, state, wishes) if hands is None else hands

    with session.change(version, call.step_name()) as change:
        call.apply_with(change, dealer)


def _as_it_stands(session: Session) -> tuple[int, dict[str, Any], dict[str, Any]]:
    with session.lock:
        return session.version, session.position(), session.notes


@router.post("/plan")
async def plan(body: Planning, session: Annotated[Session, Depends(session_of)]) -> int:
    """Carry out a command as one step, with the mastermind's search if it calls for a card. Gives the new version.

    Edits go through during the search, which then starts again.
    """
    _, _, asked = await run_in_threadpool(_as_it_stands, session)
    with suppress(_NeedsSearchError):
        await run_in_threadpool(_commit, session, body.version, body.command, None)
        return session.version
    for tries_left in reversed(range(_TRIES)):
        version, position, notes = await run_in_threadpool(_as_it_stands, session)
        is_overtaken = notes.get("gm") != asked.get("gm")
        hands = await think(search, position, notes, session.seed, body.command)
        if isinstance(hands, str):
            raise Refused(hands)
        try:
            await run_in_threadpool(_commit, session, body.version if is_overtaken else version, body.command, hands)
            break
        except Stale:
            if is_overtaken or not tries_left:
                raise
    return session.version
