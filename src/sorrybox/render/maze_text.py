"""A maze and its pawns as text. Letters say all that colours do, and an 8x8 game fits 80 columns."""

from collections.abc import Mapping

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.squares import EAST, FILES, NORTH, SQUARES, WIDTH, read_square, sides, slot_name
from sorrybox.render.scene import MazeData, Pawns, sorry_squares, stacks
from sorrybox.render.spans import Drawing, Span
from sorrybox.support.messages import message

MAZE_LEGEND = (message("board.maze_legend"), message("board.barricade_legend"))
PAWN_LEGEND = message("board.pawn_legend")

_CELL = 5


def board_width(maze: MazeData) -> int:
    return int(maze["size"]) * (_CELL + 1) + 3


def board(maze: MazeData, pawns: Pawns) -> Drawing:
    size, sorry, built = maze["size"], list(map(read_square, sorry_squares(maze))), stacks(maze)
    cells = _cells(maze, sorry, pawns)
    rim = "─" * (size * (_CELL + 1) - 1)
    lines: Drawing = [[(f"  ┌{rim}┐", "dim")]]
    for rank in reversed(range(size)):
        row, below = [(f"{rank + 1} │", "dim")], [("  │", "dim")]
        for square in range(rank * WIDTH, rank * WIDTH + size):
            last = square % WIDTH == size - 1
            row += [
                *cells.get(square, [(" " * _CELL, "")]),
                ("│", "dim") if last else _wall(built, sorry, EAST, square),
            ]
            if rank:
                inside = {square, square + 1, square - WIDTH, square - WIDTH + 1} <= set(sorry)
                below += [
                    _wall(built, sorry, NORTH, square - WIDTH),
                    ("│" if last else "░" if inside else "·", "dim"),
                ]
        lines += [row, below] if rank else [row]
    files = "".join(file.center(_CELL + 1) for file in FILES[:size])
    return [*lines, [(f"  └{rim}┘", "dim")], [(f"   {files}", "dim")]]


def _cells(maze: MazeData, sorry: list[int], pawns: Pawns) -> dict[int, list[Span]]:
    cells = {square: [("░" * _CELL, "dim")] for square in sorry}
    for color in COLORS:
        style = color if color in pawns or not pawns else "dim"
        cells[read_square(maze[color]["home"])] = [
            (f"[{_group(color, pawns.get(color, {}), 'home')}]", style)
        ]
    waiting = [color for color, spaces in pawns.items() if "sorry" in spaces.values()]
    # A small SORRY! space can't show every colour; the panel beside the board always does.
    if len(pawns) <= len(sorry):
        for color, square in zip(pawns, sorry, strict=False):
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


def _wall(built: dict[str, list[str]], sorry: list[int], way: int, square: int) -> Span:
    slot, length = way * SQUARES + square, _CELL if way == NORTH else 1
    if not (stack := built.get(slot_name(slot))):
        return ("░" if set(sides(slot)) <= set(sorry) else " ") * length, "dim"
    line = ("━═" if way == NORTH else "┃║")[len(stack) - 1]
    letter = "" if stack[0] == "white" else stack[0][0]
    return (letter.upper() if len(stack) > 1 else letter).center(length, line), stack[0]
