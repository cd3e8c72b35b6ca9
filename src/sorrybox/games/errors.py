"""What the games raise. Each is a ValueError whose message a player can read."""

from sorrybox.support.errors import InputError
from sorrybox.support.messages import Message


class IllegalActionError(InputError):
    """An action that the rules forbid here. `rule` is a short name for the rule."""

    def __init__(self, message: Message | str, rule: str = "notation") -> None:
        super().__init__(message)
        self.rule = rule


class NotationError(IllegalActionError):
    """Text that spells no action of this game."""


class MazeError(InputError):
    """A maze that can't be read or played."""
