"""The bodies of requests and answers, for validation and for the OpenAPI description."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from sorrybox.tables.creation import SeatWish
from sorrybox.tables.model import Settings, Speed

Token = Annotated[str, Field(max_length=100)]
Seats = Annotated[
    list[str | SeatWish],
    Field(description="In turn order: `human`, `open` or a bot's name.", examples=[["human", "normal"]]),
]


class Body(BaseModel):
    """A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


class NewTable(Body):
    """A game and who plays it."""

    game: Literal["shakin", "ubuild"]
    options: dict[str, Any] | None = Field(None, description="The game's constructor arguments.")
    seats: Seats | None = None
    youngest: int = Field(0, ge=0, description="Internal: the entry of `seats` that goes first.")
    settings: Settings = Field(Settings(), description="Internal.")


class Import(Body):
    """A record to look at or play on from."""

    record: str
    seats: Seats | None = None
    settings: Settings = Settings()


class Created(BaseModel):
    """A table's id, which is its invitation, and its creator's token."""

    id: str
    token: str


class Join(Body):
    """Someone who wants a seat."""

    name: str = ""
    same_device: bool = Field(default=False, description="Internal: add the seat to the token that is sent.")


class Joined(BaseModel):
    """The seat that was taken, and the token that plays it."""

    seat: int
    token: str


class AtVersion(Body):
    """The version of the table that the sender was looking at."""

    version: StrictInt


class Move(AtVersion):
    """An entry of `legal`."""

    action: str = Field(max_length=200, examples=["roll"])


class TableNow(BaseModel):
    """The table. Keys other than these are internal."""

    model_config = ConfigDict(extra="allow")

    version: int
    player: int | None
    winner: int | None
    view: dict[str, Any]
    legal: list[str]


class Held(Body):
    """What a device has to show for its tables."""

    tokens: list[Token] = Field([], max_length=5000)
    home_key: Token | None = None


class SettingsChange(Body):
    """The settings that may change during a game."""

    speed: Speed | None = None
    hints: bool | None = None
    win_bar: bool | None = None


class Rename(Body):
    """A seat's new name."""

    name: str


class StandIn(Body):
    """The bot that is to play a seat."""

    bot: str = "normal"


class Rematch(Body):
    """Where the next game is played."""

    maze: Literal["fresh", "leftover"] = "fresh"
