"""What the network sees of each colour. No feature names a square, so all carry over between mazes."""

from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.color_routes import (
    BACK,
    EASED,
    NO_SLOT,
    STANDING,
    Routes,
    best_lift,
    pips_to_go,
    route_of,
    worst_wall,
)
from sorrybox.bots.expert.hashes import blend, color_key, walls_key
from sorrybox.bots.expert.pawn_route import pips_for
from sorrybox.games.ubuild.bits import count
from sorrybox.games.ubuild.layout import HOME, LARGE, POSITION, SMALL1, SMALL2, SORRY, Board, Position, Red
from sorrybox.games.ubuild.movement import all_slots, occupied, squares_of, waits_at_home
from sorrybox.games.ubuild.route_finder import step
from sorrybox.games.ubuild.rules import is_frozen
from sorrybox.games.ubuild.squares import EAST, NORTH
from sorrybox.games.ubuild.turn import lift_wall
from sorrybox.support.kernels import Struct, kernel, struct

# Those of each of the four routes come first. EASED ones are measured with the colour's best wall lifted.
PER_ROUTE = 21
(
    LENGTH, SHORTCUT, BARE, DIRECT, DONE, BLOCKED, BARRIERS, RUN, SHORTCUTS,
    NARROWS, CUTTABLE, DETOUR, DANGER, HOP_AHEAD, HOPS,
    EASED_GAIN, EASED_SHORTCUT, EASED_BLOCKED, EASED_CUTS, EASED_DETOUR, EASED_DANGER,
) = range(PER_ROUTE)  # fmt: skip
FEATURES = 4 * PER_ROUTE + 31
(
    TAGGED, FROZEN, WAITING, ON_SORRY, TOGETHER, TO_GO, LIFT_GAIN, HARM, CLOSED, EASED_HARM, EASED_CLOSED,
    FINISH_WALKING, FINISH_LIFTING, FINISH_DIRECT, FINISH_CLAWED, FINISH_HARMED,
    LAST_HOPS, DIRECT_HOPS, SMALLS_AT_RISK,
    ROLLS_NEXT, TURNS_TO_WAIT, THREE_PLAYERS, FOUR_PLAYERS, TWO_SETS, BARRICADES, FAST, FAST_SAVING,
    CLAW_RISK, WALL_CHANCE, IGNORE_CHANCE, PACE,
) = range(4 * PER_ROUTE, FEATURES)  # fmt: skip
DICE = slice(CLAW_RISK, PACE + 1)

SCALE_ROLLS = 3  # a length of 1 is this many average rolls

_FROZEN_PIPS = 3
_NEVER = 1 << 10  # pips

PORTRAIT = struct(
    features=(np.float32, FEATURES),
    to_go=np.int64,  # roughly how many pips the colour still needs
    key=np.int64,  # a hash of all that the features depend on
    eased=POSITION,  # room for the walls with one lifted
)
Portrait: TypeAlias = Annotated[Struct, PORTRAIT]


@kernel
def chance_of_rolling(board: Board, pips: int) -> float:
    faces = 0
    for face in range(board.blue_faces):
        faces += board.blue_die[face] >= pips
    return float(faces / board.blue_faces)


@kernel
def pips_to_finish(
    board: Board, routes: Routes, ignoring: bool, others: int, hurdles: int
) -> tuple[int, int]:
    """The roll that brings a tagged colour Home, and the pips saved by hopping over pawns beside Home.

    The large pawn goes last, so it can hop only over `others`, and the small ones over any of `hurdles`.
    """
    large = smalls = hops = 0
    for which in range(BACK):
        route = routes[which]
        pips, last = (route.direct, route.direct_last) if ignoring else (route.length, route.last)
        hop = pips > 1 and last & (hurdles if which else others) != 0
        pips += _NEVER * (route.barriers > 0 and not ignoring) - hop
        hops += hop
        if which == 0:
            large = pips
        else:
            smalls = max(smalls, pips) if board.fast else smalls + pips
    return large + smalls, hops


@kernel
def describe_routes(routes: Routes, eased: Routes, taken: int, scale: float, portrait: Portrait) -> None:
    seen = portrait.features
    for which in range(4):
        route, after, at = routes[which], eased[which], which * PER_ROUTE
        seen[at + LENGTH] = route.length * scale
        seen[at + SHORTCUT] = (route.length - route.lifted) * scale * 2
        seen[at + BARE] = route.bare * scale
        seen[at + DIRECT] = route.direct * scale * 2
        seen[at + DONE] = route.direct == 0
        seen[at + BLOCKED] = route.barriers > 0
        seen[at + BARRIERS] = (route.barriers - (route.barriers > 0)) * 0.5
        seen[at + RUN] = route.run * scale * 2
        seen[at + SHORTCUTS] = count(route.helpful[EAST]) + count(route.helpful[NORTH]) > 1
        seen[at + NARROWS] = route.narrows * 0.125
        seen[at + CUTTABLE] = route.cuts > 0
        seen[at + DETOUR] = route.detour * scale
        seen[at + DANGER] = route.danger * scale
        seen[at + HOP_AHEAD] = route.ahead & taken != 0
        seen[at + HOPS] = count(route.squares & taken) * 0.5
        seen[at + EASED_GAIN] = (route.length - after.length) * scale * 2
        seen[at + EASED_SHORTCUT] = (after.length - after.lifted) * scale * 2
        seen[at + EASED_BLOCKED] = after.barriers > 0
        seen[at + EASED_CUTS] = min(after.cuts, 2) * 0.5
        seen[at + EASED_DETOUR] = after.detour * scale
        seen[at + EASED_DANGER] = after.danger * scale


