"""The GM's commands for the foes' turn, and the search that some of them wait for."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from librt.vecs import vec
from mypy_extensions import i64
from pydantic import BaseModel, Field

from encounters.andrus.ruleset import Andrus
from encounters.core.dice import SeededDice, fold_seed
from encounters.core.ruleset import Ruleset
from encounters.core.state import State
from encounters.files.errors import InputError
from foemind.play import ships
from foemind.play.choices import Words, called
from foemind.play.commands import Command, OpenFight, think
from foemind.play.gm import cards
from foemind.play.gm.cards import Hand, Wishes
from foemind.play.gm.referee import Dealer, Referee, notes_in
from foemind.play.rulings import Ruling
from foemind.play.session import Change, Refused, Session, Stale
from planner.saved import positions
from planner.text.orders import name_of

_TRIES = 3
router = APIRouter(prefix="/api/fights/{id}/gm")


def deal_at_once(rules: Ruleset, state: State, wishes: Wishes) -> list[Hand]:
    return cards.deal(rules, state, wishes, searches=False)


class Call(Command):
    """A GM's command. Sent to `commands`, it plans with no search; sent to `gm/plan`, at the fight's level."""

    def act(self, referee: Referee) -> None:
        raise NotImplementedError

    def apply(self, change: Change) -> None:
        self.apply_with(change, deal_at_once)

    def apply_with(self, change: Change, dealer: Dealer) -> None:
        if ships.is_at_sea(change.setup, change.notes):
            raise Refused("The ships are not alongside.")
        if change.session.mode != "gm":
            raise Refused("This is a solo fight.")
        referee = Referee(change.rules, change.state, notes_in(change.notes), dealer)
        self.act(referee)
        change.notes["gm"] = referee.notes.model_dump(mode="json")
        for line in referee.said:
            change.say(line)


class Go(Call):
    """`foes_turn` deals the card, `done` plays it as read, `step` rolls through it, `next_turn` passes one."""

    type: Literal["foes_turn", "done", "step", "next_turn"]
    as_read: bool = False
    """For `done`: the orders were played at the table before the edits that rule them out."""

    def act(self, referee: Referee) -> None:
        if self.type == "done" and not self.as_read:
            referee.must_be_legal()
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
    """Andrus: a new order of play. Whoever is `up` moves ahead of the one who is acting, so nobody is skipped."""

    type: Literal["initiative"]
    order: Annotated[list[Words], Field(max_length=1000)] | None = None
    up: Words | None = None

    def act(self, referee: Referee) -> None:
        rules, state = referee.rules, referee.state
        referee.must_go_on()
        referee.must_be_between_rolls()
        if not isinstance(rules, Andrus):
            raise Refused("In Vagabond, groups take turns.")
        order = list(state.order)
        acting, have_acted = order[state.turn], order[: state.turn]
        if self.order is not None:
            named = [called(state, unit).index for unit in self.order]
            if len(set(named)) != len(named):
                raise Refused("Name each creature once.")
            slots = iter(named)
            order = [next(slots) if index in named else index for index in order]
        waiting = (index for index in order if index not in have_acted and not state.units[index].out)
        turn = order.index(next(waiting, acting))
        if self.up is not None:
            up = called(state, self.up)
            if up.out:
                raise Refused(f"{name_of(state, up)} is out of the fight.")
            ahead = [index for index in order[:turn] if index != up.index]
            order, turn = [*ahead, up.index, *(index for index in order[turn:] if index != up.index)], len(ahead)
        referee.watched(lambda trial: rules.reorder(trial, vec[i64](order), turn))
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
            referee.rules.gm_edits.send_off(referee.state, unit)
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
        return deal_at_once(rules, state, wishes) if hands is None else hands

    with session.change(version, call.step_name()) as change:
        call.apply_with(change, dealer)


def _as_it_stands(session: Session) -> tuple[int, dict[str, Any], dict[str, Any]]:
    with session.lock:
        return session.version, session.position(), session.notes


@router.post("/plan")
async def plan(body: Planning, session: OpenFight) -> int:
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
