"""Solo play at the table: its commands, its panel, and the searches that it waits for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from encounters.core.board.places import NOWHERE
from encounters.core.creature import WAITING
from encounters.core.events import Triggered
from encounters.core.orders import Order
from encounters.core.scenario import HEROES
from encounters.core.state import UNDECIDED, State
from encounters.files.fields import normalize, quote
from encounters.files.game import game_named
from foemind.play import ships
from foemind.play.choices import (
    Choice,
    HeroOptions,
    Words,
    called,
    choice_of,
    focus_words,
    options,
)
from foemind.play.commands import Command
from foemind.play.prompts import Prompt
from foemind.play.rulings import Ruling
from foemind.play.session import Change, Refused, Session
from foemind.play.solo.game import NOTHING_TO_REPEAT, SoloDriver, StandingAnswer, notes_in
from foemind.play.solo.opponents import MIND_SEED, FoeLevel, Scheme, group_name
from planner.planning import plan_turn
from planner.saved import positions
from planner.search.effort import Effort
from planner.text.orders import name_of

MOST_LINES = 60
Waiting = Literal["player", "answer", "go", "think", "over"]


def is_played_solo(session: Session) -> bool:
    return session.mode == "solo" and not ships.is_at_sea(session.setup, session.notes)


@contextmanager
def playing(change: Change, proceeds: bool = True) -> Iterator[SoloDriver]:
    game = SoloDriver(change.rules, change.state, notes_in(change.notes))
    if not is_played_solo(change.session):
        raise Refused("This is not a solo fight between creatures.")
    if proceeds and game.heroes_up():
        game.notes.told = len(change.session.log)
    game.notes.stopped, game.notes.played_on = "", []
    yield game
    if proceeds:
        game.run()
    change.notes["solo"] = game.notes.model_dump(mode="json", exclude_defaults=True)


def game_of(session: Session) -> SoloDriver:
    """To look at, while the session's lock is held."""
    return SoloDriver(session.rules, session.state, notes_in(session.notes))


class GiveOrder(Command):
    """A hero's order. In Vagabond its Turn stays open after an action, for the rest of its Move."""

    type: Literal["solo-order"] = "solo-order"
    choice: Choice

    def apply(self, change: Change) -> None:
        with playing(change) as game:
            game.give(self.choice, stays_open=True)


class RepeatAttack(Command):
    """A hero's last attack again, as its whole turn."""

    type: Literal["solo-repeat"] = "solo-repeat"
    unit: Words

    def apply(self, change: Change) -> None:
        with playing(change) as game:
            hero = game.state.units[game.seen_by(self.unit)[1].index]
            order = game.again(hero)
            if isinstance(order, str):
                raise Refused(f"{order}.")
            game.give(choice_of(game.state, order), stays_open=False)


class EndFocus(Command):
    """Stop Focusing on a Spell, which ends it. `spell` is its name, or one of the hero's `focus` in the panel."""

    type: Literal["solo-unfocus"] = "solo-unfocus"
    unit: Words
    spell: Annotated[str, Field(max_length=5000)]

    def apply(self, change: Change) -> None:
        with playing(change, proceeds=False) as game:
            state = game.state
            hero = state.units[game.seen_by(self.unit)[1].index]
            held = game.rules.text.focuses(state, hero)
            named = [
                index
                for index, one in enumerate(held)
                if normalize(self.spell) in (normalize(one.name), normalize(focus_words(state, one)))
            ]
            if not named:
                words = "; ".join(focus_words(state, one) for one in held) or "nothing"
                raise Refused(f"{name_of(state, hero)} has no Focus on {quote(self.spell)}. It Focuses on {words}.")
            if state.sink is not None:
                state.sink.append(Triggered(hero.index, f"Ends its Focus on {held[named[-1]].name}"))
            game.rules.gm_edits.end_focus(state, hero, named[-1])


class EndTurn(Command):
    type: Literal["solo-end"] = "solo-end"
    unit: Words

    def apply(self, change: Change) -> None:
        with playing(change) as game:
            hero = game.state.units[game.seen_by(self.unit)[1].index]
            if hero.ready:
                game.give(Choice(unit=hero.id, stays_down=True), stays_open=False)
            else:
                game.notes.open = None


class Improvise(Command):
    """Move `to` a place, and spend the action on a Check and an effect that the player names."""

    type: Literal["solo-improvise"] = "solo-improvise"
    ruling: Ruling
    to: Words | None = None

    def apply(self, change: Change) -> None:
        with playing(change) as game:
            game.improvise(self.ruling, self.to)


class AnswerChoice(Command):
    """Answer the open question. `standing` says how to answer it from now on."""

    type: Literal["solo-answer"] = "solo-answer"
    yes: bool
    standing: StandingAnswer = "ask"

    def apply(self, change: Change) -> None:
        with playing(change) as game:
            game.answer_choice(self.yes, self.standing)


class PlayOn(Command):
    """Play up to the player's next decision. With `repeating`, heroes repeat their attacks until something changes."""

    type: Literal["solo-go"] = "solo-go"
    repeating: bool = False

    def apply(self, change: Change) -> None:
        with playing(change) as game:
            game.must_be_between_steps()
            if self.repeating:
                game.watch()