@kernel
def describe_table(board: Board, position: Position, color: int, portrait: Portrait) -> None:
    seen, turns = portrait.features, board.seat_of[color] - position.player
    seen[ROLLS_NEXT] = turns == 0
    seen[TURNS_TO_WAIT] = (turns + board.players * (turns < 0)) / 2
    seen[THREE_PLAYERS], seen[FOUR_PLAYERS] = board.players == 3, board.players == 4
    seen[TWO_SETS], seen[BARRICADES], seen[FAST] = board.sets == 2, board.barricades, board.fast
    # Each is 0 for the dice in the box.
    seen[CLAW_RISK] = 4 * board.red_chance[Red.CLAW.value] * board.claw_chance - 1
    seen[WALL_CHANCE] = 2 * board.red_chance[Red.WALL.value] - 1
    seen[IGNORE_CHANCE] = 3 * board.red_chance[Red.IGNORE.value] - 0.5
    seen[PACE] = 2 * (board.mean_roll - 3.5) / (board.mean_roll + 3.5)


@kernel
def routes_of(
    board: Board, position: Position, color: int, near: int, walls: int, page: int, cache: NDArray[np.void]
) -> Routes:
    """`near` is the small pawn whose route comes first."""
    return (
        route_of(board, position, color, LARGE, walls, page, cache),
        route_of(board, position, color, near, walls, page, cache),
        route_of(board, position, color, SMALL1 + SMALL2 - near, walls, page, cache),
        route_of(board, position, color, BACK, walls, page, cache),
    )


@kernel
def describe(
    board: Board, position: Position, color: int, walls: int, cache: NDArray[np.void], portrait: Portrait
) -> None:
    """Bring a colour's portrait up to date. `walls` is the position's `walls_key`."""
    pawns, tagged = position.pawns, position.tagged[color] != 0
    large, one, other, back = routes_of(board, position, color, SMALL1, walls, STANDING, cache)
    # Most moves change nothing for the other colours.
    doorstep = step(board, color, all_slots(board), board.home[color])
    taken = occupied(position) & (large.squares | one.squares | other.squares | back.squares | doorstep)
    key = blend(blend(walls + 4 * color + position.player, color_key(position, color)), taken)
    if portrait.key == key:
        return
    portrait.key = key

    # The small pawns are alike, so their order must not depend on their names.
    near = SMALL1
    if pips_for(one) << 8 | pawns[color, SMALL1] > pips_for(other) << 8 | pawns[color, SMALL2]:
        near, one, other = SMALL2, other, one
    routes = eased = (large, one, other, back)
    counted = BACK if tagged else BACK + 1
    slot = best_lift(routes, counted)
    if slot != NO_SLOT:
        trial = portrait.eased
        for way in range(2):
            trial.white[way], trial.doubled[way] = position.white[way], position.doubled[way]
        for pawn in range(3):
            trial.pawns[color, pawn] = pawns[color, pawn]
        trial.tagged[color], trial.started[color] = position.tagged[color], position.started[color]
        lift_wall(trial, slot)
        eased = routes_of(board, trial, color, near, walls_key(trial), EASED, cache)

    seen, scale = portrait.features, 1 / (SCALE_ROLLS * board.mean_roll)
    describe_routes(routes, eased, taken, scale, portrait)
    describe_table(board, position, color, portrait)
    frozen, to_go = tagged and is_frozen(position, color) and other.direct > 0, pips_to_go(routes, counted)
    portrait.to_go = to_go + _FROZEN_PIPS * frozen
    seen[TAGGED], seen[FROZEN], seen[WAITING] = tagged, frozen, waits_at_home(position, color)
    seen[ON_SORRY] = pawns[color, LARGE] == SORRY
    seen[TOGETHER] = pawns[color, SMALL1] == pawns[color, SMALL2] != HOME
    seen[TO_GO] = portrait.to_go * scale / 3
    seen[FAST_SAVING] = board.fast * pips_for(one) * scale
    seen[LIFT_GAIN] = (to_go - pips_to_go(eased, counted)) * scale
    harm, closed = worst_wall(routes, counted)
    seen[HARM], seen[CLOSED] = harm * scale, closed * 0.5
    eased_harm, eased_closed = worst_wall(eased, counted)
    seen[EASED_HARM], seen[EASED_CLOSED] = eased_harm * scale, eased_closed * 0.5
    seen[SMALLS_AT_RISK] = one.weak[EAST] & other.weak[EAST] | one.weak[NORTH] & other.weak[NORTH] != 0

    others = taken
    for pawn in range(3):
        others &= ~squares_of(board, color, pawns[color, pawn])
    walking, hops = pips_to_finish(board, routes, False, others, taken)
    direct, direct_hops = pips_to_finish(board, routes, True, others, taken)
    lifting = pips_to_finish(board, eased, False, others, taken)[0]
    clawed = pips_to_finish(board, (back, one, other, back), True, others, taken)[0]
    free = tagged and not frozen
    seen[LAST_HOPS], seen[DIRECT_HOPS] = hops * 0.5, direct_hops * 0.5
    seen[FINISH_WALKING] = free * chance_of_rolling(board, walking)
    seen[FINISH_LIFTING] = free * chance_of_rolling(board, lifting)
    seen[FINISH_DIRECT] = free * chance_of_rolling(board, direct)
    seen[FINISH_CLAWED] = free * chance_of_rolling(board, clawed)
    seen[FINISH_HARMED] = (free and not closed) * chance_of_rolling(board, walking + harm)
