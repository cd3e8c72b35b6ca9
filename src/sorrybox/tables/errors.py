"""Why the service says no. Each refusal leaves everything as it was."""

from typing import ClassVar

from sorrybox.games.errors import IllegalActionError
from sorrybox.support.errors import message_of
from sorrybox.support.messages import Message, message


class TableError(Exception):
    code: ClassVar[str]

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class NoTokenError(TableError):
    code = "no_token"


class ForbiddenError(TableError):
    """The token does not allow this."""

    code = "forbidden"


class NotFoundError(TableError):
    code = "not_found"


class ConflictError(TableError):
    """This is not possible as the table stands."""

    code = "conflict"


class StaleError(ConflictError):
    """The action was chosen from an older version of the table."""

    code = "stale"


class FullError(ConflictError):
    """No seat is open."""

    code = "full"


class InvalidError(TableError):
    """The request makes no sense at any table."""

    code = "invalid"


class IllegalError(TableError):
    """A rule forbids the action."""

    code = "illegal"

    def __init__(self, cause: IllegalActionError) -> None:
        super().__init__(cause.message)
        self.rule = cause.rule


class TooManyError(TableError):
    code = "too_many"

    def __init__(self, message: Message, retry_after: float = 1.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class DamagedError(TableError):
    """What is stored for a table is not a game."""

    code = "damaged"


class NotStoredError(TableError):
    code = "not_stored"


class FailedError(TableError):
    """A fault of ours, which has been logged."""

    code = "failed"


def no_such_table() -> NotFoundError:
    """The one answer for a table that never was and for one that was deleted."""
    return NotFoundError(message("refused.no_table"))


def refusal_for(error: ValueError) -> TableError:
    """Games, records and mazes name what is wrong with their input; pass that on."""
    return IllegalError(error) if isinstance(error, IllegalActionError) else InvalidError(message_of(error))
