"""A maze as one printable page, for building it in real bricks."""

import textwrap
from collections.abc import Iterator
from typing import Any

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import shelf_maze
from sorrybox.render import svg
from sorrybox.render.maze_svg import Frame, maze_shapes
from sorrybox.render.scene import stacks
from sorrybox.support.catalogue import Catalogue
from sorrybox.support.messages import Message, message
from sorrybox.support.text import printable

# Millimetres. The page fits inside the margins of both A4 and Letter.
_PAGE_WIDTH, _PAGE_HEIGHT = 186, 250
_BOARD, _BOARD_TOP = 140, 24
_LIST_TOP, _LIST_INDENT = 180, 42
_LETTER = 0.58  # a generous letter's width, as a share of its height


def sheet(game: UBuild, words: Catalogue) -> str:
    """An SVG document: the plan, a checklist of every piece and its place, and the dice."""
    options = game.options()
    maze = options["maze"]
    name = words.say(message("mazes.name", name=printable(maze["name"]).strip() or message("sheet.unnamed")))
    summary = message("sheet.summary", size=maze["size"], count=sum(map(len, stacks(maze).values())))
    frame = Frame((_PAGE_WIDTH - _BOARD) / 2, _BOARD_TOP + _BOARD, _BOARD / maze["size"])
    shapes = [
        svg.label(_PAGE_WIDTH / 2, 7, name if len(name) <= 36 else name[:35] + "…", 7.5, bold=True),
        svg.label(_PAGE_WIDTH / 2, 15.5, words.say(summary), 3.6),
        *maze_shapes(maze, {}, frame, words),
        *_checklist([(words.say(title), ", ".join(items)) for title, items in _steps(options, words)]),
    ]
    if game.maze.plan == shelf_maze("standard").plan:
        shapes.append(svg.label(_PAGE_WIDTH / 2, 20, words.say(message("sheet.reconstruction")), 3))
    return svg.document(_PAGE_WIDTH, _PAGE_HEIGHT, name, shapes, unit="mm")


def _steps(options: dict[str, Any], words: Catalogue) -> Iterator[tuple[Message, list[str]]]:
    """What to build, in the order of building."""
    maze, built = options["maze"], sorted(stacks(options["maze"]).items())
    yield message("sheet.sorry"), maze["sorry"]
    homes = (message("sheet.home", color=color, square=maze[color]["home"]) for color in COLORS)
    yield message("sheet.homes"), list(map(words.say, homes))
    for color in (*COLORS, "white"):
        if slots := [slot for slot, stack in built if stack[0] == color]:
            yield message("sheet.walls", count=len(slots), color=color), slots
    if on_top := [slot for slot, stack in built if len(stack) > 1]:
        yield message("sheet.on_top", count=len(on_top)), on_top
    yield message("sheet.blue_die"), list(map(str, options["blue_die"]))
    yield message("sheet.red_die"), [words.say(message(f"face.{face}")) for face in options["red_die"]]
    percent = float(f"{100 * options['claw_chance']:g}")
    odds = message("sheet.claw_holds", chance=percent if percent % 1 else int(percent))
    yield message("sheet.claw"), [words.say(odds)]


def _checklist(steps: list[tuple[str, str]]) -> Iterator[str]:
    size = 3.7
    while True:
        letters = int((_PAGE_WIDTH - _LIST_INDENT) / (size * _LETTER))
        rows = [(title, textwrap.wrap(text, letters, break_on_hyphens=False)) for title, text in steps]
        if sum(1.25 * len(lines) + 0.35 for _, lines in rows) * size <= _PAGE_HEIGHT - _LIST_TOP:
            break
        size *= 0.95
    y: float = _LIST_TOP
    for title, lines in rows:
        yield svg.box(3, y, size * 0.85, size * 0.85, "", edge="ink", pen=0.35, corner=0.5)
        yield svg.label(7, y, title, size, bold=True, anchor="start")
        for line in lines:
            yield svg.label(_LIST_INDENT, y, line, size, anchor="start")
            y += 1.25 * size
        y += 0.35 * size
