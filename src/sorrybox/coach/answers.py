"""What the coach says, as plain data. Its messages name players by seat."""

from typing import Literal

from typing_extensions import TypedDict

from sorrybox.games.views import Color, Details
from sorrybox.support.messages import Message


class Advice(TypedDict):
    """Actions up to the next chance step, with what to do and why."""

    actions: list[Details]
    what: Message
    why: Message


class PlayerTotals(TypedDict):
    color: Color
    start: float
    luck: float
    thrown_away: float
    gifts: float
    result: float


class ReviewedTurn(TypedDict):
    turn: int
    seat: int
    step: int
    actions: list[str]
    luck: float
    thrown_away: float
    chances: list[float]


class TurningPoint(TypedDict):
    kind: Literal["luck", "mistake"]
    turn: int
    step: int
    seat: int
    change: float
    title: Message
    text: Message
    advice: Advice | None


class ReviewReport(TypedDict):
    """docs/coach.md describes the keys."""

    winner: int | None
    verdict: Message
    players: list[PlayerTotals]
    turns: list[ReviewedTurn]
    turning_points: list[TurningPoint]
    mistakes: list[TurningPoint]
