"""What a table is made of, apart from its game's steps. These models are also the stored format."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

# A holder is one device's claim on a table: the creator's is 0, and each guest gets the next number.
HOST = 0

Speed = Literal["instant", "fast", "normal", "slow"]
Status = Literal["waiting", "playing", "over"]


class Frozen(BaseModel):
    """A value that is replaced, never changed, so that a refused write has nothing to take back."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Setup(Frozen):
    """What is fixed when a table is created."""

    game: str
    options: dict[str, Any]
    seed: str = Field(repr=False)
    # False when earlier rolls came from a record and not from the seed.
    checkable: bool = True
    # The maze that a series of games in leftover mazes began with.
    fresh_maze: dict[str, Any] | None = None


class Settings(Frozen):
    """How a table plays, as everyone at it can see."""

    claw: Literal["chance", "skill"] = "chance"
    speed: Speed = "instant"
    hints: bool = False
    win_bar: bool = False


class Seat(Frozen):
    """One place at a table. With both a holder and a bot, the bot is standing in."""

    color: str
    given_name: str = ""
    holder: int | None = None
    bot: str | None = None

    @property
    def kind(self) -> Literal["human", "bot", "open"]:
        """Whose seat it is, whoever plays it just now."""
        if self.holder is not None:
            return "human"
        return "open" if self.bot is None else "bot"

    @property
    def name(self) -> str:
        """The given name, or else one made from the colour."""
        return self.given_name or self.color.title() + (" bot" if self.kind == "bot" else "")


class Company(Frozen):
    """Who sits at a table and what they have agreed on."""

    seats: tuple[Seat, ...]
    settings: Settings = Settings()
    rematch: str | None = None

    @property
    def has_open_seat(self) -> bool:
        """Whether someone is still expected."""
        return any(seat.kind == "open" for seat in self.seats)

    def seats_of(self, holder: int | None) -> list[int]:
        """The numbers of the seats that a holder owns."""
        return [n for n, seat in enumerate(self.seats) if holder is not None and seat.holder == holder]

    def with_seat(self, number: int, seat: Seat) -> "Company":
        """The same company with one seat replaced."""
        seats = (*self.seats[:number], seat, *self.seats[number + 1 :])
        return self.model_copy(update={"seats": seats})

    def status(self, winner: int | None) -> Status:
        """Where the table is in its life."""
        if winner is not None:
            return "over"
        return "waiting" if self.has_open_seat else "playing"
