"""What the workshop says, as plain data."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from sorrybox.games.views import MazeData, Trip, UBuildDice
from sorrybox.support.messages import Message

Routes: TypeAlias = dict[str, list[str] | None]  # by colour
Rating: TypeAlias = Literal["fair", "uneven", "unfair", "endless", "unsure"]


class Draft(UBuildDice):
    """A maze, playable or not, with the dice and Claw odds that go with it."""

    maze: MazeData


class DraftProblem(TypedDict):
    message: Message
    squares: list[str]
    slots: list[str]


class DraftCheck(TypedDict):
    """A draft's problems; or else its warnings, its routes and its file. Each message is a sentence."""

    problems: list[DraftProblem]
    warnings: list[Message]
    routes: Routes
    file: str | None


class WinRate(TypedDict):
    wins: int
    rate: float
    low: float
    high: float


class Rounds(TypedDict):
    short: int
    usual: int
    long: int


class MeterReport(TypedDict):
    """docs/workshop.md describes the keys. A verdict is the phrase `rating.RATING` and then the `finding`."""

    players: int
    seed: int
    games: int
    capped: int
    max_turns: int
    fair_share: float
    tolerance: float
    colors: dict[str, WinRate]
    spread: float
    first_player: WinRate
    rounds: Rounds | None
    routes: Routes
    traffic: dict[str, dict[str, float]]
    warnings: list[Message]
    rating: Rating
    finding: Message


class BalanceReport(TypedDict):
    summary: Message
    moves: list[Trip]
    maze: MazeData
    before: MeterReport
    after: MeterReport


class Underway(TypedDict):
    """A long job advances only while it is asked about, and each answer says how far it has come."""

    done: bool
    progress: float


class Measuring(Underway):
    result: MeterReport


class Balancing(Underway):
    result: BalanceReport | None


class Building(Underway):
    result: MazeData | None
    name: Message
