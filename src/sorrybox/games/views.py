"""The plain data that games give to whatever draws them. The page's types are generated from these."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

Color: TypeAlias = Literal["red", "blue", "yellow", "green"]
GameName: TypeAlias = Literal["shakin", "ubuild"]


class MazeColor(TypedDict):
    home: str
    walls: list[str]


class MazeData(TypedDict):
    name: str
    size: int
    sorry: list[str]
    white: list[str]
    red: MazeColor
    blue: MazeColor
    yellow: MazeColor
    green: MazeColor


class ShakinOptions(TypedDict):
    players: int
    colors: list[Color]


class UBuildDice(TypedDict):
    blue_die: list[int]
    red_die: list[str]
    claw_chance: float


class UBuildOptions(ShakinOptions, UBuildDice):
    maze: MazeData
    barricades: bool
    fast: bool
    two_sets: bool


class ShakinView(TypedDict):
    phase: Literal["roll", "take", "over"]
    start: dict[str, int]
    home: dict[str, int]


class Roll(TypedDict):
    blue: int
    red: str


class Attempt(TypedDict):
    color: Color
    to: str


class UBuildView(TypedDict):
    phase: Literal["roll", "play", "grip", "over"]
    pawns: dict[str, dict[str, str]]
    white: list[str]
    tagged: list[Color]
    frozen: list[Color]
    first_turn: list[Color]
    roll: Roll | None
    pips: int
    red_played: bool
    claw: Attempt | None


class Played(TypedDict):
    action: str
    seat: int


class Die(TypedDict):
    face: str
    color: Color
    area: Literal["start", "home"]


class ShakinRoll(Played):
    kind: Literal["roll"]
    dice: list[Die]
    blue: str
    slid_to: Color | None


class Take(Played):
    kind: Literal["take"]
    color: Color


class UBuildRoll(Played, Roll):
    kind: Literal["roll"]


# `from` can't be written as a field's name.
Trip = TypedDict("Trip", {"from": str, "to": str})


class Move(Played, Trip):
    kind: Literal["move"]
    color: Color
    pawn: str
    cost: int
    route: list[str]
    hops: list[str]
    bump: bool
    tags: bool


class WallMove(Played, Trip):
    kind: Literal["wall"]


class Claw(Played, Trip):
    kind: Literal["claw", "held", "dropped"]
    color: Color


class End(Played):
    kind: Literal["end"]


class WallChoices(TypedDict):
    """Any of the walls may go to any of the slots but its own. Both are empty if none can move."""

    walls: list[str]
    slots: list[str]


class Choices(WallChoices):
    """All that a player may do now, ready to draw. `others` need no drawing, such as `roll` and `end`."""

    moves: list[Move]
    claws: list[Claw]
    takes: list[Take]
    others: list[str]
    gifts: NotRequired[list[str]]  # the Claw attempts that can only help the pawn's owner
    red_ends_moving: NotRequired[bool]  # playing the red die now gives up steps that could be used


Options: TypeAlias = ShakinOptions | UBuildOptions
View: TypeAlias = ShakinView | UBuildView
Details: TypeAlias = ShakinRoll | Take | UBuildRoll | Move | WallMove | Claw | End
