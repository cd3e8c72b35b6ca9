"""A maze and its pawns as text. Letters say all that colours do, and an 8x8 game fits 80 columns."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, TypeAlias

from sorrybox.games.base import Drawing, Span
from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import EAST, FILES, NORTH, SQUARES, WIDTH, read_square, sides
from sorrybox.games.ubuild.words import FACE_WORDS
from sorrybox.support.text import counted

if TYPE_CHECKING:
    from sorrybox.games.ubuild.state import UBuildState

Pawns: TypeAlias = Mapping[str, Mapping[str, str]]

MAZE_LEGEND = (
    "[r··] is red's Home and ░ the SORRY! space. ┃ ━ are white walls, r b y g others.",
    "║ ═ and capitals between squares are barricades: a white wall on top of another.",
)
PAWN_LEGEND = "(R) is red's large pawn, R1 and R2 its small ones; [R12] is all three at Home."

_CELL = 5
_PANEL = 26


def board(plan: Plan, pawns: Pawns) -> Drawing:
    cells, size = _cells(plan, pawns), plan.size
    rim = "─" * (size * (_CELL + 1) - 1)
    lines: Drawing = [[(f"  ┌{rim}┐", "dim")]]
    for rank in reversed(range(size)):
        row, below = [(f"{rank + 1} │", "dim")], [("  │", "dim")]
        for square in range(rank * WIDTH, rank * WIDTH + size):
            last = square % WIDTH == size - 1
            row += [
                *cells.get(square, [(" " * _CELL, "")]),
                ("│", "dim") if last else _wall(plan, EAST, square),
            ]
            if rank:
                inside = {square, square + 1, square - WIDTH, square - WIDTH + 1} <= set(plan.sorry)
                below += [
                    _wall(plan, NORTH, square - WIDTH),
                    ("│" if last else "░" if inside else "·", "dim"),
                ]
        lines += [row, below] if rank else [row]
    files = "".join(file.center(_CELL + 1) for file in FILES[:size])
    return [*lines, [(f"  └{rim}┘", "dim")], [(f"   {files}", "dim")]]


def as_text(state: "UBuildState", names: Sequence[str]) -> Drawing:
    view = state.view()
    panel: Drawing = []
    for seat, owned in enumerate(state.game.sets):
        name = names[seat] if len(names[seat]) < _PANEL - 2 else names[seat][: _PANEL - 3] + "…"
        panel.append([("> " if seat == state.player else "  ", "bold"), (name, "bold")])
        for color in owned:
            spaces = "".join(space.ljust(6) for space in view["pawns"][color].values())
            note = next((word for word in ("frozen", "tagged") if color in view[word]), "")
            panel.append([(f"  {color[0].upper()} ", color), (spaces, ""), (note, "dim")])
    panel = [[("    large 1     2", "dim")], *panel, *_dice(state, view, names)]
    maze = board(state.maze.plan, view["pawns"])
    width = state.game.maze.size * (_CELL + 1) + 4
    return [
        [*left, (" " * (width - sum(len(text) for text, _ in left)), ""), *right]
        for left, right in zip_longest(maze, panel, fillvalue=list[Span]())
    ]


def _dice(state: "UBuildState", view: dict[str, Any], names: Sequence[str]) -> Drawing:
    if state.winner is not None:
        return [[], [(f"  {names[state.winner][: _PANEL - 8]} wins!", "bold")]]
    if not view["roll"]:
        return []
    return [
        [],
        [
            ("  Blue die ", "blue"),
            (str(view["roll"]["blue"]), "bold"),
            (f": {counted(view['pips'], 'pip')} left", ""),
        ],
        [
            ("  Red die ", "red"),
            (FACE_WORDS[view["roll"]["red"]], "bold"),
            (": played" * view["red_played"], ""),
        ],
    ]


def _cells(plan: Plan, pawns: Pawns) -> dict[int, list[Span]]:
    cells = {square: [("░" * _CELL, "dim")] for square in plan.sorry}
    for color, home in zip(COLORS, plan.homes, strict=True):
        cells[home] = [
            (
                f"[{_group(color, pawns.get(color, {}), 'home')}]",
                color if color in pawns or not pawns else "dim",
            )
        ]
    waiting = [color for color, spaces in pawns.items() if "sorry" in spaces.values()]
    # A small SORRY! space can't show every colour; the panel beside the board always does.
    if len(pawns) <= len(plan.sorry):
        for color, square in zip(pawns, plan.sorry, strict=False):
            if color in waiting:
                cells[square] = [("░", "dim"), (_group(color, pawns[color], "sorry"), color), ("░", "dim")]
    for color, spaces in pawns.items():
        for pawn, space in spaces.items():
            if space not in ("home", "sorry"):
                letter = color[0].upper()
                cells[read_square(space)] = [
                    (f" ({letter}) " if pawn == "large" else f"  {letter}{pawn[-1]} ", color)
                ]
    return cells


def _group(color: str, spaces: Mapping[str, str], space: str) -> str:
    smalls = "".join(number if spaces.get(f"small{number}") == space else "·" for number in "12")
    return (color[0].upper() if spaces.get("large") == space else color[0]) + smalls


def _wall(plan: Plan, way: int, square: int) -> Span:
    slot, length = way * SQUARES + square, _CELL if way == NORTH else 1
    color = next((color for color, walls in zip(COLORS, plan.walls, strict=True) if slot in walls), "")
    height = plan.white.count(slot) + bool(color)
    if not height:
        return ("░" if set(sides(slot)) <= set(plan.sorry) else " ") * length, "dim"
    line = ("━═" if way == NORTH else "┃║")[height - 1]
    letter = color[:1].upper() if height > 1 else color[:1]
    return letter.center(length, line), color or "white"
