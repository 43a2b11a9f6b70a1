"""Routes for a GM's fight: commands that wait for a search, and carrying its wounds to the party."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from foemind.play.gm import endings
from foemind.play.gm.commands import (
    AdvanceTurn,
    AnswerPrompt,
    AnswerSurrender,
    NeedsSearchError,
    Replan,
    SetInitiative,
    SomethingElse,
    commit,
    search,
    snapshot,
)
from foemind.play.session import Refused, Stale
from foemind.web.dependencies import Home, OpenFight, think

_TRIES = 3
router = APIRouter(prefix="/api/fights/{id}/gm")


class PlanningRequest(BaseModel):
    version: int
    command: Annotated[
        AdvanceTurn | AnswerPrompt | Replan | SetInitiative | AnswerSurrender | SomethingElse,
        Field(discriminator="type"),
    ]


@router.post("/plan")
async def plan(body: PlanningRequest, session: OpenFight) -> int:
    """Carry out a command as one step, with the mastermind's search if it calls for a card. Gives the new version.

    Edits go through during the search, which then starts again.
    """
    _, _, asked = await run_in_threadpool(snapshot, session)
    with suppress(NeedsSearchError):
        await run_in_threadpool(commit, session, body.version, body.command, None)
        return session.version
    for tries_left in reversed(range(_TRIES)):
        version, position, notes = await run_in_threadpool(snapshot, session)
        is_overtaken = notes.get("gm") != asked.get("gm")
        plans = await think(search, position, notes, session.seed, body.command)
        if isinstance(plans, str):
            raise Refused(plans)
        try:
            await run_in_threadpool(commit, session, body.version if is_overtaken else version, body.command, plans)
            break
        except Stale:
            if is_overtaken or not tries_left:
                raise
    return session.version


@router.post("/carry")
def carry(session: OpenFight, home: Home) -> list[str]:
    """Store the heroes' wounds and resources, and the foes who escaped, with the party. Gives the heroes stored."""
    return endings.carry(session, home)
