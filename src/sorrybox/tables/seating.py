"""Who sits at a table, and what they have agreed on. These values are also the stored format."""

from dataclasses import dataclass, replace
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from sorrybox.bots.levels import LADDER
from sorrybox.bots.names import bot_name
from sorrybox.games.views import Color
from sorrybox.support.messages import Message, message, verbatim

# A holder is one device's claim on a table: the creator's is 0, and each guest gets the next number.
HOST = 0
# No token has this holder: its seats are played elsewhere, and their moves arrive in links.
BY_LINK = -1

Speed: TypeAlias = Literal["instant", "fast", "normal", "slow"]
Status: TypeAlias = Literal["waiting", "playing", "over"]
SeatKind: TypeAlias = Literal["human", "bot", "open", "link"]


class Settings(TypedDict):
    claw: Literal["chance", "skill"]
    speed: Speed
    hints: bool
    win_bar: bool
    # Help for single seats, by their colours, as a seat may change hands.
    hints_for: NotRequired[list[Color]]
    slow_claw_for: NotRequired[list[Color]]


USUAL_SETTINGS = Settings(claw="chance", speed="instant", hints=False, win_bar=False)


@dataclass(frozen=True)
class Seat:
    """With both a holder and a bot, the bot is standing in."""

    color: Color
    given_name: str = ""
    holder: int | None = None
    bot: str | None = None
    has_twin: bool = False  # Seating keeps this: another seat has the same opponent of the ladder
    wins: int = 0  # in the earlier games of a series of rematches
    household: str | None = None  # with `member`, whose result this is. No table's answer holds either
    member: str | None = None

    @property
    def kind(self) -> SeatKind:
        """Whose seat it is, whoever plays it just now."""
        if self.holder is not None:
            return "link" if self.holder == BY_LINK else "human"
        return "open" if self.bot is None else "bot"

    @property
    def own_bot(self) -> str | None:
        """The bot whose seat it is, and not one that stands in."""
        return self.bot if self.holder is None else None

    @property
    def name(self) -> Message:
        """The given name, or else an opponent's own, or one made from the colour."""
        if self.given_name:
            return verbatim(self.given_name)
        if self.own_bot:
            return bot_name(self.own_bot, self.color, self.has_twin)
        return message("name.person", color=self.color)


@dataclass(frozen=True)
class Seating:
    """Replaced and never changed, so that a refused write has nothing to take back."""

    seats: tuple[Seat, ...]
    settings: Settings
    rematch: str | None = None
    linked: str | None = None  # the game's identity in links, once one has brought steps here
    is_copy: bool = False  # played on from a step of another game, and so counted in no score
    is_imported: bool = False  # opened from a record, and so counted in no score

    def __post_init__(self) -> None:
        opponents = [seat.own_bot if seat.own_bot in LADDER else None for seat in self.seats]
        twins = [bot is not None and opponents.count(bot) > 1 for bot in opponents]
        if twins != [seat.has_twin for seat in self.seats]:
            seats = (replace(seat, has_twin=twin) for seat, twin in zip(self.seats, twins, strict=True))
            object.__setattr__(self, "seats", tuple(seats))

    @property
    def has_open_seat(self) -> bool:
        return any(seat.kind == "open" for seat in self.seats)

    def seats_of(self, holder: int | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if holder is not None and seat.holder == holder]

    def is_member(self, holder: int | None) -> bool:
        """The creator and everyone seated decide for the table; someone who has left does not."""
        return holder == HOST or bool(self.seats_of(holder))

    def has_hints(self, number: int | None) -> bool:
        helped = self.settings.get("hints_for", [])
        return self.settings["hints"] or (number is not None and self.seats[number].color in helped)

    def with_seat(self, number: int, seat: Seat) -> "Seating":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def status(self, winner: int | None) -> Status:
        if winner is not None:
            return "over"
        return "waiting" if self.has_open_seat else "playing"
