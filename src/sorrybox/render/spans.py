"""Styled text, which a terminal colours and `print` shows bare."""

from typing import TypeAlias

# A drawing is lines of (text, style) spans. A style is a colour's name, "white", "dim", "bold" or "".
Span: TypeAlias = tuple[str, str]
Drawing: TypeAlias = list[list[Span]]


def unstyled(drawing: Drawing) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in drawing)
