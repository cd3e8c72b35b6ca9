"""Errors that carry a message, so that a page can word them in its reader's language."""

from typing import Any, TypeAlias

from sorrybox.support.catalogue import ENGLISH, catalogue, english
from sorrybox.support.messages import Message, message, verbatim

# Where a mistake is: a key of a file or a request, a file's name, or words such as "turn 3". May be empty.
Place: TypeAlias = str | Message


class InputError(ValueError):
    """Something that a user got wrong. As text it is English, which programs may rely on."""

    def __init__(self, message: Message | str = "") -> None:
        self.message = verbatim(message) if isinstance(message, str) else message
        super().__init__(english(self.message))


class InputWarning(UserWarning):
    """Something that was read, though perhaps not as its writer meant it."""

    def __init__(self, message: Message | str = "") -> None:
        self.message = verbatim(message) if isinstance(message, str) else message
        super().__init__(english(self.message))


def message_of(error: Exception) -> Message:
    return error.message if isinstance(error, InputError) else verbatim(str(error))


def located(place: Place, cause: Message) -> Message:
    return message("input.at", place=place, cause=cause) if place else cause


def mistake(place: Place, key: str, /, **facts: Any) -> InputError:
    return InputError(located(place, message(key, **facts)))


def simply(clause: Message) -> Message:
    """An error's clause as a whole sentence, for someone who sees the board and knows no notation."""
    key = f"{clause['key']}_simple"
    if key in catalogue(ENGLISH).phrases:
        return message(key, **clause["facts"])
    return message("sentence", clause=clause)
