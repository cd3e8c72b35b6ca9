"""Errors that carry a message, so that a page can word them in its reader's language."""

from sorrybox.support.catalogue import english
from sorrybox.support.messages import Message, verbatim


class InputError(ValueError):
    """Something that a user got wrong. As text it is English, which programs may rely on."""

    def __init__(self, message: Message | str = "") -> None:
        self.message = verbatim(message) if isinstance(message, str) else message
        super().__init__(english(self.message))


def message_of(error: Exception) -> Message:
    return error.message if isinstance(error, InputError) else verbatim(str(error))
