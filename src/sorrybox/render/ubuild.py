"""A U-Build state: as text, with a panel beside the maze, and as a picture."""

from collections.abc import Sequence
from itertools import zip_longest

from sorrybox.render.maze_svg import maze_picture
from sorrybox.render.maze_text import board, board_width
from sorrybox.render.scene import Scene
from sorrybox.render.spans import Drawing, Span
from sorrybox.support.catalogue import Catalogue
from sorrybox.support.messages import message

_PANEL = 26


def drawing(scene: Scene, names: Sequence[str], words: Catalogue) -> Drawing:
    maze, panel = scene.maze, [*_players(scene, names, words), *_dice(scene, names, words)]
    width = board_width(maze) + 1
    return [
        [*left, (" " * (width - sum(len(text) for text, _ in left)), ""), *right]
        for left, right in zip_longest(board(maze, scene.view["pawns"]), panel, fillvalue=list[Span]())
    ]


def picture(scene: Scene, words: Catalogue) -> str:
    duty = message(f"picture.phase_{scene.view['phase']}", color=scene.sets[scene.seat][0])
    return maze_picture(scene.maze, scene.view["pawns"], words.say(duty), words)


def _players(scene: Scene, names: Sequence[str], words: Catalogue) -> Drawing:
    view = scene.view
    lines: Drawing = [[(f"    {words.say(message('board.large')):5} 1     2", "dim")]]
    for seat, (owned, name) in enumerate(zip(scene.sets, names, strict=True)):
        marker = "> " if seat == scene.seat and view["phase"] != "over" else "  "
        lines.append(
            [(marker, "bold"), (name if len(name) < _PANEL - 2 else name[: _PANEL - 3] + "…", "bold")]
        )
        for color in owned:
            spaces = (
                words.say(message("board.space", space=space)) for space in view["pawns"][color].values()
            )
            notes = (
                words.say(message(f"board.{note}")) for note in ("frozen", "tagged") if color in view[note]
            )
            columns = "".join(f"{space:5} " for space in spaces)
            lines.append([(f"  {color[0].upper()} ", color), (columns, ""), (next(notes, ""), "dim")])
    return lines


def _dice(scene: Scene, names: Sequence[str], words: Catalogue) -> Drawing:
    view = scene.view
    if view["phase"] == "over":
        shortened = [name[: _PANEL - 8] for name in names]
        return [[], [("  " + words.say(message("board.phase_over", seat=scene.seat), shortened), "bold")]]
    if not (roll := view["roll"]):
        return []
    return [
        [],
        [
            (f"  {words.say(message('board.blue_die'))} ", "blue"),
            (str(roll["blue"]), "bold"),
            (words.say(message("board.pips_left", count=view["pips"])), ""),
        ],
        [
            (f"  {words.say(message('board.red_die'))} ", "red"),
            (words.say(message(f"face.{roll['red']}")), "bold"),
            (words.say(message("board.played")) if view["red_played"] else "", ""),
        ],
    ]
