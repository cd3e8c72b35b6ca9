"""What the games raise. Each is a ValueError whose message a player can read."""

from sorrybox.support.catalogue import ENGLISH, catalogue
from sorrybox.support.errors import InputError
from sorrybox.support.messages import Message, message


class IllegalActionError(InputError):
    """An action that the rules forbid here. `rule` is a short name for the rule."""

    def __init__(self, message: Message | str, rule: str = "notation") -> None:
        super().__init__(message)
        self.rule = rule

    @property
    def simple(self) -> Message:
        """The refusal as a whole sentence, for a child who sees the board and knows no notation."""
        key = f"{self.message['key']}_simple"
        if key in catalogue(ENGLISH).phrases:
            return message(key, **self.message["facts"])
        return message("sentence", clause=self.message)


class NotationError(IllegalActionError):
    """Text that spells no action of this game."""


class MazeError(InputError):
    """A maze that can't be read or played."""
