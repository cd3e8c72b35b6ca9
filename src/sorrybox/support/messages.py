"""A message is a key and facts. It holds no language: the catalogue words it for each reader."""

from typing import Any

from typing_extensions import TypedDict


class Message(TypedDict):
    """Ready for JSON. A fact is a number, a word of the notation, someone's text, a message or a list."""

    key: str
    facts: dict[str, Any]


def message(key: str, /, **facts: Any) -> Message:
    return {"key": key, "facts": facts}


def verbatim(text: str) -> Message:
    """Text that we didn't write, such as a file's name or a library's complaint."""
    return message("verbatim", text=text)
