"""`sorrybox puzzles`: the shipped puzzles."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from sorrybox.cli.console import announce_compiling, draw, fail, print_json, say, worded, words
from sorrybox.cli.game_flags import Json
from sorrybox.support.messages import message
from sorrybox.support.text import quoted

if TYPE_CHECKING:
    from sorrybox.puzzles.puzzle import Puzzle


def puzzles(
    name: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show just this one.")] = None,
    as_json: Json = False,
) -> None:
    """List the puzzles. --json adds their positions, goals and solutions."""
    announce_compiling()
    from sorrybox.coach.tricks import name_of
    from sorrybox.puzzles.puzzle import shipped

    if name is not None and name not in shipped():
        fail(message("terminal.puzzles.unknown", value=quoted(name)))
    listed = list(shipped().values()) if name is None else [shipped()[name]]
    if as_json:
        print_json({"puzzles": list(map(asdict, listed))})
    elif name is not None:
        _show(listed[0])
    else:
        for each in listed:
            facts = {"id": each.id, "grade": each.grade, "kind": f"{each.kind:6}"}
            say(message("terminal.puzzles.entry", trick=name_of(each.idea), **facts), wrap=False)
        say(message("terminal.puzzles.count", count=len(listed)), "dim")


def _show(puzzle: "Puzzle") -> None:
    from sorrybox.puzzles.judging import goal_of
    from sorrybox.render.display import drawing

    names = [worded(message("name.person", color=color)) for color in puzzle.start.game.colors]
    draw(drawing(puzzle.start, names, words()))
    say(goal_of(puzzle), "bold", names=names)
    if puzzle.rolls:
        say(message("terminal.puzzles.rolls", rolls=puzzle.rolls))
    say(message("terminal.puzzles.address", id=puzzle.id), "dim")
