"""An encounter that comes in a request, and a plan for it that saves nothing."""

import json
from typing import Annotated, Any, Self

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, model_validator

from encounters.files.document import Document
from encounters.files.load import open_fight
from foemind.web.dependencies import think
from planner import planning
from planner.text.turn_plan import TurnPlan

MAX_SECONDS = 10
MAX_ROLLOUTS = 20_000

Words = Annotated[str, Field(max_length=1000)]
Seed = Annotated[int, Field(ge=-(2**62), le=2**62)] | None
router = APIRouter()


class SentEncounter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    encounter: dict[str, Any] | str | None = Field(None, description="An encounter file: its keys, or its text.")
    fight: Words | None = Field(None, description="The name of a built-in encounter.")
    seed: Seed = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.encounter is None) == (self.fight is None):
            raise ValueError('give one of "encounter" and "fight"')
        return self

    def document(self) -> Document:
        if self.fight is not None:
            return open_fight(self.fight)
        if isinstance(self.encounter, str):
            is_json = self.encounter.lstrip("\ufeff \t\r\n").startswith("{") and _is_json(self.encounter)
            return Document(self.encounter, "encounter.json" if is_json else "encounter.yaml")
        return Document(json.dumps(self.encounter), "encounter.json")


def _is_json(text: str) -> bool:
    try:
        json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return False
    return True


class PlanRequest(SentEncounter):
    policy: Words = "mastermind"
    think: Annotated[float, Field(gt=0, le=MAX_SECONDS)] | None = None
    rollouts: Annotated[int, Field(ge=1, le=MAX_ROLLOUTS)] | None = None
    pins: list[Words] = Field([], max_length=200)
    forbid: list[Words] = Field([], max_length=200)
    stance: Words | None = None
    alternatives: int | None = None


@router.post("/api/plan")
async def plan(body: PlanRequest) -> TurnPlan:
    """The foes' next turn, as `foemind plan --json` gives it."""
    return await think(_plan, body)


def _plan(body: PlanRequest) -> TurnPlan:
    return planning.plan(body.document(), **body.model_dump(exclude={"encounter", "fight"}))
