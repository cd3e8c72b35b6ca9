"""What `reset` is given: its options, and the position to start from."""

import warnings
from collections.abc import Collection, Mapping
from typing import Any

from sorrybox.games.base import Game, State
from sorrybox.games.positions.starts import start_in
from sorrybox.support.files import blaming
from sorrybox.support.text import quoted

# PettingZoo's own test resets with this, to see that an unknown option does no harm.
_HARMLESS = "options"


def read_options(options: object, *known: str) -> dict[str, Any]:
    """Wrappers pass their own options down, so an unknown one only warns, unless it holds a position."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise ValueError(f"options: expected a dict such as {{'position': code}}, not {quoted(options)}")
    for key, value in options.items():
        if key in known:
            continue
        if _is_position(value):
            raise ValueError(f"options: a position goes under 'position', not under {quoted(key)}")
        if key != _HARMLESS:
            warnings.warn(
                f"reset ignores the option {quoted(key)}; it takes {', '.join(map(repr, known))}, "
                "and all else is settled when the environment is made",
                stacklevel=3,
            )
    return {key: options[key] for key in known if options.get(key) is not None}


def read_position(position: object) -> State:
    with blaming("position"):
        return position if isinstance(position, State) else State.from_code(position)  # type: ignore[arg-type]


def read_start(games: Collection[Game], position: object) -> State:
    """The state for a code, or a state, which must be of one of `games` and not over."""
    state = read_position(position)
    game = state.game if state.game in games else next(iter(games))
    with blaming("position"):
        return start_in(game, state) or game.start()


def _is_position(value: object) -> bool:
    try:
        read_position(value[0] if isinstance(value, list | tuple) and value else value)
    except ValueError:
        return False
    return True
