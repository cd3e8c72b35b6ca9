"""A position that a game begins from, in place of its usual start."""

from sorrybox.games.base import Game, State, require_state
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message


def start_in(game: Game, start: State | None) -> State | None:
    """`start` as a state of `game`, which knows its maze's name; None if it is the usual start."""
    if start is None:
        return None
    require_state(start, "start")
    if start.game.name != game.name:
        raise InputError(message("position.other_game", found=start.game.title, wanted=game.title))
    if start.game != game:
        theirs = start.game.options()
        differing = [key for key, value in game.options().items() if value != theirs[key]]
        raise InputError(message("position.other_options", options=differing))
    if start.winner is not None:
        raise InputError(message("position.already_won", color=game.colors[start.winner]))
    return None if start == game.start() else type(start)(game, start.position.tobytes())


def carried_over(start: State | None, game: Game) -> State | None:
    """The same start for a rematch. In another maze, only the pawns stay where they were."""
    if start is None or start.game == game:
        return start_in(game, start)
    view = start.view()
    pawns = {key: view[key] for key in ("pawns", "tagged", "first_turn")}
    return start_in(game, game.arrange(pawns, start.player or 0))
