"""What a bot is called at a table."""

from sorrybox.bots.levels import LADDER
from sorrybox.support.messages import Message, message


def bot_name(bot: str, color: str, has_twin: bool) -> Message:
    """An opponent of the ladder has a name, and its colour too where another seat has the same opponent."""
    if bot not in LADDER:
        return message("name.bot", color=color)
    name = message(f"opponent.{bot}")
    return message("name.twin", name=name, color=color) if has_twin else name
