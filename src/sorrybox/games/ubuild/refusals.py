"""Why a U-Build action is refused: the rule that the kernels name, with its facts."""

from typing import Any, cast

from sorrybox.games.base import State
from sorrybox.games.colors import COLORS
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild import layout, movement, routes, rules
from sorrybox.games.ubuild.layout import RED_FACES, Red, decode, encode
from sorrybox.games.ubuild.notation import space_name, spell
from sorrybox.games.ubuild.rules import Refusal
from sorrybox.games.ubuild.setup import UBuildSetup
from sorrybox.games.ubuild.squares import SQUARES, read_slot, slot_name, squares_in
from sorrybox.support.messages import Message, message


def explain(reason: Refusal, state: State, action: int) -> IllegalActionError:
    if reason == Refusal.OUT_OF_REACH:
        return _out_of_reach(state, *decode(action)[1:])
    player = state.game.colors[state.position.player]
    return _refusal(reason.name.lower(), player=player, **_facts(state.position, action))


def of_piece(state: State, start: int) -> IllegalActionError | None:
    """Why a pawn, a wall or the Claw's prey can't be picked up, wherever it would go."""
    board, position = state.game.board, state.position
    kind, piece, pawn, _ = decode(start)
    if state.phase != Phase.PLAY:
        reason = rules.refusal(board, position, start)
    elif kind == layout.MOVE:
        reason = rules.pawn_refusal(board, position, piece, pawn)
        if not reason and not rules.destinations(board, position, piece, pawn):
            return _stuck(state, piece, pawn)
    elif kind == layout.CLAW:
        at_home = position.pawns[piece, layout.LARGE] == layout.HOME
        reason = rules.claw_refusal(board, position, piece, layout.SORRY if at_home else layout.HOME)
    elif slot_name(piece) in state.choices()["walls"]:
        return None
    elif (reason := rules.wall_refusal(board, position, piece, piece)) == Refusal.SAME_SLOT:
        return _refusal("wall_stuck")
    return explain(reason, state, start) if reason else None


def _refusal(rule: str, **facts: Any) -> IllegalActionError:
    return IllegalActionError(message(f"rule.{rule}", **facts), rule)


def _facts(position: layout.Position, action: int) -> dict[str, Any]:
    kind, first, second, _ = decode(action)
    red = RED_FACES[position.red]
    if kind == layout.ROLL:
        return {"blue": first, "red": RED_FACES[second]}
    if kind == layout.MOVE:
        return {"color": COLORS[first], "moving": COLORS[position.color]}
    if kind == layout.WALL:
        return {"red": red, "wanted": "wall", "source": slot_name(first), "target": slot_name(second)}
    if kind == layout.CLAW:
        return {"red": red, "wanted": "claw", "color": COLORS[first]}
    return {} if kind == layout.END else {"grip": str(spell(action))}


def _out_of_reach(state: State, color: int, pawn: int, space: int) -> IllegalActionError:
    """The kernel has refused the move. To say why, lift one rule at a time until it would be allowed."""
    board, position = state.game.board, state.position
    where, goal = space_name(space), movement.squares_of(board, color, space)
    if space < layout.HOME:
        if (proper := movement.space_at(board, color, space)) != space:
            return _refusal("space_name", space=where, proper=space_name(proper))
        for owner, home in zip(COLORS, board.home, strict=True):
            if space in squares_in(home):
                return _refusal("other_home", space=where, owner=owner)
        if space not in squares_in(board.enterable[color]):
            return _refusal("off_board", space=where)
    if space == position.pawns[color, pawn]:
        return _refusal("same_space")
    if movement.occupied(position) & goal:
        return _refusal("occupied", space=where)
    pips, freed = rules.pips_left(board, position, pawn), position.copy()
    freed.started[color] = True
    if movement.reach(board, freed, color, pawn, pips, goal)[1]:
        return _refusal("first_exit", color=COLORS[color])
    freed.tagged[color] = True
    if movement.reach(board, freed, color, pawn, pips, goal)[1]:
        return _refusal("tag_first")
    wall = _wall_toward(type(state)(state.game, freed.tobytes()), color, pawn, space)
    direct = movement.reach(board, _ignoring_walls(freed), color, pawn, SQUARES, goal)[1]
    only_wall = wall if direct <= pips else None
    if cost := movement.reach(board, position, color, pawn, SQUARES, goal)[1]:
        detour = message("obstacle.detour", **_blamed(wall)) if wall and cost > direct else None
        obstacle = only_wall or detour or message("obstacle.distance")
        return _refusal("too_far", space=where, cost=int(cost), count=int(pips), obstacle=obstacle)
    shut = message("obstacle.walls", **_blamed(wall)) if direct else message("obstacle.home")
    return _refusal("walled_off", space=where, obstacle=only_wall or shut)


def _stuck(state: State, color: int, pawn: int) -> IllegalActionError:
    board = state.game.board
    beyond = squares_in(rules.destinations(board, _ignoring_walls(state.position), color, pawn))
    walls = (_wall_toward(state, color, pawn, movement.space_at(board, color, square)) for square in beyond)
    walled_in = message("obstacle.walled_in", **_blamed(next(filter(None, walls), None)))
    return _refusal("stuck", obstacle=walled_in if beyond else message("obstacle.nowhere"))


def _blamed(wall: Message | None) -> dict[str, str]:
    """The fact by which the page finds a wall to shake."""
    return {"slot": wall["facts"]["slot"]} if wall else {}


def _ignoring_walls(position: layout.Position) -> layout.Position:
    ignoring = position.copy()
    ignoring.red = Red.IGNORE
    return ignoring


def _wall_toward(state: State, color: int, pawn: int, space: int) -> Message | None:
    """The first wall that stops a move which IGNORE WALLS and the most pips would allow."""
    if state.position.red == Red.IGNORE:
        return None
    position = _ignoring_walls(state.position)
    position.pips, position.spent[:] = layout.MAX_PIPS, 0
    ignoring = type(state)(state.game, position.tobytes())
    move, plan = encode(layout.MOVE, color, pawn, space), cast(UBuildSetup, ignoring.game).maze.plan
    if rules.refusal(ignoring.game.board, ignoring.position, move):
        return None
    for slot in routes.describe_moves(ignoring, [spell(move)])[0]["hops"]:
        owners = [owner for owner, walls in zip(COLORS, plan.walls, strict=True) if read_slot(slot) in walls]
        walls = owners + ["white"] * ignoring.view()["white"].count(slot)
        if len(walls) > 1:
            return message("obstacle.barricade", slot=slot)
        if walls != [COLORS[color]]:
            return message("obstacle.wall", color=walls[0], slot=slot)
    return None
