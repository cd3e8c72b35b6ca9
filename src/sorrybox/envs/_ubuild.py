"""U-Build as numbers, compiled. A lifted wall stays in the engine's position until it is placed."""

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import ubuild as bots
from sorrybox.bots.ubuild_random import nth_slot
from sorrybox.envs._layout import NO_WALL, Lens, Run
from sorrybox.envs._ubuild_encoding import LIFT, PLACE
from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild import rules, turn
from sorrybox.games.ubuild.bits import bit, count, lowest, without_lowest
from sorrybox.games.ubuild.layout import CLAW, HOME, MOVE, WALL, Board, Position, decode, encode
from sorrybox.games.ubuild.rules import Refusal
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES
from sorrybox.support.kernels import kernel
from sorrybox.support.streams import Stream, below


@kernel
def add_slots(lens: Lens, way: int, slots: int, start: int, out: NDArray[np.int8]) -> None:
    while slots:
        out[start + lens.edge[way * SQUARES + lowest(slots)]] += 1
        slots = without_lowest(slots)


@kernel
def observe(board: Board, lens: Lens, position: Position, lifted: int, out: NDArray[np.int8]) -> None:
    backdrop = lens.backdrop
    for place in range(len(out)):
        out[place] = backdrop[place]
    for color in range(4):
        rank = lens.rank[color]
        if rank != NOBODY:
            for pawn in range(3):
                plane = lens.pawns + (rank * 3 + pawn) * lens.area
                out[plane + lens.cell[color, position.pawns[color, pawn]]] = 1
            out[lens.moving_color + rank] = position.color == color
            out[lens.tagged + rank] = position.tagged[color]
            out[lens.started + rank] = position.started[color]
    for way in range(2):
        add_slots(lens, way, position.white[way], lens.white_walls, out)
        add_slots(lens, way, position.doubled[way], lens.white_walls, out)
    if lifted != NO_WALL:
        out[lens.white_walls + lens.edge[lifted]] -= 1
        out[lens.lifted + lens.edge[lifted]] = 1
    left = position.player - lens.seat
    out[lens.player + (left if left >= 0 else left + board.players)] = 1
    out[lens.phase] = position.phase == Phase.ROLL
    out[lens.phase + 1] = position.phase == Phase.PLAY
    out[lens.phase + 2] = position.phase == Phase.GRIP
    out[lens.phase + 3] = position.phase == Phase.OVER
    if position.pips:
        out[lens.blue_die] = position.pips
        out[lens.red_die + position.red] = 1
        out[lens.red_played] = position.red_played
        out[lens.moving_over] = position.moving_over
        for pawn in range(3):
            out[lens.pips_left + pawn] = rules.pips_left(board, position, pawn)
            out[lens.moved + pawn] = position.moved[pawn]
    if position.phase == Phase.GRIP:
        _, color, space, _ = decode(position.claw)
        out[lens.claw + 2 * lens.rank[color] + space - HOME] = 1


@kernel
def first_id(board: Board, lens: Lens, code: int) -> int:
    """The id of one of the engine's actions; for a wall move, that of its lift."""
    kind, first, second, third = decode(code)
    if kind == MOVE:
        return int(lens.first_move + (lens.rank[first] * 3 + second) * lens.area + lens.cell[first, third])
    if kind == CLAW:
        return int(1 + 2 * (lens.rank[first] - board.sets) + second - HOME)
    return int(lens.first_lift + lens.edge[first]) if kind == WALL else 0


@kernel
def places(board: Board, position: Position, lifted: int, way: int) -> int:
    own = bit(lifted % SQUARES) if lifted // SQUARES == way else 0
    return rules.wall_targets(board, position, way) & ~own


@kernel
def mask(
    board: Board,
    lens: Lens,
    position: Position,
    lifted: int,
    scratch: NDArray[np.int64],
    out: NDArray[np.int8],
) -> None:
    for action in range(len(out)):
        out[action] = 0
    if lifted != NO_WALL:
        for way in range(2):
            add_slots(lens, way, places(board, position, lifted, way), lens.first_place, out)
    elif position.phase == Phase.PLAY:
        for listed in range(rules.list_actions(board, position, scratch)):
            out[first_id(board, lens, scratch[listed])] = 1
        if rules.may_move_wall(position):
            east, north = (
                rules.wall_targets(board, position, EAST),
                rules.wall_targets(board, position, NORTH),
            )
            room = count(east) + count(north)
            # A wall can't be lifted with nowhere to go, and its own slot doesn't count.
            if room:
                add_slots(
                    lens, EAST, position.white[EAST] & ~(east if room == 1 else 0), lens.first_lift, out
                )
                add_slots(
                    lens, NORTH, position.white[NORTH] & ~(north if room == 1 else 0), lens.first_lift, out
                )


@kernel
def act(board: Board, position: Position, run: Run, code: int) -> None:
    kind, slot, _, _ = decode(code)
    if kind == LIFT:
        run.lifted = slot
    else:
        turn.play(board, position, encode(WALL, run.lifted, slot, 0) if kind == PLACE else code)
        run.lifted = NO_WALL


@kernel
def advise(
    board: Board,
    lens: Lens,
    position: Position,
    run: Run,
    level: int,
    stream: Stream,
) -> int:
    """A bot finishes the wall move that it advised. A wall that another lifted, it drops anywhere."""
    if run.lifted == NO_WALL:
        run.planned[level] = bots.choose(level, board, position, stream)
        return first_id(board, lens, run.planned[level])
    kind, source, target, _ = decode(run.planned[level])
    if (
        kind != WALL
        or source != run.lifted
        or rules.wall_refusal(board, position, source, target) != Refusal.NONE
    ):
        east, north = places(board, position, run.lifted, EAST), places(board, position, run.lifted, NORTH)
        target = nth_slot(east, north, below(stream, count(east) + count(north)))
    return int(lens.first_place + lens.edge[target])
