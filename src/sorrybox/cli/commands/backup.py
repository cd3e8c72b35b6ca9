"""`sorrybox backup`: a copy of the browser's games."""

from pathlib import Path
from typing import Annotated

import typer

from sorrybox.cli.console import fail, say
from sorrybox.support.folders import data_folder
from sorrybox.support.messages import message


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the copy. An earlier one is replaced.")],
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where games are kept.", show_default="your data folder"),
    ] = None,
) -> None:
    """Copy the server's games to one private file, even while it runs."""
    from sorrybox.storage.backup import back_up
    from sorrybox.storage.failures import FolderError

    try:
        games = back_up(data or data_folder(), file)
    except FolderError as error:
        fail(str(error))
    say(message("terminal.backed_up", count=games, file=str(file)), wrap=False)
