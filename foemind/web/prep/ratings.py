"""How hard a fight is, in about a second."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from encounters.files.load import read_document
from foemind.web.routes.planning import MAX_SECONDS, SentEncounter
from foemind.web.workers import TheLab, hung_up
from planner.arguments import seed_or_fresh
from planner.difficulty.results import Rating

RATING_LIMIT = 30

QuickPolicy = Literal["random", "book", "veteran"]
router = APIRouter()


class Pairing(BaseModel):
    heroes: QuickPolicy = "veteran"
    foes: QuickPolicy = "veteran"


class RateRequest(SentEncounter, Pairing):
    seconds: Annotated[float, Field(gt=0, le=MAX_SECONDS)] = 1.0


@router.post("/api/rate")
async def rate(body: RateRequest, request: Request, lab: TheLab) -> Rating:
    """One pairing, with the keys of `foemind rate --json`. Nothing is saved. Hang up to drop the work."""
    return await lab.run(hung_up(request), RATING_LIMIT, _rate, body)


def _rate(body: RateRequest) -> Rating:
    from planner.difficulty.rating import quick_rating

    encounter = read_document(body.document())[0]
    return quick_rating(encounter, body.heroes, body.foes, body.seconds, seed_or_fresh(body.seed))
