"""Limits on the parts of a request that have no fixed shape, checked before anything reads them."""

from typing import Any

from sorrybox.support.errors import mistake

# Several times what the fullest maze and the largest dice need.
MOST_VALUES = 2000
LONGEST_TEXT = 400


def small(data: dict[str, Any], place: str) -> dict[str, Any]:
    """`data` itself, unless it has too many values or too long a text, however deep."""
    values: list[Any] = [data]
    for value in values:
        if isinstance(value, dict):
            values += [*value, *value.values()]
        elif isinstance(value, list):
            values += value
        elif isinstance(value, str) and len(value) > LONGEST_TEXT:
            raise mistake(place, "refused.long_text", most=LONGEST_TEXT)
        if len(values) > MOST_VALUES:
            raise mistake(place, "refused.too_many_values", most=MOST_VALUES)
    return data
