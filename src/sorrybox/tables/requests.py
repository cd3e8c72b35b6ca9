"""What the service can be asked. A door checks a stranger's request against these, limits included."""

from typing import Annotated, Any, Literal, NotRequired, TypeAlias

from annotated_types import Ge, Le, MaxLen, MinLen
from typing_extensions import TypedDict

from sorrybox.games.ubuild.maze import SMALLEST
from sorrybox.games.ubuild.squares import WIDTH
from sorrybox.games.views import Color, GameName
from sorrybox.support.files import MAX_BYTES
from sorrybox.tables.seating import Speed

Word: TypeAlias = Annotated[str, MaxLen(200)]
Code: TypeAlias = Annotated[str, MaxLen(4000)]
Count: TypeAlias = Annotated[int, Ge(0)]
# A device makes up its own token. So a request to create, import or join that comes twice acts once.
NewToken: TypeAlias = Annotated[str, MinLen(22), MaxLen(200)]


class Nothing(TypedDict):
    pass


class SeatWish(TypedDict):
    """`kind` is `human`, `open`, `link` or a bot's name."""

    kind: Word
    name: NotRequired[str]
    color: NotRequired[Word | None]


SeatWishes: TypeAlias = Annotated[list[Word | SeatWish], MaxLen(200)]


class SettingsChange(TypedDict, total=False):
    speed: Speed
    hints: bool
    win_bar: bool


class SettingsWish(SettingsChange, total=False):
    claw: Literal["chance", "skill"]
    hints_for: Annotated[list[Color], MaxLen(4)]
    slow_claw_for: Annotated[list[Color], MaxLen(4)]


class TableWish(TypedDict, total=False):
    """Without `seats`, everyone plays on the creator's device."""

    seats: SeatWishes | None
    settings: SettingsWish


class GameWish(TableWish):
    """`options` are the game's constructor arguments. `youngest` is the entry of `seats` that goes first.

    `start` is the code of a position to begin from. Without one, `head_starts` go by the seats' colours.
    """

    game: GameName
    start: NotRequired[Code | None]
    head_starts: NotRequired[dict[str, Count]]
    options: NotRequired[dict[str, Any] | None]
    youngest: NotRequired[Count]


class NewTable(GameWish):
    token: NewToken


class Upload(TypedDict):
    """A file's bytes as Base64, in whatever encoding it was saved."""

    name: Annotated[str, MaxLen(255)]
    content: Annotated[str, MaxLen(MAX_BYTES * 4 // 3 + 8)]


class Import(TableWish):
    token: NewToken
    file: Upload


class Tokens(TypedDict):
    tokens: Annotated[list[Word], MaxLen(5000)]
    home_key: NotRequired[Word]


class AtTable(TypedDict):
    table: Word
    token: NotRequired[Word | None]


class Join(TypedDict):
    """`seated` is how many seats the device had when it asked for one more."""

    table: Word
    token: NewToken
    name: str
    seated: Count


class AtVersion(AtTable):
    """`version` is that of the table which the sender was looking at."""

    version: int


class Act(AtVersion):
    action: Word


class Why(AtTable):
    """An action, or the start of one such as `move red small1`."""

    action: Word


class Stretch(AtTable):
    start: Count
    count: Annotated[int, Ge(0), Le(500)]


class NewSettings(AtTable):
    settings: SettingsChange


class AtSeat(AtTable):
    seat: int


class Handover(AtSeat):
    """With the `holder` whom the sender saw there, a late or repeated request unseats no newcomer."""

    holder: NotRequired[int | None]


class Rename(AtSeat):
    name: str


class Rematch(AtTable):
    maze: NotRequired[Literal["fresh", "leftover"]]


class SendGame(AtTable):
    """`page` is the address at which the asker has the page open."""

    page: Annotated[str, MaxLen(2000)]


class OpenLink(TypedDict):
    """`tokens` are those that the device holds, and `token` is for a new table, should one be needed."""

    link: Annotated[str, MaxLen(16_000)]
    token: NewToken
    tokens: Annotated[list[Word], MaxLen(5000)]
    settings: NotRequired[SettingsChange]


class SeatByLink(AtSeat):
    by_link: bool


class Trial(TypedDict):
    """A game of U-Build, by the options of a table."""

    options: dict[str, Any]


class SheetWish(Trial):
    language: Word


class DraftToCheck(TypedDict):
    draft: dict[str, Any]


class MazeWish(TypedDict):
    size: Annotated[int, Ge(SMALLEST), Le(WIDTH)]
    seed: Annotated[int, Ge(0), Le(2**53)]
