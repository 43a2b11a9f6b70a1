"""The table's HTTP API, and its page."""

import asyncio
import errno
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import reduce
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from encounters.files.errors import InputError
from foemind.play import arrival, edits, map_edits, ships
from foemind.play.commands import WORKER, Command, OpenFight, Table, table_of
from foemind.play.export import encounter_text
from foemind.play.gm import endings
from foemind.play.gm import panel as gm_panel
from foemind.play.gm import turn as gm_turn
from foemind.play.session import Listed, NoSuchFight, Refused, Session, Stale, Unsaved, list_fights
from foemind.play.solo import review, spell_builder
from foemind.play.solo import turn as solo_turn
from foemind.play.view import Panel, View, view_of
from foemind.play.worker import Worker, WorkerLostError
from foemind.web import planning, ranges
from foemind.web.guards import Guard
from foemind.web.prep import drafts, grounds, lobby, quick, ratings, shelf, tuning, uploads
from foemind.web.prep.lab import Lab

API_VERSION = "1"
POLL_SECONDS = 25
PAGE = Path(__file__).parent / "page"
_MEDIA = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}
_MOST_FAULTS = 5

_ROUTED = (
    quick, lobby, shelf, uploads, grounds, drafts, ratings, tuning, solo_turn, spell_builder, review, gm_turn, endings,
    ranges, arrival,
)  # fmt: skip
_commands = [
    one for module in (solo_turn, spell_builder, gm_turn, endings, ships, edits, map_edits) for one in module.COMMANDS
]
_panels: dict[str, Panel] = {
    "solo": solo_turn.panel,
    "turn": gm_panel.panel,
    "endings": endings.panel,
    "voyage": ships.panel,
}

if TYPE_CHECKING:
    AnyCommand = Command
else:
    AnyCommand = Annotated[reduce(or_, _commands), Field(discriminator="type")]

Fights = Annotated[Table, Depends(table_of)]
router = APIRouter()


class NewFight(planning.SentEncounter):
    mode: Literal["gm", "solo"] = "gm"


class Versioned(BaseModel):
    version: int


class Step(Versioned):
    command: AnyCommand


@router.get("/api/fights")
def saved_fights(table: Fights) -> list[Listed]:
    return list_fights(table.home)


@router.post("/api/fights")
def start_fight(body: NewFight, table: Fights) -> View:
    session = table.keep(Session.create(table.home, body.document(), body.mode, body.seed))
    arrival.bring_party(session)
    return view_of(session, _panels)


@router.get("/api/fights/{id}")
def show_fight(session: OpenFight) -> View:
    return view_of(session, _panels)


@router.delete("/api/fights/{id}", status_code=204)
def delete_fight(id: str, table: Fights) -> None:
    """For good: there is no undo."""
    table.delete(id)


@router.get("/api/fights/{id}/changes")
async def await_change(session: OpenFight, table: Fights, after: int) -> View:
    """Answers as soon as the version is not `after`, or else in 25 seconds with the fight as it stands."""
    with suppress(TimeoutError):
        async with asyncio.timeout(POLL_SECONDS):
            while session.version == after and table.holds(session) and not table.is_closing:
                await table.stirred.wait()
    if not table.holds(session):
        raise NoSuchFight("the fight has been deleted")
    return await run_in_threadpool(view_of, session, _panels)


@router.post("/api/fights/{id}/commands")
def take_step(body: Step, session: OpenFight) -> View:
    with session.change(body.version, body.command.step_name()) as change:
        body.command.apply(change)
    return view_of(session, _panels)


@router.post("/api/fights/{id}/undo")
def undo(body: Versioned, session: OpenFight) -> View:
    session.undo(body.version)
    return view_of(session, _panels)


@router.post("/api/fights/{id}/redo")
def redo(body: Versioned, session: OpenFight) -> View:
    session.redo(body.version)
    return view_of(session, _panels)


@router.get("/api/fights/{id}/encounter")
def download(session: OpenFight) -> Response:
    """The fight as it stands, as an encounter file."""
    text = encounter_text(session.position())
    attachment = f'attachment; filename="{session.id}.yaml"'
    return Response(text, media_type="application/yaml", headers={"content-disposition": attachment})


def _page_file(name: str = "index.html") -> FileResponse:
    for file in PAGE.iterdir():
        if file.name == name and file.suffix in _MEDIA:
            return FileResponse(file, media_type=_MEDIA[file.suffix])
    raise HTTPException(404, "there is no such page")


async def _stirring(request: Request, table: Fights) -> AsyncIterator[None]:
    try:
        yield
    finally:
        if request.method != "GET":
            table.stir()


def _answering(status: int, cause: Callable[[Any], str] = str) -> Callable[[Request, Exception], Any]:
    async def answer(request: Request, error: Exception) -> Response:
        return JSONResponse({"detail": cause(error).encode(errors="replace").decode()}, status)

    return answer


def _faults(error: RequestValidationError) -> str:
    def fault(one: Any) -> str:
        if one["type"] == "json_invalid":
            return "the body is not valid JSON"
        return f"{'.'.join(map(str, one['loc'][1:] or one['loc']))}: {one['msg'].removeprefix('Value error, ')}"[:400]

    return "\n".join(map(fault, error.errors()[:_MOST_FAULTS]))


def _unsaved(error: OSError) -> str:
    cause = "the disk is full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else error.strerror or str(error)
    return f"that could not be saved, so nothing has changed: {cause}"


def create_app(home: Path, token: str | None = None, warm: bool = False) -> FastAPI:
    """With a `token`, it answers at any of this machine's addresses, to those who have it."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        if warm:
            WORKER.warm()
        try:
            yield
        finally:
            WORKER.stop()
            app.state.lab.close()
            app.state.importer.stop()

    app = FastAPI(
        title="Foemind's table",
        version=API_VERSION,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        dependencies=[Depends(_stirring)],
    )
    app.state.table, app.state.lab, app.state.importer = Table(home), Lab(), Worker()
    for routes in (*(module.router for module in _ROUTED), router, planning.router):
        app.include_router(routes)
    for path in ("/", "/{name}"):
        app.add_api_route(path, _page_file, include_in_schema=False)
    app.add_exception_handler(NoSuchFight, _answering(404))
    app.add_exception_handler(Stale, _answering(409))
    app.add_exception_handler(Unsaved, _answering(507))
    app.add_exception_handler(Refused, _answering(422))
    app.add_exception_handler(InputError, _answering(422))
    app.add_exception_handler(RequestValidationError, _answering(422, _faults))
    app.add_exception_handler(WorkerLostError, _answering(503))
    app.add_exception_handler(OSError, _answering(507, _unsaved))
    app.add_exception_handler(Exception, _answering(500, lambda _: "Foemind failed. Its terminal has the details"))
    app.add_middleware(Guard, home=home, token=token)
    return app
