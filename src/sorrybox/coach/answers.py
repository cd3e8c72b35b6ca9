"""What the coach says, as plain data. Its messages name players by seat."""

from typing import Literal

from typing_extensions import TypedDict

from sorrybox.games.views import Color, Details
from sorrybox.support.messages import Message


class Route(TypedDict):
    """A pawn's way to its next goal before and after a turn, as squares. One that isn't told of is empty."""

    color: Color
    pawn: str
    before: list[str]
    after: list[str]
    shut_in: str | None  # the space on which the turn leaves the pawn with no way


class Point(TypedDict):
    """One sentence of a reason, and what to draw beside it."""

    text: Message
    routes: list[Route]


class Line(TypedDict):
    """Actions up to the next chance step. `what` names squares, where `caption` relies on a drawing."""

    actions: list[Details]
    what: Message
    caption: Message
    why: Message  # the points, as a paragraph
    points: list[Point]


class Advice(Line):
    """`instead` is a worse turn, the obvious one or the one played, and its `why` says why not."""

    trick: Message | None
    instead: Line | None


class Nudge(TypedDict):
    """Where to look: at the piece that an action moves, and along some routes."""

    text: Message
    piece: Details | None
    routes: list[Route]


class Tip(Advice):
    """A turn with nothing to find in it has no nudge."""

    nudge: Nudge | None


class SecondThought(TypedDict):
    """The tutor has a `doubt` about a costly turn. One that `is_good` would pass a review."""

    doubt: Message | None
    is_good: bool


class PlayerTotals(TypedDict):
    color: Color
    start: float
    luck: float
    thrown_away: float
    gifts: float
    result: float
    choices: int
    good_choices: int


class ReviewedTurn(TypedDict):
    turn: int
    seat: int
    step: int
    actions: list[str]
    luck: float
    thrown_away: float
    chances: list[float]


class TurningPoint(TypedDict):
    kind: Literal["luck", "mistake", "best"]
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
    best_turns: list[TurningPoint]
