"""`sorrybox replay`: check a record and tell its game."""

from typing import Annotated

import typer

from sorrybox.cli.console import announce_compiling, bad_input_exits, draw, print_json, say
from sorrybox.cli.game_flags import Json
from sorrybox.support.text import counted, listed


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(file: Annotated[str, typer.Argument(help="A record.")], as_json: Json = False) -> None:
    """Check a record against the rules, and tell its game turn by turn."""
    announce_compiling()
    from sorrybox.games.phases import Phase
    from sorrybox.records.dice import commitment
    from sorrybox.records.record import Record

    with bad_input_exits():
        record = Record.load(file)
    game, names, state, turns = record.game, record.names, record.game.start(), 0
    if not as_json:
        seats = (f"{name} ({color})" for name, color in zip(names, game.colors, strict=True))
        say(f"{game.title} {listed(seats)}", "bold")
    for step in record.steps():
        before, action, state, turns = step.before, step.action, step.after, step.turn
        rolled = before.phase == Phase.ROLL
        if not as_json and action != "end":
            draw([[(f"{turns:3}. " if rolled else " " * 5, "dim"), (before.tell(action, names), "")]])
    dice_hash = commitment(record.dice_seed) if record.dice_seed else None
    if as_json:
        ending = {"view": state.view(), "player": state.player, "winner": state.winner}
        print_json({"game": game.name, "names": names, "turns": turns, **ending, "dice_hash": dice_hash})
        return
    draw([[], *state.drawing(names)])
    if state.player is not None:
        say(f"Unfinished: it is {names[state.player]}'s turn.")
    if dice_hash:
        say(f"Dice verified: {counted(turns, 'roll')} follow from the seed whose SHA-256 hash is")
        say(dice_hash)
