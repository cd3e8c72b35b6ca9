"""What the service answers. None of it holds a language: words come as messages."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from sorrybox.games.views import Choices, Color, Details, GameName, MazeData, Options, UBuildDice, View
from sorrybox.support.messages import Message
from sorrybox.tables.seating import SeatKind, Settings, Status
from sorrybox.workshop.answers import Draft

SeatCall: TypeAlias = Literal["rename", "use_bot", "take_back", "open_seat"]
LinkReach: TypeAlias = Literal["anywhere", "home", "device"]
Arrival: TypeAlias = Literal["new", "moved", "moved_mine", "same", "older", "copy"]


class Refusal(TypedDict):
    """`error` is a code of docs/http.md. An `illegal` one names its `rule`, and its message is a clause."""

    error: str
    message: Message
    rule: NotRequired[str]
    retry_after: NotRequired[float]


class GameDefaults(TypedDict):
    options: Options
    colors: dict[str, list[Color]]  # by number of players


class Defaults(TypedDict):
    """What a set-up screen has to offer."""

    games: dict[str, GameDefaults]
    bots: list[str]
    name_length: int
    file_bytes: int


class Created(TypedDict):
    id: str


class Imported(Created):
    status: Status
    warnings: list[Message]


class Joined(TypedDict):
    seat: int


class SeatSummary(TypedDict):
    name: Message
    color: Color
    kind: SeatKind


class Summary(TypedDict):
    id: str
    token: str
    host: bool
    game: str
    status: Status | Literal["damaged"]
    seats: list[SeatSummary]
    player: int | None
    your_turn: bool
    elsewhere: list[int]  # the seats of people on other devices, or playing by link
    winner: int | None
    turn: int
    updated: float
    is_copy: NotRequired[bool]


class MyTables(TypedDict):
    tables: list[Summary]


class SeatNow(SeatSummary):
    """`holder` numbers the device that owns the seat. With a `bot` as well, the bot is standing in."""

    colors: list[Color]
    bot: str | None
    holder: int | None
    present: bool
    program: NotRequired[bool]  # its holder is someone's own bot, and is here


class Me(TypedDict):
    """The reader's place at a table. A member decides for it; `may` lists the calls open to it by seat."""

    holder: int | None
    host: bool
    member: bool
    seats: list[int]
    may: list[list[SeatCall]]


class DiceProof(TypedDict):
    commitment: str | None
    seed: str | None


class Event(TypedDict):
    """A step, and the table's `view` and `version` just after it. `told` names players by seat."""

    index: int
    turn: int
    version: int
    details: Details
    told: Message
    view: View


class TableNow(TypedDict):
    id: str
    game: GameName
    version: int
    revision: int
    status: Status
    player: int | None
    winner: int | None
    turn: int
    steps: int
    options: Options
    start: NotRequired[str | None]  # the code of any but the usual first position
    settings: Settings
    seats: list[SeatNow]
    watchers: int
    can_undo: bool
    dice: DiceProof
    rematch: str | None
    is_copy: NotRequired[bool]
    view: View


class Watched(TableNow):
    """A table for one reader, who has `choices` only when it is to play. `events` are the last few."""

    me: Me
    choices: Choices | None
    events: list[Event]


class Verdict(TypedDict):
    refusal: Refusal | None


class History(TypedDict):
    """A stretch of a game, the position before it, and how many steps there are in all."""

    view: View
    events: list[Event]
    steps: int


class FaceCount(TypedDict):
    face: str
    count: int
    expected: float


class DieCounts(TypedDict):
    die: Literal["regular", "blue", "red", "claw"]
    throws: int
    faces: list[FaceCount]


class Rolls(TypedDict):
    seats: list[list[DieCounts]]


class Text(TypedDict):
    text: str


class Link(TypedDict):
    url: str
    qr_code: str  # a `data:` address


class Invitation(TypedDict):
    """The likeliest link comes first. `reachable` says whether another device can open it."""

    links: list[Link]
    reachable: bool


class GameLink(TypedDict):
    url: str
    reach: LinkReach


class OpenedLink(Created):
    """`token` opens the table. Steps after the first `seen` are news to the asker, who plays as `names`."""

    token: str
    arrival: Arrival
    seen: int
    names: list[Message]


class Chances(TypedDict):
    version: int
    chances: list[float]


class PageAddress(TypedDict):
    url: str
    reachable: bool


class WorkshopLimits(TypedDict):
    faces: int
    pips: int
    name: int


class Kit(TypedDict):
    """The shelf, the usual dice, the limits, and the page's address as others must type it."""

    shelf: list[MazeData]
    dice: UBuildDice
    sizes: list[int]
    red_faces: list[str]
    limits: WorkshopLimits
    page: PageAddress


class MazeFile(TypedDict):
    draft: Draft
    warnings: list[Message]
