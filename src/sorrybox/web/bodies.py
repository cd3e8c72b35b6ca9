"""The bodies of the public routes' requests and answers, for validation and for the OpenAPI description."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from sorrybox.games.views import GameName
from sorrybox.tables import tokens
from sorrybox.tables.requests import Code, NewToken, SeatWishes, SettingsWish


class Body(BaseModel):
    """A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


class Founding(Body):
    token: NewToken = Field(
        default_factory=tokens.new_token, description="A secret of your own, so that a repeat acts once."
    )


class NewTable(Founding):
    """A game and who plays it."""

    game: GameName
    options: dict[str, Any] | None = Field(None, description="The game's constructor arguments.")
    seats: SeatWishes | None = Field(
        None, description="In turn order: `human`, `open` or a bot's name.", examples=[["human", "normal"]]
    )
    start: Code | None = Field(None, description="A position's code. It brings its own options.")
    youngest: int = Field(0, ge=0, description="Internal: the entry of `seats` that goes first.")
    settings: SettingsWish = Field(default_factory=SettingsWish, description="Internal.")


class Created(BaseModel):
    """A table's id, which is its invitation, and its creator's token."""

    id: str
    token: str


class Join(Founding):
    """Someone who wants a seat."""

    name: str = ""


class Joined(BaseModel):
    """The seat that was taken, and the token that plays it."""

    seat: int
    token: str


class Move(Body):
    """An entry of `legal`, and the version of the table that it was chosen from."""

    version: StrictInt
    action: str = Field(max_length=200, examples=["roll"])


class TableNow(BaseModel):
    """The table. Keys other than these are internal."""

    model_config = ConfigDict(extra="allow")

    version: int
    player: int | None
    winner: int | None
    view: dict[str, Any]
    legal: list[str]
