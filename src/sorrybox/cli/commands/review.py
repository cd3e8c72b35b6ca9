"""`sorrybox review`: a record's luck and mistakes."""

from typing import Annotated

import typer

from sorrybox.cli.console import announce_compiling, bad_input_exits, print_json
from sorrybox.cli.game_flags import Json
from sorrybox.support.catalogue import ENGLISH, catalogue


def review(file: Annotated[str, typer.Argument(help="A record.")], as_json: Json = False) -> None:
    """Tell luck from skill in a game, turn by turn."""
    announce_compiling()
    from sorrybox.cli.coach import review_of, show_review
    from sorrybox.cli.telling import with_names
    from sorrybox.records.record import Record

    with bad_input_exits():
        record = Record.load(file)
    if as_json:
        print_json(review_of(record, catalogue(ENGLISH)))
    else:
        show_review(review_of(with_names(record)), turn_by_turn=True)
