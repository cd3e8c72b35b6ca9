"""A maze as one printable page, for building it in real bricks. Letters say all that colours do."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from html import escape

from sorrybox.games.colors import COLORS
from sorrybox.games.svg import PAINT
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import FILES, NORTH, SQUARES, WIDTH, grid, slot_name, square_name
from sorrybox.games.ubuild.words import FACE_WORDS
from sorrybox.support.text import counted, printable

# Millimetres. The page fits inside the margins of both A4 and Letter.
_PAGE_WIDTH, _PAGE_HEIGHT = 186, 250
_BOARD, _BOARD_TOP = 140, 24
_BOARD_LEFT = (_PAGE_WIDTH - _BOARD) / 2
_LIST_TOP, _LIST_INDENT = 180, 42
_LETTER = 0.58  # a generous letter's width, as a share of its height
_INK, _FAINT = PAINT["ink"], PAINT["table"]


def sheet(game: UBuild) -> str:
    """An SVG document: the plan, a checklist of every piece and its place, and the dice."""
    maze = game.maze
    name = printable(maze.name).replace("\ufffe", "").replace("\uffff", "").strip() or "A maze"
    title = name if len(name) <= 36 else name[:35] + "…"
    walls = len(maze.plan.white) + sum(map(len, maze.plan.walls))
    summary = f"A maze for U-Build Sorry!, {maze.size} by {maze.size} squares, with {walls} walls"
    shapes = [
        _text(_PAGE_WIDTH / 2, 7, title, 7.5, bold=True),
        _text(_PAGE_WIDTH / 2, 15.5, summary, 3.6),
        *_floor(maze.plan),
        *_walls(maze.plan),
        *_checklist(game),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PAGE_WIDTH}mm" height="{_PAGE_HEIGHT}mm" '
        f'role="img" viewBox="0 0 {_PAGE_WIDTH} {_PAGE_HEIGHT}" font-family="Helvetica, Arial, sans-serif">\n'
        f'<title>{escape(name)}</title>\n<rect width="100%" height="100%" fill="#fff"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def _text(
    x: float, y: float, text: str, size: float, *, bold: bool = False, on: str = "", anchor: str = "middle"
) -> str:
    paint = "#fff" if on in ("red", "blue", "green") else _INK
    return (
        f'<text x="{x:.2f}" y="{y + size * 0.35:.2f}" font-size="{size:.2f}" text-anchor="{anchor}" '
        f'font-weight="{700 if bold else 400}" fill="{paint}">{escape(text)}</text>'
    )


def _box(x: float, y: float, width: float, height: float, fill: str, stroke: str = _INK) -> str:
    """A rectangle about a centre."""
    return (
        f'<rect x="{x - width / 2:.2f}" y="{y - height / 2:.2f}" width="{width:.2f}" height="{height:.2f}" '
        f'rx="0.5" fill="{fill}" stroke="{stroke}" stroke-width="0.35"/>'
    )


def _center(plan: Plan, square: int) -> tuple[float, float]:
    rank, file = divmod(square, WIDTH)
    cell = _BOARD / plan.size
    return _BOARD_LEFT + (file + 0.5) * cell, _BOARD_TOP + _BOARD - (rank + 0.5) * cell


def _floor(plan: Plan) -> Iterator[str]:
    cell = _BOARD / plan.size
    for square in grid(plan.size):
        x, y = _center(plan, square)
        yield _box(x, y, cell, cell, PAINT["floor"] if square in plan.sorry else "none", _FAINT)
        if square in plan.sorry:
            yield _text(x, y, "SORRY!", cell / 6.5, bold=True)
    for color, home in zip(COLORS, plan.homes, strict=True):
        x, y = _center(plan, home)
        yield _box(x, y, cell * 0.66, cell * 0.66, PAINT[color], "none")
        yield _text(x, y - cell / 10, color.capitalize(), cell / 6, bold=True, on=color)
        yield _text(x, y + cell / 10, "Home", cell / 6, bold=True, on=color)
    yield _box(_PAGE_WIDTH / 2, _BOARD_TOP + _BOARD / 2, _BOARD, _BOARD, "none")
    for line in range(plan.size):
        x, y = _center(plan, line * WIDTH + line)
        yield _text(x, _BOARD_TOP + _BOARD + 4.5, FILES[line], 4.5, bold=True)
        yield _text(_BOARD_LEFT - 4.5, y, str(line + 1), 4.5, bold=True)


def _walls(plan: Plan) -> Iterator[str]:
    """Each slot is labelled from the bottom up, so a barricade reads as R+W."""
    stacks: dict[int, list[str]] = {}
    for paint, slots in [*zip(COLORS, plan.walls, strict=True), ("white", plan.white)]:
        for slot in slots:
            stacks.setdefault(slot, []).append(paint)
    cell = _BOARD / plan.size
    for slot, paints in stacks.items():
        (x, y), flat = _center(plan, slot % SQUARES), slot // SQUARES == NORTH
        x, y = (x, y - cell / 2) if flat else (x + cell / 2, y)
        brick = _box(x, y, cell - 5.6, 3 + 1.2 * len(paints), PAINT[paints[0]])
        label = _text(x, y, "+".join(paint[0].upper() for paint in paints), 3, bold=True, on=paints[0])
        if flat:
            yield brick + label
        else:
            turned = f'<g transform="rotate(90 {x:.2f} {y:.2f})">'
            yield f"{turned}{brick}{label}</g>" if len(paints) > 1 else f"{turned}{brick}</g>{label}"


def _steps(game: UBuild) -> list[tuple[str, str]]:
    """What to build, in the order of building."""
    plan, taken = game.maze.plan, {slot for walls in game.maze.plan.walls for slot in walls}
    homes = (f"{color}\u00a0{square_name(home)}" for color, home in zip(COLORS, plan.homes, strict=True))
    steps = [("SORRY! space", ", ".join(sorted(map(square_name, plan.sorry)))), ("Homes", ", ".join(homes))]
    low = Counter(set(plan.white) - taken)
    for kind, slots in [
        *((f"{color} wall", list(walls)) for color, walls in zip(COLORS, plan.walls, strict=True)),
        ("white wall", list(low)),
    ]:
        if slots:
            steps.append((counted(len(slots), kind), ", ".join(sorted(map(slot_name, slots)))))
    if on_top := Counter(plan.white) - low:
        steps.append((f"{len(on_top)} white on top", ", ".join(sorted(map(slot_name, on_top)))))
    red_die = ", ".join(FACE_WORDS[face] for face in game.red_die)
    return [*steps, ("Blue die", ", ".join(map(str, game.blue_die))), ("Red die", red_die)]


def _checklist(game: UBuild) -> Iterator[str]:
    steps, size = _steps(game), 3.7
    while True:
        letters = int((_PAGE_WIDTH - _LIST_INDENT) / (size * _LETTER))
        rows = [(title, textwrap.wrap(text, letters, break_on_hyphens=False)) for title, text in steps]
        if sum(1.25 * len(lines) + 0.35 for _, lines in rows) * size <= _PAGE_HEIGHT - _LIST_TOP:
            break
        size *= 0.95
    y: float = _LIST_TOP
    for title, lines in rows:
        yield _box(3, y, size * 0.85, size * 0.85, "none")
        yield _text(7, y, title, size, bold=True, anchor="start")
        for line in lines:
            yield _text(_LIST_INDENT, y, line, size, anchor="start")
            y += 1.25 * size
        y += 0.35 * size
