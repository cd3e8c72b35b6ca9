"""Why a table says no. Each message is a sentence that can be shown to a player."""

from typing import ClassVar


class TableError(Exception):
    """A refusal that left everything as it was."""

    code: ClassVar[str]


class NoTokenError(TableError):
    """The request needs a token and came without one."""

    code = "no_token"


class ForbiddenError(TableError):
    """The token does not allow this."""

    code = "forbidden"


class NotFoundError(TableError):
    """There is no such table or seat."""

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

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class TooManyError(TableError):
    """A limit is reached."""

    code = "too_many"

    def __init__(self, message: str, retry_after: float = 1.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class DamagedError(TableError):
    """What is stored for a table is not a game."""

    code = "damaged"


class NotStoredError(TableError):
    """The disk refused a change."""

    code = "not_stored"


class FolderError(Exception):
    """The data folder can't be used."""


class FolderBusyError(FolderError):
    """Another server is using the data folder."""
