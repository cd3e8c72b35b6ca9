"""`sorrybox replay`: check a record and tell its game."""

from typing import Annotated

import typer

from sorrybox.cli.console import announce_compiling, bad_input_exits, draw, print_json, say, worded, words
from sorrybox.cli.game_flags import Json
from sorrybox.support.messages import message


def replay(file: Annotated[str, typer.Argument(help="A record.")], as_json: Json = False) -> None:
    """Check a record against the rules, and tell its game turn by turn."""
    announce_compiling()
    from sorrybox.cli.telling import told, with_names
    from sorrybox.games.phases import Phase
    from sorrybox.records.dice import commitment
    from sorrybox.records.record import Record
    from sorrybox.render import display

    with bad_input_exits():
        record = Record.load(file)
    game, names, state, turns = record.game, with_names(record).names, record.opening, 0
    if not as_json:
        seats = [
            message("terminal.replay.seat", seat=seat, color=color) for seat, color in enumerate(game.colors)
        ]
        say(message("terminal.replay.title", game=game.name, seats=seats), "bold", names=names)
    for step in record.steps():
        before, action, state, turns = step.before, step.action, step.after, step.turn
        if not as_json and action != "end":
            number = f"{turns:3}. " if before.phase == Phase.ROLL else " " * 5
            draw([[(number, "dim"), (worded(told(step), names), "")]])
    dice_hash = commitment(record.dice_seed) if record.dice_seed else None
    if as_json:
        ending = {"view": state.view(), "player": state.player, "winner": state.winner}
        print_json(
            {"game": game.name, "names": record.names, "turns": turns, **ending, "dice_hash": dice_hash}
        )
        return
    draw([[], *display.drawing(state, names, words())])
    if state.player is not None:
        say(message("terminal.replay.unfinished", seat=state.player), names=names)
    if dice_hash:
        # Not `turns`: a game may start after its first turn's roll.
        rolls = sum(step.before.phase == Phase.ROLL for step in record.steps())
        say(message("terminal.replay.verified", count=rolls))
        say(dice_hash)
    else:
        say(message("terminal.replay.unchecked", setting="dice_seed"))
