"""What the games raise. Each is a ValueError whose message a player can read."""


class IllegalActionError(ValueError):
    """An action that the rules forbid here. `rule` is a short name for the rule."""

    def __init__(self, message: str, rule: str = "notation") -> None:
        super().__init__(message)
        self.rule = rule


class NotationError(IllegalActionError):
    """Text that spells no action of this game."""


class MazeError(ValueError):
    """A maze that can't be read or played."""
