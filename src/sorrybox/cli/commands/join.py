"""`sorrybox join`: your own bot takes an open seat at a table."""

from typing import Annotated

import typer

from sorrybox.cli.console import announce_compiling, bad_input_exits, fail, say
from sorrybox.support.messages import message


def join(
    link: Annotated[str, typer.Argument(help="The table's invitation.")],
    bot: Annotated[str, typer.Option(metavar="NAME", help="Your own as module:name, or a built-in one.")],
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the others see. Each name has one seat.")
    ] = None,
    stay: Annotated[bool, typer.Option("--stay", help="Play the rematches too, until Ctrl-C.")] = False,
) -> None:
    """Let your bot take an open seat at a table, and play it from this machine.

    Run it again to go on in the same seat.
    """
    announce_compiling()
    from sorrybox.cli.join.guest import Guest
    from sorrybox.cli.join.remote_table import RefusedError, RemoteTable
    from sorrybox.cli.own_bots import read_bot
    from sorrybox.tables.seat_rules import NAME_LENGTH
    from sorrybox.tournaments.own_bots import BotFailedError

    try:
        with bad_input_exits():
            table, entry = RemoteTable.at(link), read_bot(bot, "--bot")
            Guest(table, entry, name or (bot.partition(":")[2] or bot)[:NAME_LENGTH]).play(stay)
    except (RefusedError, BotFailedError) as error:
        fail(str(error))
    except KeyboardInterrupt:
        say(message("terminal.join.left"))
        raise typer.Exit(130) from None
