"""The base of every command that changes a fight."""

from pydantic import BaseModel, ConfigDict

from foemind.play.session import Change


class Command(BaseModel):
    """One step in the journal. A subclass has a `type: Literal[...]` field, and raises Refused if it cannot be done."""

    model_config = ConfigDict(extra="forbid", populate_by_name=True)

    def apply(self, change: Change) -> None:
        raise NotImplementedError

    def step_name(self) -> str:
        return str(self.model_dump(include={"type"})["type"])
