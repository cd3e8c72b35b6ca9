"""What differs between the games in the terminal: what is explained and asked, and who rolls."""

from typing import NamedTuple

from sorrybox.render.maze_text import MAZE_LEGEND, PAWN_LEGEND
from sorrybox.support.messages import Message, message


class Guide(NamedTuple):
    legend: list[Message]  # shown before the first game
    help: list[Message | str]
    rolls_by_hand: bool = False
    has_variants: bool = False


GUIDES = {
    "shakin": Guide(
        legend=[],
        help=[message("terminal.rules.shakin"), message("terminal.typing.shakin", example="take green")],
        rolls_by_hand=True,  # rolling is most of this game
    ),
    "ubuild": Guide(
        legend=[PAWN_LEGEND, MAZE_LEGEND[0]],
        help=[
            message("terminal.rules.ubuild"),
            PAWN_LEGEND,
            *MAZE_LEGEND,
            message("terminal.typing.ubuild", square="c2", pawn="R1"),
            "  move red large c2     wall a2-a3 e5-f5     claw green home     end",
        ],
        has_variants=True,
    ),
}
