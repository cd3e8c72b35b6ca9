"""What a household keeps. These values are stored, sent to its devices and written in its file."""

from typing import Annotated, NotRequired, TypeAlias

from annotated_types import Ge, Le, MaxLen, MinLen
from typing_extensions import TypedDict

from sorrybox.games.views import GameName

Id: TypeAlias = Annotated[str, MinLen(32), MaxLen(32)]
Short: TypeAlias = Annotated[str, MaxLen(80)]
Seconds: TypeAlias = Annotated[float, Ge(0), Le(2**35)]  # since 1970
Month: TypeAlias = Annotated[str, MinLen(7), MaxLen(7)]  # such as 2026-12

MOST_ALIASES = 20


class Member(TypedDict):
    """One who is removed is only hidden, so results stay sound. `aliases` are their ids elsewhere."""

    id: Id
    name: Short
    face: Short
    removed: bool
    changed: Seconds
    aliases: Annotated[list[Id], MaxLen(MOST_ALIASES)]


class Entrant(TypedDict, total=False):
    """A member, a bot, or else a visitor, who may have a name."""

    member: Id
    bot: Short
    name: Short


class Result(TypedDict):
    """A finished game. An `evened` one had a head start or other help; a `box` one was played for real."""

    id: Id
    at: Seconds
    month: Month
    game: GameName
    seats: Annotated[list[Entrant], MinLen(1), MaxLen(4)]
    winner: Annotated[int, Ge(0)]
    evened: bool
    box: bool
    undone: NotRequired[bool]


class Entry(TypedDict):
    """A star, a setting or a maze, as JSON `text`; none once it is deleted. The highest rank wins."""

    topic: Short
    id: Short
    rank: Annotated[float, Ge(-(2**53)), Le(2**53)]
    text: Annotated[str, MaxLen(8000)] | None
