"""U-Build positions: arranging one by hand, and which are possible.

Kernels trust their position, so nothing from outside may become a state but through `checked`.
"""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from sorrybox.games.colors import COLORS, NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.layout import HOME, LARGE, PAWNS, SMALL1, SORRY, Position
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.movement import region
from sorrybox.games.ubuild.notation import space_name
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.rules import pips_left
from sorrybox.games.ubuild.setup import UBuildSetup
from sorrybox.games.ubuild.squares import grid, read_square, slot_name, squares_in
from sorrybox.games.ubuild.state import UBuildState
from sorrybox.support.checks import choice, sequence, string, table, whole_number
from sorrybox.support.errors import InputError, mistake
from sorrybox.support.files import blaming
from sorrybox.support.messages import message
from sorrybox.support.text import plain

_AT_THE_START = [HOME, SORRY, SORRY]


def arrange(game: UBuildSetup, view: object, player: object) -> UBuildState:
    given = table(view, "view", game.start().view())
    position = with_walls(game, given.get("white", list(map(slot_name, game.maze.plan.white))))
    position.player = whole_number(player, "player", 0, game.players - 1)
    for name, pawns in table(given.get("pawns", {}), "pawns", game.colors_in_play).items():
        for pawn, space in table(pawns, f"pawns.{name}", PAWNS).items():
            position.pawns[COLORS.index(name), PAWNS.index(pawn)] = _space(space, f"pawns.{name}.{pawn}")
    tagged = _colors(game, given.get("tagged", []), "tagged")
    # The public keys can't tell a pawn that has come back to Home from one that never left. A whole view can.
    waiting = _colors(game, given.get("first_turn", list(set(game.colors_in_play) - tagged)), "first_turn")
    for name in game.colors_in_play:
        color = COLORS.index(name)
        position.tagged[color] = name in tagged
        position.started[color] = name not in waiting or position.pawns[color].tolist() != _AT_THE_START
    return checked(game, position)


def _space(written: object, place: str) -> int:
    name = string(written, place)
    with blaming(place):
        return {"home": HOME, "sorry": SORRY}.get(plain(name)) or read_square(name)


def _colors(game: UBuildSetup, names: object, place: str) -> set[str]:
    return {choice(name, place, game.colors_in_play) for name in sequence(names, place)}


def with_walls(game: UBuildSetup, white: object) -> Position:
    """The first position, but with the white walls in the slots named, if they could have got there."""
    built = game.maze.plan
    plan = Maze.from_data(game.maze.to_data() | {"white": white}).plan
    if len(plan.white) != len(built.white):
        raise mistake("white", "position.wall_count", needed=len(built.white), given=len(plan.white))
    heights = Counter(plan.white + sum(plan.walls, ()))
    for slot in Counter(plan.white) - Counter(built.white):
        if "wall" not in game.red_die:
            raise mistake("white", "position.fixed_walls", slot=slot_name(slot))
        if heights[slot] > 1 and not game.barricades:
            raise mistake("white", "position.barricade", slot=slot_name(slot))
    return plan.position()


def checked(game: UBuildSetup, position: Position) -> UBuildState:
    """The state, over if someone has won. The walls and the roll must already be known to be possible."""
    for seat, owned in enumerate(game.sets):
        if all((position.pawns[COLORS.index(name)] == HOME).all() for name in owned):
            if position.phase != Phase.ROLL:
                raise InputError(message("position.already_won", color=game.colors[seat]))
            position.winner, position.phase = seat, Phase.OVER
    _check_spaces(game, position)
    for name in game.colors_in_play:
        _check_progress(position, name)
    if position.phase == Phase.PLAY and not _turn_adds_up(game, position):
        raise InputError(message("position.turn"))
    return UBuildState(game, position.tobytes())


def _check_spaces(game: UBuildSetup, position: Position) -> None:
    plan = _lasting_walls(game)
    board, walls = plan.board(), plan.position()
    for color, pawn in np.argwhere(position.pawns < HOME).tolist():
        square, place = int(position.pawns[color, pawn]), f"pawns.{COLORS[color]}.{PAWNS[pawn]}"
        facts: dict[str, Any] = {"square": space_name(square)}
        if square not in grid(plan.size):
            raise mistake(place, "maze_rule.outside", name=space_name(square), size=plan.size)
        if square in plan.sorry or square == plan.homes[color]:
            proper = space_name(SORRY if square in plan.sorry else HOME)
            raise mistake(place, "position.named_space", space=proper, **facts)
        if square not in squares_in(region(board, walls, color, board.home[color])):
            raise mistake(place, "position.out_of_reach", color=COLORS[color], **facts)
        if (position.pawns == square).sum() > 1:
            raise mistake(place, "position.shared_square", **facts)


def _lasting_walls(game: UBuildSetup) -> Plan:
    """The maze with only the walls that no roll can get a pawn past."""
    plan = game.maze.plan
    if "ignore" in game.red_die:
        return replace(plan, white=(), walls=((),) * len(COLORS))
    return replace(plan, white=()) if "wall" in game.red_die else plan


def _check_progress(position: Position, name: str) -> None:
    color = COLORS.index(name)
    large, *small = position.pawns[color].tolist()
    small_moved = small != [SORRY, SORRY]
    if not position.tagged[color] and (large == SORRY or small_moved):
        raise mistake("tagged", "position.not_tagged", color=name)
    # A first turn counts once it has ended, which a winning one never does.
    may_have_moved = position.started[color] or position.color == color or position.phase == Phase.OVER
    if not may_have_moved and (large < HOME or small_moved):
        raise InputError(message("position.not_started", color=name))


def _turn_adds_up(game: UBuildSetup, position: Position) -> bool:
    """Whether the pawns moved, the pips spent and the red die agree with one another."""
    color, spent, moved = int(position.color), (position.spent > 0).tolist(), (position.moved > 0).tolist()
    if color == NOBODY:
        return not (any(spent) or any(moved) or position.moving_over)
    has_just_tagged = spent[LARGE] and position.pawns[color, LARGE] == SORRY
    return bool(
        game.board.seat_of[color] == position.player
        and any(spent)
        and (moved[LARGE] == spent[LARGE] or has_just_tagged)
        and moved[SMALL1:] == spent[SMALL1:]
        and (position.tagged[color] or not any(moved[SMALL1:]))
        and pips_left(game.board, position, LARGE) >= 0
        and (position.red_played or not position.moving_over)
    )