class SoloSettings(Command):
    """What is left out stays as it is."""

    type: Literal["solo-settings"] = "solo-settings"
    foes: FoeLevel | None = None
    computer: Annotated[list[Words], Field(max_length=200)] | None = None
    standing: dict[Words, StandingAnswer] = Field(default_factory=dict, max_length=200)

    def apply(self, change: Change) -> None:
        with playing(change, proceeds=False) as game:
            game.notes.foes = self.foes or game.notes.foes
            game.notes.standing |= self.standing
            if self.computer is not None:
                heroes = [called(game.state, name) for name in self.computer]
                for unit in heroes:
                    if unit.side != HEROES:
                        raise Refused(f"{name_of(game.state, unit)} is no hero.")
                game.notes.computer = [unit.id for unit in heroes]
            if game.notes.pending is not None:  # The question may no longer be the player's to answer.
                game.resume()


COMMANDS = [GiveOrder, RepeatAttack, EndFocus, EndTurn, Improvise, AnswerChoice, PlayOn, SoloSettings]


class SoloHero(BaseModel):
    id: str
    name: str
    computer: bool
    is_up: bool
    is_open: bool
    casts: bool
    again: str | None
    """The attack that it could repeat."""
    not_again: str
    """Why its last attack is not offered, if it could still be made."""
    focus: list[str]
    """What it Focuses on, such as "Ward on Wick"."""


class SoloPanel(BaseModel):
    foes: FoeLevel
    heroes: list[SoloHero]
    up: list[str]
    question: Prompt | None
    standing: dict[str, StandingAnswer]
    waiting: Waiting
    """What the fight waits for. "go" takes the command solo-go, and "think" a POST to solo/think."""
    stopped: str
    since: list[str]
    """The log, from the player's last order on."""


def solo_panel(session: Session) -> SoloPanel | None:
    if not is_played_solo(session):
        return None
    game = game_of(session)
    state, notes, up = game.state, game.notes, game.heroes_up()
    heroes = []
    for unit in state.side(HEROES):
        order = game.again(unit) if unit in up else ""
        if unit.out != WAITING:
            heroes.append(
                SoloHero(
                    id=unit.id,
                    name=name_of(state, unit),
                    computer=not game.is_players(unit),
                    is_up=unit in up,
                    is_open=unit in up and not unit.ready,
                    casts=game_named(session.rules.name).casts_spells(unit.creature),
                    again=_repeat_words(state, order) if isinstance(order, Order) else None,
                    not_again=order if isinstance(order, str) and not order.endswith(NOTHING_TO_REPEAT) else "",
                    focus=[focus_words(state, one) for one in session.rules.text.focuses(state, unit)],
                )
            )
    is_over = state.result != UNDECIDED
    question = None if notes.pending is None or is_over else notes.pending.prompt
    return SoloPanel(
        foes=notes.foes,
        heroes=heroes,
        up=[unit.id for unit in up],
        question=question,
        standing=notes.standing,
        waiting=_waiting(game),
        stopped=notes.stopped,
        since=session.log[notes.told :][-MOST_LINES:],
    )


def _repeat_words(state: State, order: Order) -> str:
    assert order.action is not None
    board, parts = state.board, [f"{order.action.name} at {name_of(state, state.units[order.target])}"]
    if order.aim != NOWHERE:
        parts.append(f"aimed at {board.name(order.aim)}")
    if order.to != state.units[order.unit].at:
        parts.append(f"from {board.name(order.to)}")
    if order.end != order.to:
        parts.append(f"then to {board.name(order.end)}")
    return ", ".join(parts)


def _waiting(game: SoloDriver) -> Waiting:
    if game.state.result != UNDECIDED:
        return "over"
    if game.notes.pending is not None:
        return "answer"
    if game.heroes_up():
        return "player"
    return "think" if game.needs_scheme() else "go"


def options_for(session: Session, wish: Choice) -> HeroOptions:
    with session.lock:
        return options(session.rules, game_of(session).seen_by(wish.unit)[0], wish)


def position_to_search(session: Session) -> tuple[int, dict[str, Any]]:
    with session.lock:
        if not game_of(session).needs_scheme():
            raise Refused("The foes have nothing to think about.")
        return session.version, session.position()


def carry_out(session: Session, version: int, scheme: Scheme) -> None:
    with session.change(version, "foes' turn") as change, playing(change) as game:
        first = game.state.next_ready()
        assert first is not None
        scheme.covers.setdefault(first.id, game.state.round)
        game.notes.schemes[group_name(game.state, first)] = scheme


class Tip(BaseModel):
    say: str
    why: str


class Hint(BaseModel):
    headline: str
    tips: list[Tip]
    choice: Choice
    """The first order, ready to give."""
    heroes_win: float | None


def position_to_hint(session: Session) -> dict[str, Any]:
    with session.lock:
        if not any(unit.ready for unit in game_of(session).heroes_up()):
            raise Refused("No hero of yours has an action left to plan.")
        return session.position()


def hint_for(position: dict[str, Any], computer: list[str], effort: Effort) -> Hint:
    """The search, for a worker process."""
    rules, state = positions.restore(position)
    advice = plan_turn(rules, state, effort=effort, seed=MIND_SEED)
    mine = [order for order in advice.plan.orders if order.unit not in computer and not order.provisional]
    own = [order for order in advice.orders[0] if state.units[order.unit].id not in computer]
    return Hint(
        headline=advice.plan.headline,
        tips=[Tip(say=order.say, why=order.why) for order in mine],
        choice=choice_of(state, next(order for order in own if state.units[order.unit].ready)),
        heroes_win=None if advice.plan.outlook is None else advice.plan.outlook.heroes_win,
    )
